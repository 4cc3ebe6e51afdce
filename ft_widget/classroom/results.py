"""The result of one game, and the results of all the games of one strategy."""

import json
import zlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from ..engine import MOVES_BY_TEXT, Game, Move, Rules

MAX_PRINTS = 10_000  # characters, for each strategy
FAILURES = ("error", "timeout", "crashed")  # the endings that count as a strategy's errors

_MOVES = list(MOVES_BY_TEXT.values())
_LETTERS = {move: chr(code) for code, move in enumerate(_MOVES)}


class GameResult(NamedTuple):
    """The moves are kept, since a user's strategy may not play the same way twice.

    Moves and reasons are packed, since a comparison may hold a million results.
    """

    ending: str = ""  # empty while the game goes on
    home: int = 0
    error: str = ""
    seconds: float = 0.0
    packed_moves: str = ""
    packed_reasons: bytes = b""
    prints: str = ""
    traceback: str = ""

    @property
    def moves(self) -> list[Move]:
        return [_MOVES[ord(letter)] for letter in self.packed_moves]

    @property
    def reasons(self) -> dict[int, str]:
        """The strategy's own reasons, by the step at which it was asked."""
        packed = self.packed_reasons
        return dict(json.loads(zlib.decompress(packed))) if packed else {}

    @property
    def is_repeatable(self) -> bool:
        """Should the game go the same way again? Not if it was cut off, or never began."""
        if self.ending in ("timeout", "crashed", "skipped"):
            return False
        return self.ending != "error" or bool(self.packed_moves)


def pack_moves(moves: Iterable[Move]) -> str:
    return "".join(_LETTERS[move] for move in moves)


def pack_reasons(reasons: list[tuple[int, str]]) -> bytes:
    return zlib.compress(json.dumps(reasons).encode()) if reasons else b""


@dataclass
class StrategyResult:
    name: str
    rules: Rules
    is_hand_in: bool
    is_built_in: bool
    games: dict[int, GameResult] = field(default_factory=dict)  # by deal number
    prints: str = ""
    traceback: str = ""  # of its first error
    repeats: bool | None = None  # whether it plays a deal the same way again; None if unknown
    was_awaited: bool = False  # whether the run was waiting for it when it was interrupted

    def add(self, deal: int, game: GameResult) -> None:
        self.prints = (self.prints + game.prints)[:MAX_PRINTS]
        self.traceback = self.traceback or game.traceback
        self.games[deal] = game._replace(prints="", traceback="")

    def to_game(self, deal: int) -> Game:
        result, game = self.games[deal], Game(deal, rules=self.rules)
        game.play(result.moves, by="strategy")
        for step, reason in result.reasons.items():
            game.set_comment(step + 1, reason)
        if result.error:
            game.add_comment(game.step, result.error)
        game.tags.update(Strategy=self.name, Ending=result.ending)
        return game

    def deals_to_replay(self) -> list[int]:
        """Two deals, and then the first again.

        The replay may run in a new process, where a strategy remembers no deal until it has
        played one there.
        """
        deals = list(islice((deal for deal, it in self.games.items() if it.is_repeatable), 2))
        return deals + deals[:1]

    def matches(self, replayed: list[GameResult]) -> bool | None:
        """Did the replayed games go as they first did? None if none could be compared."""
        originals = (self.games[deal] for deal in self.deals_to_replay())
        same = [
            (first.ending, first.packed_moves) == (again.ending, again.packed_moves)
            for first, again in zip(originals, replayed, strict=True)
            if again.is_repeatable
        ]
        return all(same) if same else None
