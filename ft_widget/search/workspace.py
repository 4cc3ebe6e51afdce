"""The core's jobs as typed methods, and a pool of workspaces that are ready to search.

Each job is a function of the same name in core/host/.
"""

from array import array
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache

from ..engine import Table
from .loading import new_instance
from .messages import (
    AttemptOptions,
    AttemptStatus,
    PackedPosition,
    ReplyRow,
    SearchNode,
    TracedTurn,
    TurnEnd,
    pack,
    split_rows,
    unpack_table,
)
from .models import DATA, ModelShape, read_network, read_weights
from .slices import pause, thread_number

_NODES_PER_CALL = 8000  # so that a call takes some milliseconds
_LARGEST_KEPT = 40 << 20  # bytes, which is enough for any search of the planner's


class Workspace:
    """An instance of the core, for one thread at a time."""

    def __init__(self, *, stock_visible: bool = False) -> None:
        self._instance = new_instance()
        self.stock_visible = stock_visible  # may the search use the stock's order?
        self.player = ""  # whose models `load_models` has loaded
        self.searched = 0  # nodes, in all of the planner's jobs so far

    @property
    def size(self) -> int:
        return self._instance.size

    # The two models that evaluate a position: the terms and the network

    def describe_models(self) -> ModelShape:
        (units, width, one, size), counts, *texts = self._call("describe_models")
        tables, terms = ("".join(map(chr, text)).split() for text in texts)
        return ModelShape(units, width, one, size, dict(zip(tables, counts, strict=True)), terms)

    def load_models(self, player: str) -> None:
        """Load the weights and the network of "planner" or "solver"."""
        self.load_weights(weights_in_order(player))
        self.load_network(_network_of(player))
        self.player = player

    def load_weights(self, pairs: Iterable[Sequence[int]]) -> None:
        self._call("load_weights", pack(weight for pair in pairs for weight in pair))

    def load_network(self, network: bytes) -> None:
        self._call("load_network", network)

    # The planner

    def plan_turn(self, start: PackedPosition, patience: int, others: int = 0) -> list[TurnEnd]:
        """The end that the planner chooses, and then up to `others` ends, the best value first.

        Those others differ from one another by irreversible moves.
        """
        rows = self._plan("plan_turn", start, patience, others)
        ends = []
        for facts, steps, table in zip(rows[::3], rows[1::3], rows[2::3], strict=True):
            value, combined_value, is_idle, postponed = facts
            node = SearchNode(start.rules, steps, table)
            ends.append(TurnEnd(node, value, combined_value, bool(is_idle), postponed))
        return ends

    def estimate(self, table: PackedPosition) -> int:
        """The network's log-odds for a table at the end of a turn."""
        return self._begin("estimate", table)[0][0]

    def play_games(
        self, start: PackedPosition, patience: int, shuffles: range, stops: Sequence[int]
    ) -> list[tuple[Table, ...]]:
        """Play on from the end of a turn, on as many shuffles as one call has time for.

        Returns each game's tables after so many draws, or at its end.
        """
        rows = self._plan("play_games", start, len(stops), *stops, *_batch(patience, shuffles))
        tables = tuple(unpack_table(row, start.rules) for row in rows)
        return [tables[at : at + len(stops)] for at in range(0, len(tables), len(stops))]

    def roll_out_games(
        self, start: PackedPosition, patience: int, shuffles: range, decided: int, draws: int
    ) -> list[ReplyRow]:
        """Like `play_games`, but a game stops at log-odds past `decided`, or after so many draws.

        Returns each game's last log-odds, the luck of its draws, and its nodes.
        """
        return self._plan("roll_out_games", start, decided, draws, *_batch(patience, shuffles))

    # The solver

    def find_worst_deadlock(self, start: PackedPosition, nodes: int) -> tuple[int, int, int]:
        """Look for a card of the waste that can never be uncovered.

        Returns its height in the waste (0 if there is none), the columns that it would take to
        uncover it, and the nodes spent.
        """
        ((height, columns, spent),) = self._begin("find_worst_deadlock", start, nodes)
        return height, columns, spent

    def start_attempt(
        self, start: PackedPosition, nodes: int, options: AttemptOptions, penalties: Sequence[int]
    ) -> None:
        self._begin("start_attempt", start, nodes, *options, *penalties, start.stock_count)

    def resume_attempt(self, start: PackedPosition) -> tuple[AttemptStatus, int, SearchNode | None]:
        """Search on. Returns the status, the nodes so far, and the best node once it has ended."""
        (status, searched), *best = self._call("resume_attempt", pack([_NODES_PER_CALL]))
        return AttemptStatus(status), searched, SearchNode(start.rules, *best) if best else None

    # For training and tests

    def count_terms(self, start: PackedPosition) -> ReplyRow:
        return self._begin("count_terms", start)[0]

    def trace_game(
        self, start: PackedPosition, patience: int, draws: int, seed: int
    ) -> list[TracedTurn]:
        """Play a game from the start of a turn, and branches of so many draws from its turns.

        The stock is not shuffled.
        """
        rows = self._begin("trace_game", start, patience, draws, seed)
        return [
            TracedTurn(line, stock_count, home, log_odds, luck, lengths, items)
            for (line, stock_count, home, log_odds, luck), lengths, items in zip(
                rows[::3], rows[1::3], rows[2::3], strict=True
            )
        ]

    def list_nodes(self, start: PackedPosition) -> list[SearchNode]:
        """The nodes of the latest turn, or of an attempt's latest layer."""
        rows = self._call("list_nodes")
        return [SearchNode(start.rules, *pair) for pair in zip(rows[::2], rows[1::2], strict=True)]

    def _plan(self, job: str, start: PackedPosition, *numbers: int) -> list[ReplyRow]:
        *rows, (searched,) = self._begin(job, start, *numbers)
        self.searched += searched
        return rows

    def _begin(self, job: str, start: PackedPosition, *numbers: int) -> list[ReplyRow]:
        return self._call(job, pack([self.stock_visible, *numbers]) + start.data)

    def _call(self, job: str, request: bytes = b"") -> list[ReplyRow]:
        pause.get()()
        return split_rows(array("i", self._instance.call(job, request)))


def _batch(patience: int, shuffles: range) -> tuple[int, ...]:
    return patience, _NODES_PER_CALL, shuffles.start, shuffles.stop, shuffles.step


# Idle workspaces by thread number, since each has cached the rollouts of its thread's shuffles.
_pool = defaultdict[int, deque[Workspace]](lambda: deque(maxlen=2))


@contextmanager
def borrow_workspace(player: str, *, stock_visible: bool = False) -> Iterator[Workspace]:
    """A workspace with the models of "planner" or "solver", which nobody else uses meanwhile."""
    idle, workspace = _pool[thread_number.get()], None
    with suppress(IndexError):
        workspace = idle.pop()
    workspace = workspace or Workspace()
    if workspace.player != player:
        workspace.load_models(player)
    workspace.stock_visible = stock_visible
    yield workspace
    # An error skips this on purpose, since it may have broken the workspace.
    if workspace.size <= _LARGEST_KEPT:
        idle.append(workspace)


def warm_up() -> None:
    """Load the search now, so that the loading does not count in the time of what follows."""
    with borrow_workspace("planner"):
        pass


@cache
def model_shape() -> ModelShape:
    return Workspace().describe_models()


@cache
def _network_of(player: str) -> bytes:
    return read_network(DATA / f"{player}.bin", model_shape())


@cache
def weights_in_order(player: str) -> list[Sequence[int]]:
    return [read_weights(player).get(name, (0, 0)) for name in model_shape().terms]
