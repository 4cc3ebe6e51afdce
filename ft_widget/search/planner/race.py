"""The expert's choice: play on after each of the best plans, and drop those that fall behind.

All plans meet the same shuffles, so luck mostly cancels out of the differences between them.
"""

import math
from collections.abc import Sequence
from statistics import NormalDist

from ...engine import Line, View
from ..kernels.terms import POINT
from .plans import candidates, outlooks

CONTENDERS = 8  # how many plans may take part
MARGIN = 6 * POINT  # and how far behind the best they may seem
LONG_PATIENCE = 4000  # of the search for them
QUICK_PATIENCE = 250  # of the planner that plays on
DRAWS, GLIMPSE_DRAWS = 30, 15  # how far it plays, before the outlook is taken for the rest
LAPS = (12, 12, 16, 24, 32, 48, 64, 96, 144, 192)  # shuffles between two looks at the standings
PRICE = 4e-7  # of playing one turn on one shuffle, in chance of winning

_NORMAL = NormalDist()


def contenders(view: View) -> list[Line]:
    """The plans that may be the best. With an empty stock, nothing is left to chance."""
    plans = candidates(view, CONTENDERS if view.stock_count else 1, LONG_PATIENCE)
    return [plan.line for plan in plans if plan.merit >= plans[0].merit - MARGIN]


def race(view: View, lines: Sequence[Line]) -> Line:
    """The line with the best chance of winning. Of equals, the first."""
    chances: dict[Line, list[float]] = {line: [] for line in lines}
    leader, done = lines[0], 0
    for lap in LAPS:
        if len(chances) == 1:
            break
        shuffles = range(done, done + lap)
        done += lap
        for line, results in chances.items():
            results += glimpses(view, line, shuffles, DRAWS)
        leader = max(chances, key=lambda line: math.fsum(chances[line]))
        cost = PRICE * done * min(DRAWS, view.stock_count)  # of doubling the shuffles
        chances = {
            line: results
            for line, results in chances.items()
            if line is leader or _at_stake(results, chances[leader]) > cost
        }
    return leader


def glimpses(
    view: View,
    line: Line,
    shuffles: range,
    draws: int = GLIMPSE_DRAWS,
    patience: int = QUICK_PATIENCE,
) -> list[float]:
    """A quick guess at the chance on each shuffle. It ranks a turn's plans, but is no odds."""
    return [chance_of(end) for end in outlooks(view, line, shuffles, patience, draws)]


def chance_of(outlook: int) -> float:
    """An outlook, which is the logarithm of the odds in points, as a chance of winning."""
    return 0.5 + 0.5 * math.tanh(outlook / POINT / 2)


def _at_stake(chaser: Sequence[float], leader: Sequence[float]) -> float:
    """What it would gain, on average, to know for sure which of the two is better."""
    gaps = [other - one for one, other in zip(chaser, leader, strict=True)]
    gap = math.fsum(gaps) / len(gaps)
    error = math.sqrt(math.fsum((each - gap) ** 2 for each in gaps)) / len(gaps)
    if not error:
        return 0.0
    return error * _NORMAL.pdf(gap / error) - gap * _NORMAL.cdf(-gap / error)
