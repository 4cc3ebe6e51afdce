"""What is known of one strategy's game of one deal. It is packed, since there may be a million."""

import json
import zlib
from collections.abc import Iterable
from typing import NamedTuple

from ..engine import MOVES_BY_TEXT, Game, Move, Rules

MOST_PRINTS = 10_000  # characters, for each strategy

_MOVES = list(MOVES_BY_TEXT.values())
_LETTERS = {move: chr(code) for code, move in enumerate(_MOVES)}


class Outcome(NamedTuple):
    ending: str = ""  # none while the game goes on
    home: int = 0
    error: str = ""
    seconds: float = 0.0
    moves: str = ""  # a letter for each, since a user's strategy need not play the same way twice
    reasons: bytes = b""
    prints: str = ""
    traceback: str = ""

    @property
    def line(self) -> list[Move]:
        return [_MOVES[ord(letter)] for letter in self.moves]

    @property
    def reason_at(self) -> dict[int, str]:
        """The strategy's own words, by the step at which it was asked."""
        return dict(json.loads(zlib.decompress(self.reasons))) if self.reasons else {}

    def replay(self, deal: int, rules: Rules) -> Game:
        (game := Game(deal, rules=rules)).play(self.line)
        for step, reason in self.reason_at.items():
            game.set_comment(step + 1, reason)
        if self.error:
            game.add_comment(game.step, self.error)
        return game


def pack_moves(moves: Iterable[Move]) -> str:
    return "".join(_LETTERS[move] for move in moves)


def pack_reasons(reasons: list[tuple[int, str]]) -> bytes:
    return zlib.compress(json.dumps(reasons).encode()) if reasons else b""
