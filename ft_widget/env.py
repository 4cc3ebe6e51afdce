"""Forty Thieves for learning agents: `gymnasium.make("ft_widget.env:FortyThieves-v0")`."""

from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from .engine import (
    DECK,
    DRAW,
    KING,
    LARGE_DEALS,
    AnyRules,
    Game,
    GameError,
    Move,
    Pile,
    Position,
    Rules,
    all_moves,
    check_rules,
    quote,
)
from .strategies import MAX_MOVES

try:
    import gymnasium
except ModuleNotFoundError as error:
    error.add_note('The environment needs the extra gym: pip install "path/to/ft_widget[gym]"')
    raise

Observation = NDArray[np.uint8]

ACTIONS: tuple[Move, ...] = tuple(all_moves(Rules()))  # those of Forty Thieves

_CODES = {card: code for code, card in enumerate(DECK, 1)}


class FortyThieves(gymnasium.Env[Observation, Any]):
    """docs/reference/learning.md has the observation, the actions and the reward."""

    metadata: ClassVar[dict[str, Any]] = {"render_modes": ["ansi", "human"], "render_fps": 2}  # type: ignore[misc]

    def __init__(self, render_mode: str | None = None, rules: AnyRules = None) -> None:
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise GameError(f'render_mode is "ansi" or "human", not {quote(render_mode)}')
        self.render_mode = render_mode
        self._rules = rules = check_rules(rules)
        self.actions = tuple(all_moves(rules))
        self._action_of = {move: action for action, move in enumerate(self.actions)}
        # A column holds at most its dealt cards and twelve more, and the waste the whole stock.
        self._column_size, self._waste_size = rules.depth + KING - 1, rules.stock_size
        cards = [len(DECK)] * (rules.columns * self._column_size + self._waste_size)
        highest = np.array(cards + [KING] * 8 + [2] * len(DECK))
        self.action_space = gymnasium.spaces.Discrete(len(self.actions))
        self.observation_space = gymnasium.spaces.Box(0, highest, dtype=np.uint8)
        self._start(1)

    def _start(self, deal: int) -> None:
        self._position = Position.from_deal(deal, rules=self._rules)
        self._deal, self._moves = deal, list[Move]()
        self._legal = self._position.legal_moves()
        self._unseen = bytearray(self._position.stock.count(card) for card in DECK)

    @property
    def game(self) -> Game:
        """The episode so far, as a Game of its own. It knows the stock, so it is not for agents."""
        game = Game(self._deal, rules=self._rules)
        game.play(self._moves, by="strategy")
        return game

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        by_chance = int(self.np_random.integers(LARGE_DEALS.start, LARGE_DEALS.stop))
        options = options or {}
        if "rules" in options:
            raise GameError("The actions depend on the rules, so give rules= to gymnasium.make")
        self._start(options.get("deal", by_chance))
        return self._observe(), self._info(illegal=False)

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if isinstance(action, str) or not 0 <= action < len(self.actions):
            raise GameError(f"An action is from 0 to {len(self.actions) - 1}, not {quote(action)}")
        move, before = self.actions[action], self._position
        if is_legal := move in self._legal:
            self._moves.append(move)
            self._position = before.after(move)
            self._legal = self._position.legal_moves()
            if move is DRAW:
                self._unseen[_CODES[before.stock[0]] - 1] -= 1
        reward, is_over = self._position.home - before.home, self._position.status != "playing"
        return self._observe(), float(reward), is_over, False, self._info(illegal=not is_legal)

    def render(self) -> Any:
        return str(self._position) if self.render_mode == "ansi" else None

    def _observe(self) -> Observation:
        if self.render_mode == "human":
            print(self._position, end="\n\n")
        position = self._position
        piles = [_top_first(column, self._column_size) for column in position.tableau]
        piles += (
            _top_first(position.waste, self._waste_size),
            bytes(position.heights),
            bytes(self._unseen),
        )
        return np.frombuffer(bytearray().join(piles), np.uint8)

    def _info(self, *, illegal: bool) -> dict[str, Any]:
        mask = bytearray(len(self.actions))
        for move in self._legal:
            mask[self._action_of[move]] = 1
        status = self._position.status
        return {"action_mask": np.frombuffer(mask, np.int8), "status": status, "illegal": illegal}


def _top_first(pile: Pile, size: int) -> bytes:
    return bytes(map(_CODES.__getitem__, pile[::-1])).ljust(size, b"\0")


gymnasium.register("FortyThieves-v0", f"{__name__}:FortyThieves", max_episode_steps=MAX_MOVES)
