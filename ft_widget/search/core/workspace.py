"""The core's jobs, as typed calls. Their other halves are in core/host/."""

from array import array
from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import NamedTuple

from ...engine import Table
from ..slices import pause
from .loading import new_instance
from .messages import Node, Row, Start, Step, pack, read_table, split

POINT = 1000  # values, merits and outlooks are in thousandths of a point
WON = 1 << 28  # the outlook of a game that is won

_SLICE = 8000  # nodes of one call, which take some milliseconds


class End(NamedTuple):
    """A way to end a turn."""

    node: Node
    value: int  # by the terms
    merit: int  # with the network's help; 0 if no other end was asked for
    is_idle: bool  # with an empty stock, it gets no card home or out of the waste
    can_wait: int  # of its last steps, which can as well be made after the draw

    @property
    def steps_now(self) -> tuple[Step, ...]:
        return self.node.steps[: -self.can_wait or None]


class Rollout(NamedTuple):
    """How the planner's game went on one shuffle."""

    won: bool
    tables: tuple[Table, ...]  # at the stops that were asked for
    nodes: int


class Seeding(IntEnum):
    """How a beam picks the positions that go on to the next draw."""

    BY_TERMS = 0
    BY_OUTLOOK = 1
    FINELY = 2  # by the outlook, of all that differ in any lasting way


class Outcome(IntEnum):
    GROWING = 0
    EXHAUSTED = 1
    OUT_OF_NODES = 2
    SOLVED = 3


class Method(NamedTuple):
    """How an attempt searches."""

    is_proof: bool
    is_loose: bool = False
    uses_cuts: bool = True
    seeding: Seeding = Seeding.BY_TERMS


class Shape(NamedTuple):
    """Of the two judges."""

    features: int
    units: int
    hidden: int
    one: int  # in the network's whole numbers
    terms: list[str]


class Workspace:
    """The core, for one thread at a time. If it `peeks`, it sees the stock's order."""

    def __init__(self, *, peeks: bool = False) -> None:
        self._instance = new_instance()
        self.peeks = peeks
        self.searched = 0  # nodes, in all of the planner's jobs

    @property
    def size(self) -> int:
        return self._instance.size

    # The judges.

    def shape(self) -> Shape:
        (features, units, hidden, one), names = self._call("describe_judges")
        return Shape(features, units, hidden, one, "".join(map(chr, names)).split())

    def load_weights(self, pairs: Iterable[Sequence[int]]) -> None:
        """For each term: with a full stock, and with an empty one."""
        self._call("load_weights", pack(weight for pair in pairs for weight in pair))

    def load_network(self, network: bytes) -> None:
        self._call("load_network", network)

    # The planner.

    def plan_turn(self, start: Start, patience: int, others: int = 0) -> list[End]:
        """The planner's own end, and then the best by the terms that differ in what lasts."""
        rows = self._plan("plan_turn", start, patience, others)
        return [
            End(Node(start.rules, *rows[at + 1 : at + 3]), value, merit, bool(is_idle), can_wait)
            for at in range(0, len(rows), 3)
            for value, merit, is_idle, can_wait in [rows[at]]
        ]

    def play_games(
        self, start: Start, patience: int, shuffles: range, stops: Sequence[int] = ()
    ) -> list[Rollout]:
        """From the end of a turn, on as many of the first shuffles as one call has time for."""
        rows = self._plan("play_games", start, len(stops), *stops, *_batch(patience, shuffles))
        games = (rows[at : at + len(stops) + 1] for at in range(0, len(rows), len(stops) + 1))
        return [
            Rollout(bool(won), tuple(read_table(row, start.rules) for row in tables), nodes)
            for *tables, (won, nodes) in games
        ]

    def roll_out(self, start: Start, patience: int, shuffles: range, draws: int) -> Row:
        """As `play_games`, but quicker. It gives the outlook after so many draws."""
        return self._plan("roll_out_games", start, draws, *_batch(patience, shuffles))[0]

    # The solver.

    def find_worst_cut(self, start: Start, nodes: int) -> tuple[int, int, int]:
        """The height in the waste of a card that is out of reach, or 0. Then the columns that it
        would take, and the nodes spent.
        """
        ((height, columns, spent),) = self._begin("find_worst_cut", start, nodes)
        return height, columns, spent

    def start_attempt(self, start: Start, nodes: int, method: Method, regrets: Row) -> None:
        self._begin("start_attempt", start, nodes, *method, *regrets, start.stock_count)

    def resume_attempt(self, start: Start) -> tuple[Outcome, int, Node | None]:
        """How it stands, the nodes so far, and at its end the best node of its last layer."""
        (outcome, searched), *best = self._call("resume_attempt", pack([_SLICE]))
        return Outcome(outcome), searched, Node(start.rules, *best) if best else None

    # For training and tests.

    def count_terms(self, start: Start) -> Row:
        return self._begin("count_terms", start)[0]

    def trace(self, start: Start, patience: int, draws: int) -> tuple[Row, list[Row], Table]:
        """Play on with the stock as it lies. Gives the outlooks and the features, at the start and
        after each draw, and the last table. Features come in rows: 13 columns, the waste, 4 suits.
        """
        *rows, table = self._begin("trace_game", start, patience, draws)
        return [row[0] for row in rows[::2]], rows[1::2], read_table(table, start.rules)

    def nodes(self, start: Start) -> list[Node]:
        """Those of the latest turn or layer."""
        rows = self._call("list_nodes")
        return [Node(start.rules, *pair) for pair in zip(rows[::2], rows[1::2], strict=True)]

    def _plan(self, job: str, start: Start, *numbers: int) -> list[Row]:
        *rows, (searched,) = self._begin(job, start, *numbers)
        self.searched += searched
        return rows

    def _begin(self, job: str, start: Start, *numbers: int) -> list[Row]:
        return self._call(job, pack([self.peeks, *numbers]) + start.data)

    def _call(self, job: str, request: bytes = b"") -> list[Row]:
        pause.get()()
        return split(array("i", self._instance.call(job, request)))


def _batch(patience: int, shuffles: range) -> tuple[int, ...]:
    return patience, _SLICE, shuffles.start, shuffles.stop, shuffles.step
