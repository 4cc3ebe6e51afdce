"""The result of one game, and the results of all the games of one strategy."""

import json
import zlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from ..engine import MOVES_BY_TEXT, Game, Move, Rules
from ..texts import translate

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
    skipped_install: bool = False  # of a hand-in's cell, which gets a result as a game does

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


class Remark(NamedTuple):
    words: str
    details: str = ""  # such as a traceback, which unfolds below the words


@dataclass
class LoadReport:
    """How a hand-in's file ran."""

    remarks: list[Remark]
    has_file: bool  # not if nothing was handed in, or it could not be read
    failed: int = 0  # cells
    seconds: float = 0.0  # in all, if it had to be loaded again
    is_loaded: bool = False


@dataclass
class StrategyResult:
    name: str
    rules: Rules
    is_hand_in: bool
    is_built_in: bool
    language: str
    loading: LoadReport | None = None  # a hand-in's
    games: dict[int, GameResult] = field(default_factory=dict)  # by deal number
    prints: str = ""
    traceback: str = ""  # of its first error
    repeats: bool | None = None  # whether it plays a deal the same way again; None if unknown
    had_to_wait: bool = False  # for room, while other hand-ins played all their games
    was_awaited: bool = False  # whether the run was waiting for it when it was interrupted

    @property
    def is_loaded(self) -> bool:
        return not self.loading or self.loading.is_loaded

    @property
    def has_failures(self) -> bool:
        """In a cell or in a game."""
        in_games = any(it.ending in FAILURES for it in self.games.values())
        return in_games or bool(self.loading and self.loading.failed)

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
            game.add_comment(game.step, translate(result.error, self.language))
        game.tags.update(Strategy=self.name, Ending=result.ending)
        return game

    def deals_to_replay(self) -> list[int]:
        """Two deals, and then the first again. None for a built-in, which keeps no state.

        The replay may run in a new process, where a strategy remembers no deal until it has
        played one there.
        """
        deals = list(islice((deal for deal, it in self.games.items() if it.is_repeatable), 2))
        return [] if self.is_built_in else deals + deals[:1]

    def check_repeats(self, replayed: list[GameResult]) -> None:
        """Set `repeats`, by whether the replayed games went as they first did."""
        originals = (self.games[deal] for deal in self.deals_to_replay())
        same = [
            (first.ending, first.packed_moves) == (again.ending, again.packed_moves)
            for first, again in zip(originals, replayed, strict=True)
            if again.is_repeatable
        ]
        self.repeats = all(same) if same or self.is_built_in else None
