"""Requests to the core, and its replies. core/host/messages.c is the other end."""

from array import array
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ...engine import PLACE_IN_DECK, Card, Rules, Table

Row = Sequence[int]

_CARDS = {place: card for card, place in PLACE_IN_DECK.items()}
_END_OF_PILE = -1


class Step(NamedTuple):
    """So many cards go from a pile to a pile. After the columns comes the waste, or home."""

    source: int
    target: int
    cards: int  # none in a draw


class Start(NamedTuple):
    """A position to search from, as a request holds it."""

    rules: Rules
    stock_count: int
    data: bytes

    @classmethod
    def of(cls, table: Table, stock: Sequence[Card] = ()) -> "Start":
        """With no `stock`, the core takes the unseen cards in sorted order."""
        numbers = [table.rules.columns, table.rules.runs, *table.heights]
        for pile in (*table.tableau, table.waste, stock[::-1]):
            numbers += map(PLACE_IN_DECK.__getitem__, pile)
            numbers.append(_END_OF_PILE)
        return cls(table.rules, table.stock_count, pack(numbers))


class Node(NamedTuple):
    """A position that the search has found. Most are never looked at, so it is read on demand."""

    rules: Rules
    step_row: Row
    table_row: Row

    @property
    def steps(self) -> tuple[Step, ...]:
        """From the start."""
        return tuple(map(Step, *(self.step_row[field::3] for field in range(3))))[::-1]

    @property
    def table(self) -> Table:
        return read_table(self.table_row, self.rules)


def pack(numbers: Iterable[int]) -> bytes:
    return array("q", numbers).tobytes()


def split(numbers: Row) -> list[Row]:
    """Rows that each come after their length."""
    rows, end = [], 0
    while end < len(numbers):
        start, end = end + 1, end + 1 + numbers[end]
        rows.append(numbers[start:end])
    return rows


def read_table(row: Row, rules: Rules) -> Table:
    stock_count, heights, piles = row[0], tuple(row[1:9]), split(row[9:])
    *tableau, waste = (tuple(map(_CARDS.__getitem__, pile[::-1])) for pile in piles)
    return Table(tuple(tableau), waste, heights, stock_count, rules)
