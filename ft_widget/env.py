"""Forty Thieves for learning agents: `gymnasium.make("ft_widget.env:FortyThieves-v0")`."""

from functools import cached_property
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
    Table,
    View,
    all_moves,
    check_rules,
    quote,
    whole_number,
)
from .pictures import Camera, Scene
from .strategies import MAX_MOVES

try:
    import gymnasium
except ModuleNotFoundError as error:
    error.add_note('The environment needs the extra gym: pip install "path/to/ft_widget[gym]"')
    raise

Observation = NDArray[np.uint8]

ACTIONS: tuple[Move, ...] = tuple(all_moves(Rules()))  # those of Forty Thieves

_CODES = {card: code for code, card in enumerate(DECK, 1)}
_FRAME_WIDTH = 640


class FortyThieves(gymnasium.Env[Observation, Any]):
    """docs/reference/learning.md has the observation, the actions and the reward."""

    metadata: ClassVar[dict[str, Any]] = {  # type: ignore[misc]
        "render_modes": ["ansi", "human", "rgb_array"],
        "render_fps": 2,
    }

    def __init__(self, render_mode: str | None = None, rules: AnyRules = None) -> None:
        if render_mode not in (None, *self.metadata["render_modes"]):
            modes = '"ansi", "human" or "rgb_array"'
            raise GameError(f"render_mode is {modes}, not {quote(render_mode)}")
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
        self._start(Game(1, rules=rules))

    def _start(self, game: Game) -> None:
        self._unplayed, self._position, self._moves = game, game.position, list[Move]()
        self._legal = self._position.legal_moves()
        self._unseen = bytearray(self._position.stock.count(card) for card in DECK)

    @property
    def game(self) -> Game:
        """The episode so far, as a Game of its own. It knows the stock, so it is not for agents."""
        game = self._unplayed.copy()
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
        if unknown := [name for name in options if name not in ("deal", "position")]:
            raise GameError(f'An option is "deal" or "position", not {quote(unknown[0])}')
        deal, position = options.get("deal"), options.get("position")
        if isinstance(position, View):
            position = position.view(seed=by_chance).sample()
        if deal is None and position is None:
            deal = by_chance
        game = Game(deal, position=position, rules=self._rules)
        self._check_start(game.position)
        self._start(game)
        return self._observe(), self._info(illegal=False)

    def _check_start(self, position: Position) -> None:
        if position.status != "playing":
            raise GameError(f"An episode cannot start from a game that is {position.status}")
        # Only a position that no deal leads to can outgrow the observation.
        for name, column in zip(position.column_names, position.tableau, strict=True):
            if any(below + card.rank > self._column_size for below, card in enumerate(column)):
                raise GameError(
                    f"Column {name} could grow past the observation's {self._column_size} places"
                )
        if len(position.waste) + position.stock_count > self._waste_size:
            raise GameError(
                f"The waste could grow past the observation's {self._waste_size} places"
            )

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if (index := whole_number(action, 0, len(self.actions) - 1)) is None:
            raise GameError(f"An action is from 0 to {len(self.actions) - 1}, not {quote(action)}")
        move, before = self.actions[index], self._position
        if is_legal := move in self._legal:
            self._moves.append(move)
            self._position = before.after(move)
            self._legal = self._position.legal_moves()
            if move is DRAW:
                self._unseen[_CODES[before.stock[0]] - 1] -= 1
        reward, is_over = self._position.home - before.home, self._position.status != "playing"
        return self._observe(), float(reward), is_over, False, self._info(illegal=not is_legal)

    def action_masks(self) -> NDArray[np.bool_]:
        """True for each legal action. sb3-contrib's MaskablePPO asks for it by this name."""
        mask = bytearray(len(self.actions))
        for move in self._legal:
            mask[self._action_of[move]] = True
        return np.frombuffer(mask, np.bool_)

    def render(self) -> Any:
        if self.render_mode == "rgb_array":
            frame = np.array(self._camera.frame(Scene(self._position)))
            # The last row is only partly felt, and many players refuse a video of an odd height.
            return frame[: (len(frame) - 1) // 2 * 2]
        return str(self._position) if self.render_mode == "ansi" else None

    @cached_property
    def _camera(self) -> Camera:
        """It has room for the longest piles, since a video's frames must have one size."""
        columns = (DECK[:1] * self._column_size,) * self._rules.columns
        fullest = Table(columns, DECK[:1] * self._waste_size, (0,) * 8, 0, self._rules)
        return Camera([Scene(fullest)], _FRAME_WIDTH)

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
        mask = self.action_masks().view(np.int8)  # the type that Discrete.sample takes
        return {"action_mask": mask, "status": self._position.status, "illegal": illegal}


def _top_first(pile: Pile, size: int) -> bytes:
    return bytes(map(_CODES.__getitem__, pile[::-1])).ljust(size, b"\0")


gymnasium.register("FortyThieves-v0", f"{__name__}:FortyThieves", max_episode_steps=MAX_MOVES)
