"""How a plan turns out on the first shuffles of its turn, and how sure that lets us be.

Rollouts are cached here. A result reads only the shuffles that it asks for, however many more are
in the cache, so the cache changes nothing but the time.
"""

import math
from array import array
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from statistics import fmean

from .rollout import RolloutStart, roll_out
from .slices import Slices

COSTLY = 0.03  # a loss in the chance of winning that is worth mentioning
# A loss is clear if it is so many standard errors above half of that. The usual 2 would not do: we
# look several times, and the best plan was picked on the first of the same shuffles.
_SURE = 2.5

# Rollouts that are cut short seldom put two plans further apart than this on one shuffle,
_SHORT_GAP = 0.5
_SHORT_ALLOWANCE = 0.015  # but the network's errors do not average out, so a loss must be larger

MOST_SHUFFLES = 2048  # that are cached for one plan, at 16 bytes each
_CACHED_PLANS = 1024
_MOST_SHIFT = 0.8  # of the way to 0 or 1


@dataclass(frozen=True)
class Outlook:
    """A plan's result on each shuffle. Where nothing is hidden, the solver gives the only one."""

    results: Sequence[float]  # chances of winning, less the luck: one may be outside 0 to 1
    nodes: int = 0  # what they cost, cached or not
    verdict: str | None = None  # the solver's
    is_undecided: bool = False  # a result counts as a loss only because the solver gave up
    bias: float = 0.01  # how far `chance` may be off, since a rollout stops once all but decided
    is_cut_short: bool = False  # its rollouts end in the network's estimate, long before the game
    most_games: float = math.inf  # the precision of its level, if that comes from other rollouts

    @classmethod
    def solved(cls, verdict: str) -> "Outlook":
        return cls(
            [float(verdict == "winnable")], verdict=verdict, is_undecided=verdict == "unknown"
        )

    @property
    def shuffles(self) -> int:
        return len(self.results)

    @cached_property
    def chance(self) -> float:
        """The chance that `planner` wins after the plan."""
        return min(max(fmean(self.results), 0.0), 1.0)

    @cached_property
    def games(self) -> float:
        """How many whole games, each won or lost, would be as precise as these results.

        Near 0 or 1 it is just their number, since a rare result may not have come up yet.
        """
        of_games = self.shuffles * self.chance * (1 - self.chance)
        return min(self.shuffles * (of_games + 1) / (_squares(self.results) + 1), self.most_games)

    def on_level(self, level: "Outlook", known: "Outlook") -> "Outlook":
        """This outlook, shifted as far as it takes to bring a `known` one to its true `level`."""
        # A chance near 0 has less room to be wrong in.
        share = math.sqrt(self.chance / known.chance) if self.chance < known.chance else 1
        shift = _within_bounds(share * (level.chance - known.chance), self.chance)
        gap_error = Comparison(self, known).error if self != known else 0
        return self.shifted(shift, level.games, math.hypot(level.bias, 2 * gap_error))

    def shifted(self, shift: float, most_games: float, bias: float) -> "Outlook":
        shift += self.chance - fmean(self.results)  # the mean may lie outside 0 to 1
        results = [it + shift for it in self.results]
        return replace(self, results=results, most_games=most_games, bias=bias)


@dataclass(frozen=True)
class Comparison:
    """Our plan and another, on the same shuffles, so that luck mostly cancels out."""

    ours: Outlook
    other: Outlook

    @property
    def is_exact(self) -> bool:
        """Do the figures come from the solver, since nothing is hidden or all is lost?"""
        return self.ours.verdict is not None

    @property
    def shuffles(self) -> int:
        return self.ours.shuffles

    @property
    def nodes(self) -> int:
        return self.ours.nodes + self.other.nodes

    @property
    def lead(self) -> float:
        return self.ours.chance - self.other.chance

    @cached_property
    def error(self) -> float:
        """The standard error of the lead."""
        if self.ours.is_undecided or self.other.is_undecided:
            return 1.0
        if self.is_exact:
            return 0.0
        gaps = [a - b for a, b in zip(self.ours.results, self.other.results, strict=True)]
        # One rare shuffle is added, so that a few that agree do not look like certainty.
        rare = _SHORT_GAP if self.ours.is_cut_short else 1
        return math.sqrt(_squares(gaps) + rare * rare) / self.shuffles

    @property
    def allowance(self) -> float:
        """So much of the lead does not count towards a mistake."""
        return _SHORT_ALLOWANCE * self.ours.is_cut_short

    @property
    def points(self) -> int:
        """The lead in points, between the two chances as they are rounded for the player."""
        return round(100 * self.ours.chance) - round(100 * self.other.chance)

    def leads_by(self, least: float, errors: float) -> bool:
        """Is the lead at least `least`, and at least so many standard errors?"""
        return self.lead >= max(least, errors * self.error)

    @property
    def is_costly(self) -> bool:
        """Is the other plan clearly the worse? This is the one test of a mistake."""
        return self.lead - self.allowance >= max(COSTLY, COSTLY / 2 + _SURE * self.error)

    @property
    def trails(self) -> bool:
        """Is our plan clearly the worse?"""
        return Comparison(self.other, self.ours).is_costly

    def on_level(self, level: Outlook) -> "Comparison":
        """The same lead, with our plan as near to this level as there is room for."""
        shift = _within_bounds(level.chance - self.ours.chance, self.other.chance, self.ours.chance)
        return Comparison(
            *(it.shifted(shift, level.games, level.bias) for it in (self.ours, self.other))
        )


def outlooks(starts: Sequence[RolloutStart], shuffles: int) -> Slices[list[Outlook]]:
    """How each start turns out on the first so many shuffles."""
    find = _cached if shuffles <= MOST_SHUFFLES else _Rollouts
    known = {start: find(start) for start in starts}
    while (done := min((len(it.results) for it in known.values()), default=shuffles)) < shuffles:
        # Those that are furthest behind catch up with the next, and then they go on together.
        counts = {start: len(it.results) for start, it in known.items()}
        behind = [start for start, count in counts.items() if count <= done]
        more = range(done, min([shuffles, *(it for it in counts.values() if it > done)]))
        for start, found in zip(behind, (yield from roll_out(behind, more)), strict=True):
            known[start].nodes[done : more.stop] = array("q", [it.nodes for it in found])
            known[start].results[done : more.stop] = array("d", [it.chance for it in found])
    return [known[start].first(shuffles) for start in starts]


class _Rollouts:
    """What is known of a start, by the number of the shuffle.

    It needs no lock: two threads that play the same shuffles write the same numbers to the same
    places, and `results`, whose length counts, is written last.
    """

    def __init__(self, start: RolloutStart) -> None:
        self.start, self.results, self.nodes = start, array("d"), array("q")

    def first(self, shuffles: int) -> Outlook:
        nodes = sum(self.nodes[:shuffles])
        return Outlook(self.results[:shuffles], nodes, is_cut_short=self.start.is_cut_short)


_cached = lru_cache(_CACHED_PLANS)(_Rollouts)


def _within_bounds(shift: float, *chances: float) -> float:
    """So much of a shift as takes no chance all the way to 0 or 1."""
    return min(max(shift, -_MOST_SHIFT * min(chances)), _MOST_SHIFT * (1 - max(chances)))


def _squares(values: Sequence[float]) -> float:
    """The sum of the squared distances from the mean."""
    mean = fmean(values)
    return math.fsum((it - mean) * (it - mean) for it in values)
