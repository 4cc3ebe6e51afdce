"""How Python talks to the compiled core. core/host/messages.h is the other end.

Python writes a request to the core's mailbox, calls a job, and reads the reply. A request is a list
of 64-bit numbers. A reply is rows of 32-bit numbers, and each row comes after its length.
"""

import struct
from abc import ABC, abstractmethod
from array import array
from collections.abc import Iterable, Sequence
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple, Self

from ..engine import PLACE_IN_DECK, Card, Rules, Table

MODULE = Path(__file__).with_name("core.wasm")

POINT = 1000  # the core counts values and log-odds in thousandths of a point
WON = 1 << 28  # the value of a won game, and its log-odds
CERTAIN = 10_000  # luck is a change in the chance of winning, in such parts

ReplyRow = Sequence[int]

_MAILBOX_HEADER = struct.Struct("<Ii")  # the reply's address and length, before the request
_OUT_OF_MEMORY = -1  # in place of the reply's length
_END_OF_PILE = -1
_CARDS = {place: card for card, place in PLACE_IN_DECK.items()}


class Instance(ABC):
    """A running copy of the core. It has its own memory, and does one job at a time."""

    _mailbox: int  # the address

    def call(self, job: str, request: bytes) -> bytes:
        self._write(self._mailbox + _MAILBOX_HEADER.size, request)
        try:
            self._run(job)
        finally:
            header = self._read(self._mailbox, _MAILBOX_HEADER.size)
            address, length = _MAILBOX_HEADER.unpack(header)
            if length == _OUT_OF_MEMORY:
                raise MemoryError("The search has run out of memory") from None
        return self._read(address, 4 * length)

    @property
    @abstractmethod
    def size(self) -> int:
        """The size of its memory in bytes, which never shrinks."""

    @abstractmethod
    def _run(self, job: str) -> None: ...

    @abstractmethod
    def _read(self, address: int, size: int) -> bytes: ...

    @abstractmethod
    def _write(self, address: int, data: bytes) -> None: ...


# Requests


def pack(numbers: Iterable[int]) -> bytes:
    return array("q", numbers).tobytes()


class PackedPosition(NamedTuple):
    """A position to search from, in the form that a request needs."""

    rules: Rules
    stock_count: int
    data: bytes

    @classmethod
    def of(cls, table: Table, stock: Sequence[Card] = ()) -> Self:
        """If no `stock` is given, the core puts the unseen cards there in sorted order."""
        numbers = [table.rules.columns, table.rules.runs, *table.heights]
        for pile in (*table.tableau, table.waste, stock[::-1]):
            numbers += map(PLACE_IN_DECK.__getitem__, pile)
            numbers.append(_END_OF_PILE)
        return cls(table.rules, table.stock_count, pack(numbers))


class Selection(IntEnum):
    """How a beam selects the positions that survive to the next draw."""

    BY_TERMS = 0
    BY_NETWORK = 1
    BY_NETWORK_FINELY = 2  # positions count as different after any irreversible move


class AttemptOptions(NamedTuple):
    """How one of the solver's attempts searches. The core reads the fields in this order."""

    is_proof: bool
    is_relaxed: bool = False
    prunes_deadlocks: bool = True
    selection: Selection = Selection.BY_TERMS


# Replies


def split_rows(numbers: Sequence[int]) -> list[ReplyRow]:
    rows, end = [], 0
    while end < len(numbers):
        start, end = end + 1, end + 1 + numbers[end]
        rows.append(numbers[start:end])
    return rows


def unpack_table(row: ReplyRow, rules: Rules) -> Table:
    stock_count, heights, piles = row[0], tuple(row[1:9]), split_rows(row[9:])
    *tableau, waste = (tuple(map(_CARDS.__getitem__, pile[::-1])) for pile in piles)
    return Table(tuple(tableau), waste, heights, stock_count, rules)


class SearchStep(NamedTuple):
    """One move, or the move of a whole run through spaces.

    Columns are numbered from 0. The next number is the waste as a source, and home as a target.
    """

    source: int
    target: int
    cards: int  # how many move, or 0 for a draw


class SearchNode(NamedTuple):
    """A position that the search has found. It is unpacked on demand, since few are ever read."""

    rules: Rules
    step_row: ReplyRow
    table_row: ReplyRow

    @property
    def steps(self) -> tuple[SearchStep, ...]:
        """The steps that lead here from the start of the search."""
        return tuple(map(SearchStep, *(self.step_row[field::3] for field in range(3))))[::-1]

    @property
    def table(self) -> Table:
        return unpack_table(self.table_row, self.rules)


class TurnEnd(NamedTuple):
    """A position where the planner might stop and draw."""

    node: SearchNode
    value: int  # by the terms alone
    combined_value: int  # by the terms and the network, or 0 if no other end was asked for
    is_idle: bool  # the stock is empty, and no card has gone home or left the waste
    postponed: int  # how many of the last steps can just as well be made after the draw

    @property
    def steps_before_draw(self) -> tuple[SearchStep, ...]:
        return self.node.steps[: -self.postponed or None]


class Rollout(NamedTuple):
    """What one shuffle says of the chance of winning. Only the mean of many is a chance."""

    chance: float
    nodes: int


class TracedTurn(NamedTuple):
    """What the network saw and said at the end of a turn of self-play."""

    line: int  # 0 for the game itself, and then one number for each branch
    stock_count: int
    home: int
    log_odds: int
    luck: int  # of the next draw
    lengths: ReplyRow  # how many items each part has, or nothing if this turn is not described
    items: ReplyRow  # each one's features, and its card's surprise


class AttemptStatus(IntEnum):
    RUNNING = 0
    EXHAUSTED = 1  # every position has been tried
    OUT_OF_NODES = 2
    SOLVED = 3
