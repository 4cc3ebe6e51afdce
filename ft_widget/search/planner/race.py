"""The expert's choice: play on after each of the best plans, and drop those that fall behind.

All plans meet the same shuffles, so luck mostly cancels out of the differences between them.
"""

import math
from collections.abc import Mapping, Sequence
from functools import cache, partial
from itertools import pairwise
from statistics import NormalDist, fmean

from ...engine import Line, View
from ..core.workspace import POINT
from .futures import RolloutStart, outlooks
from .plans import candidates

CONTENDERS, LATE_CONTENDERS = 8, 20  # how many plans may take part
LATE = 16  # cards to draw: then games are short, and merit misses much
MARGIN = 8 * POINT  # how far behind the best a plan may seem
LONG_PATIENCE = 4000  # of the search for them
QUICK_PATIENCE, LATE_PATIENCE = 250, 600  # of the planner that plays on
DRAWS, GLIMPSE_DRAWS = 30, 15  # how far it plays, before the outlook is taken for the rest
LAPS = (8, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384)  # shuffles, at each look at the standings
PRICE = 7e-7  # of playing one turn on one shuffle, in chance of winning
HANDICAP = 2.5 / POINT  # for merit, in shuffles that each fall short by the usual spread
TRUST = 20  # shuffles that are worth as much as what is known beforehand

_NORMAL = NormalDist()


def contenders(view: View) -> dict[Line, int]:
    """The plans that may be the best, and how far behind each seems."""
    count = CONTENDERS if view.stock_count > LATE else LATE_CONTENDERS
    return candidates(view, count if view.stock_count else 1, LONG_PATIENCE, MARGIN)


def race(view: View, behind: Mapping[Line, int]) -> Line:
    """The line with the best chance of winning. Of equals, the first.

    One that seems behind starts with a handicap, so that a few lucky shuffles do not decide.
    """
    chances: dict[Line, list[float]] = {line: [] for line in behind}
    leader, sequel_of = next(iter(behind)), cache(partial(RolloutStart.of, view))
    patience = QUICK_PATIENCE if view.stock_count > LATE else LATE_PATIENCE
    for done, count in pairwise((0, *LAPS)):
        if len(chances) == 1:
            break
        lap = outlooks([sequel_of(line) for line in chances], range(done, count), patience, DRAWS)
        for results, ends in zip(chances.values(), lap, strict=True):
            results += map(chance_of, ends)
        spread = _spread(chances[leader], *(chances[it] for it in chances if it != leader))
        scores = {it: math.fsum(chances[it]) - HANDICAP * behind[it] * spread for it in chances}
        leader = max(scores, key=scores.__getitem__)
        cost = PRICE * count * min(DRAWS, view.stock_count)  # of doubling the shuffles
        for line in [it for it in chances if it != leader]:
            # Its own spread says little after few shuffles, so the field's counts too.
            own = _spread(chances[leader], chances[line])
            usual = math.sqrt((count * own * own + LAPS[0] * spread * spread) / (count + LAPS[0]))
            gap = (scores[leader] - scores[line]) / (count + TRUST)
            if _at_stake(gap, usual / math.sqrt(count + TRUST)) <= cost:
                del chances[line]
    return leader


def quick_estimates(view: View, line: Line, shuffles: range) -> list[float]:
    """A quick guess at the chance on each shuffle. It ranks a turn's plans, but is no odds."""
    (ends,) = outlooks([RolloutStart.of(view, line)], shuffles, QUICK_PATIENCE, GLIMPSE_DRAWS)
    return [chance_of(end) for end in ends]


def chance_of(outlook: int) -> float:
    """An outlook, which is the logarithm of the odds in points, as a chance of winning."""
    return 0.5 + 0.5 * math.tanh(outlook / POINT / 2)


def _spread(leader: Sequence[float], *chasers: Sequence[float]) -> float:
    """By how much the leader's result and another's usually differ on one shuffle."""
    gaps = [one - other for chaser in chasers for one, other in zip(leader, chaser, strict=True)]
    return math.sqrt(fmean(gap * gap for gap in gaps))


def _at_stake(gap: float, error: float) -> float:
    """What it would gain, on average, to know for sure which of two plans is better."""
    return error and error * _NORMAL.pdf(gap / error) - gap * _NORMAL.cdf(-gap / error)
