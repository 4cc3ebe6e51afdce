"""How a plan turns out: `planner` plays on after it, on shuffles of the unseen cards."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from statistics import fmean, pvariance

from .. import search
from ..engine import DRAW, Line, Position, Table, View
from ..strategies import AnalysedPlan
from .intervals import Odds, wilson

_STOPS = (8, 20)  # a roll-out keeps its table after so many draws
_MOST_KEPT = 300  # roll-outs whose tables are kept
_BATCH = 10  # shuffles that are played between two checks of the budget
_LEAST_SHUFFLES, _MOST_SHUFFLES = 40, 1000
_OVERHEAD = 250  # what a shuffle costs outside the search, counted in nodes


@dataclass(eq=False)
class RolloutStats:
    """The games that were played after a plan. The plans of one View meet the same shuffles.

    Where nothing is hidden, the solver gives the only result, and the plan need not end its turn.
    """

    view: View
    plan: AnalysedPlan
    patience: int = search.PATIENCE
    stops: Sequence[int] = _STOPS
    wins: list[bool] = field(default_factory=list)
    tables: list[tuple[Table, ...]] = field(default_factory=list)  # of each game, at each stop
    nodes: int = 0
    _start: search.RolloutStart | None = field(default=None, init=False)

    def __post_init__(self) -> None:
        # The table at a game's end shows little but the result, so stop before the last draw.
        if self.stops and 2 < self.view.stock_count <= self.stops[0]:
            self.stops = (self.view.stock_count - 1, *self.stops[1:])

    @classmethod
    def of_planner(cls, view: View, patience: int = search.PATIENCE) -> "RolloutStats":
        """For `planner`'s own plan, to count wins and keep no tables."""
        line = () if search.nothing_hidden(view) else search.plans(view, 1)[0]
        return cls(view, AnalysedPlan(view, line), patience, stops=())

    @property
    def line(self) -> Line:
        return self.plan.line

    def sample(self, shuffles: int) -> None:
        """Play games until there are `shuffles` results."""
        search.complete(sample_in_slices([self], shuffles))

    def missing_games(self, shuffles: int) -> search.RolloutBatch:
        """The games that must still be played to have `shuffles` results."""
        self._start = self._start or search.RolloutStart.of(self.view, self.line)
        stops = self.stops if len(self.wins) < _MOST_KEPT else ()
        missing = range(len(self.wins), shuffles)
        return search.RolloutBatch(self._start, missing, stops, self.patience)

    def add(self, rollout: search.WholeGame) -> None:
        self.wins.append(rollout.won)
        self.tables += [rollout.tables] if rollout.tables else []
        self.nodes += rollout.nodes + _OVERHEAD

    @property
    def verdict(self) -> str:
        """The solver's verdict after the plan. Ask only where nothing is hidden."""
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


def lead_and_error(ours: Sequence[bool], other: Sequence[bool]) -> tuple[float, float]:
    """How much more often we win on the same shuffles, and the standard error of that."""
    gaps = [one - two for one, two in zip(ours, other, strict=False)]
    # Each side gets one extra win, so that a few shuffles that agree do not look like certainty.
    return fmean(gaps), math.sqrt(pvariance([*gaps, 1, -1]) / len(gaps))


def sample_in_slices(plans: Sequence[RolloutStats], shuffles: int) -> search.Slices[None]:
    """Play games until each plan has `shuffles` results."""
    to_play = []
    for stats in dict.fromkeys(plans):
        if search.nothing_hidden(stats.view):
            stats.wins = [stats.verdict == "winnable"]
            yield 0
        else:
            to_play.append(stats)
    played = yield from search.run_rollouts([stats.missing_games(shuffles) for stats in to_play])
    for stats, rollouts in zip(to_play, played, strict=True):
        for rollout in rollouts:
            stats.add(rollout)


def sample_until(
    plans: Sequence[RolloutStats], nodes: int, enough: Callable[[], bool] = lambda: False
) -> search.Slices[None]:
    """Sample the plans on the same shuffles, until `nodes` are spent or there is `enough`.

    The budget counts nodes and not seconds, so that every machine gets the same result.
    """
    spent = 0
    for shuffles in range(_LEAST_SHUFFLES, _MOST_SHUFFLES + 1, _BATCH):
        yield from search.scale_progress(
            sample_in_slices(plans, shuffles), spent / nodes, spent / nodes
        )
        spent = sum(stats.nodes for stats in plans)
        if search.nothing_hidden(plans[0].view) or spent >= nodes or enough():
            return


def quick_estimate(view: View, line: Line, shuffles: int = 64) -> float:
    """`expert`'s short estimate of a whole turn. It can rank turns, but is no chance of winning.

    Neither `expert` nor RolloutStats uses these shuffles, so a turn that is picked by this
    estimate can be tested fairly afterwards.
    """
    assert line[-1] is DRAW
    unused = range(_MOST_SHUFFLES, _MOST_SHUFFLES + shuffles)
    return fmean(search.rollout_chances([search.RolloutStart.of(view, line)], unused, 250, 15)[0])
