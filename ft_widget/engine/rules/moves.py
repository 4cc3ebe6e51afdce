"""Moves, and the names of the piles that they go between."""

from __future__ import annotations

from functools import cache
from typing import SupportsIndex

from ..errors import InvalidNotation, quote
from .cards import KING
from .game_rules import MOST_COLUMNS, Rules

COLUMNS = tuple(str(number) for number in range(1, MOST_COLUMNS + 1))  # a game has the first few
WASTE, HOME, STOCK = "w", "f", "stock"
FOUNDATIONS = tuple(f"f{number}" for number in range(1, 9))  # a move names them all as HOME


class Move(str):
    """A move, equal to its text: `3-7`, `w-10`, `3-f`, `draw`, or `3-7/4` for a run of four."""

    def __new__(cls, text: str) -> Move:
        move = find_move(text.strip()) if isinstance(text, str) else None
        if move is None:
            raise InvalidNotation(f"{quote(text)} is not a move; write one like 3-7, w-f or draw")
        return move

    @property
    def source(self) -> str:
        """The pile that the card leaves: a column such as "1", "w", or "stock" for a draw."""
        return PARTS[self][0]

    @property
    def target(self) -> str:
        """The pile that the card reaches: a column such as "1", "f", or "w" for a draw."""
        return PARTS[self][1]

    @property
    def count(self) -> _Count:
        """How many cards move."""
        return _count_of(self)

    def __reduce__(self) -> tuple[type[Move], tuple[str]]:
        return Move, (str(self),)


class _Count(int):
    """A Move is text, so `move.count("-")` must go on working."""

    text: str

    def __call__(self, part: str, *span: SupportsIndex | None) -> int:
        return self.text.count(part, *span)

    def __reduce__(self) -> tuple[type[int], tuple[int]]:
        return int, (int(self),)


@cache
def _count_of(move: Move) -> _Count:
    count = _Count(PARTS[move][2])
    count.text = str(move)
    return count


DRAW = str.__new__(Move, "draw")
_BY_PARTS = {(STOCK, WASTE, 1): DRAW} | {
    (source, target, count): str.__new__(Move, f"{source}-{target}" + f"/{count}" * (count > 1))
    for count in range(1, KING + 1)
    for source in (*COLUMNS, WASTE)
    for target in (HOME, *COLUMNS)
}
PARTS = {move: parts for parts, move in _BY_PARTS.items()}  # its source, target and count
MOVES_BY_TEXT: dict[str, Move] = {move: move for move in PARTS}

Line = tuple[Move, ...]


def between(source: str, target: str, count: int = 1) -> Move:
    return _BY_PARTS[source, target, count]


def find_move(text: str) -> Move | None:
    return MOVES_BY_TEXT.get(text) or MOVES_BY_TEXT.get(text.lower().removesuffix("/1"))


def moves_of(rules: Rules) -> list[Move]:
    """The draw, each card's move between a game's piles, and then those of runs."""
    columns = COLUMNS[: rules.columns]
    singles = (between(a, b) for a in (*columns, WASTE) for b in (HOME, *columns))
    counts = range(2, KING + 1) if rules.runs else ()
    return [DRAW, *singles, *(between(a, b, n) for n in counts for a in columns for b in columns)]


def first_turn(line: Line) -> Line:
    """A line as far as its first draw, that draw included."""
    return line[: line.index(DRAW) + 1] if DRAW in line else line
