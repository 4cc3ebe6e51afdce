"""Moves, and the names of the piles that they go between."""

from __future__ import annotations

from ..errors import InvalidNotation, quote

COLUMNS = tuple(str(number) for number in range(1, 11))
WASTE, HOME, STOCK = "w", "f", "stock"
FOUNDATIONS = tuple(f"f{number}" for number in range(1, 9))  # a move names them all as HOME


class Move(str):
    """One card's move, equal to its text: `3-7`, `w-10`, `3-f` or `draw`."""

    def __new__(cls, text: str) -> Move:
        move = MOVES_BY_TEXT.get(text.strip().lower()) if isinstance(text, str) else None
        if move is None:
            raise InvalidNotation(f"{quote(text)} is not a move; write one like 3-7, w-f or draw")
        return move

    @property
    def source(self) -> str:
        """The pile that the card leaves: "1" to "10", "w", or "stock" for a draw."""
        return _ENDS[self][0]

    @property
    def target(self) -> str:
        """The pile that the card reaches: "1" to "10", "f", or "w" for a draw."""
        return _ENDS[self][1]

    def __reduce__(self) -> tuple[type[Move], tuple[str]]:
        return Move, (str(self),)


DRAW = str.__new__(Move, "draw")
BETWEEN = {
    (source, target): str.__new__(Move, f"{source}-{target}")
    for source in (*COLUMNS, WASTE)
    for target in (HOME, *COLUMNS)
}
MOVES_BY_TEXT: dict[str, Move] = {move: move for move in (DRAW, *BETWEEN.values())}
_ENDS = {DRAW: (STOCK, WASTE)} | {move: ends for ends, move in BETWEEN.items()}

Line = tuple[Move, ...]


def first_turn(line: Line) -> Line:
    """A line as far as its first draw, that draw included."""
    return line[: line.index(DRAW) + 1] if DRAW in line else line
