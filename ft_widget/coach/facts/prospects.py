"""How a plan turns out: `planner`'s games after it, on shuffles of the unseen cards."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from statistics import fmean, pvariance

from ... import search
from ...engine import DRAW, Line, Position, Table, View
from ..intervals import Odds, wilson

STOPS = (8, 20)  # draws, after which the tables of a future are looked at
_MOST_TABLES = 300  # futures that are looked at
_LAP = 10  # shuffles between two looks at the cost
_LEAST, _MOST = 40, 1000
_OVERHEAD = 250  # what a shuffle costs outside the search, counted in nodes


@dataclass(eq=False)
class RolloutStats:
    """A way to finish a turn. The prospects of one turn meet the same shuffles.

    Where nothing is hidden the solver decides, and the turn need not be finished.
    """

    view: View
    line: Line
    patience: int = search.PATIENCE
    stops: Sequence[int] = STOPS
    wins: list[bool] = field(default_factory=list)
    tables: list[tuple[Table, ...]] = field(default_factory=list)
    nodes: int = 0
    _sequel: search.RolloutStart | None = field(default=None, init=False)

    def __post_init__(self) -> None:
        # A table at the game's end says little but who won.
        if self.stops and 2 < self.view.stock_count <= self.stops[0]:
            self.stops = (self.view.stock_count - 1, *self.stops[1:])

    def sample(self, shuffles: int) -> None:
        """Play on until there are so many results."""
        search.complete(sampling([self], shuffles))

    def missing(self, shuffles: int) -> search.RolloutBatch:
        """The games that it takes to have so many results."""
        self._sequel = self._sequel or search.RolloutStart.of(self.view, self.line)
        stops = self.stops if len(self.wins) < _MOST_TABLES else ()
        return search.RolloutBatch(
            self._sequel, range(len(self.wins), shuffles), stops, self.patience
        )

    def add(self, future: search.Rollout) -> None:
        self.wins.append(future.won)
        self.tables += [future.tables] if future.tables else []
        self.nodes += future.nodes + _OVERHEAD

    @property
    def verdict(self) -> str:
        """The solver's, where nothing is hidden."""
        end = Position.from_table(self.view, self.view.unseen).after(self.line)
        return "winnable" if end.home == 104 else search.solve_open(end.view()).verdict

    @property
    def chance(self) -> float:
        return fmean(self.wins)

    @property
    def odds(self) -> Odds:
        if not search.nothing_hidden(self.view):
            return Odds(self.chance, *wilson(sum(self.wins), len(self.wins)))
        return Odds(self.chance, self.chance, float(self.verdict != "unwinnable"))


def lead(ours: Sequence[bool], other: Sequence[bool]) -> tuple[float, float]:
    """How much more often we win on the same shuffles, and the standard error of that."""
    gaps = [one - two for one, two in zip(ours, other, strict=False)]
    # One split each way is added, so that a few shuffles that agree do not pass for certainty.
    return fmean(gaps), math.sqrt(pvariance([*gaps, 1, -1]) / len(gaps))


def sampling(prospects: Sequence[RolloutStats], shuffles: int) -> search.Slices[None]:
    """Play on until each has so many results."""
    hidden = []
    for prospect in dict.fromkeys(prospects):
        if search.nothing_hidden(prospect.view):
            prospect.wins = [prospect.verdict == "winnable"]
            yield 0
        else:
            hidden.append(prospect)
    played = yield from search.run_rollouts([prospect.missing(shuffles) for prospect in hidden])
    for prospect, futures in zip(hidden, played, strict=True):
        for future in futures:
            prospect.add(future)


def measure(
    prospects: Sequence[RolloutStats], nodes: int, enough: Callable[[], bool] = lambda: False
) -> None:
    """Sample them alike, until so many nodes are spent. Nodes, not seconds, so that it repeats."""
    search.complete(measuring(prospects, nodes, enough))


def measuring(
    prospects: Sequence[RolloutStats], nodes: int, enough: Callable[[], bool]
) -> search.Slices[None]:
    spent = 0
    for shuffles in range(_LEAST, _MOST + 1, _LAP):
        yield from search.part(sampling(prospects, shuffles), spent / nodes, spent / nodes)
        spent = sum(prospect.nodes for prospect in prospects)
        if search.nothing_hidden(prospects[0].view) or spent >= nodes or enough():
            return


def quick_estimate(view: View, line: Line, shuffles: int = 64) -> float:
    """The expert's quick guess at a whole turn. It is good only for comparing with another's.

    Its shuffles are neither the expert's nor a Prospect's, so what it picks gets a fair test.
    """
    assert line[-1] is DRAW
    return fmean(search.quick_estimates(view, line, range(_MOST, _MOST + shuffles)))
