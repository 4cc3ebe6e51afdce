"""The expert's choice: play on after each of the best plans, and drop those that fall behind.

All plans meet the same shuffles, so luck mostly cancels out of the differences between them.
"""

import math
from collections.abc import Sequence

from ...engine import Line, View
from ..kernels.terms import POINT
from .plans import candidates, outlooks

CONTENDERS = 6  # how many plans may take part
MARGIN = POINT  # and how far behind the best they may seem
LONG_PATIENCE = 4000  # of the search for them
QUICK_PATIENCE = 80  # of the planner that plays on
DRAWS = 16  # how far it plays, before the outlook is taken for the rest
LAPS = (24, 24, 48, 96, 128)  # shuffles between one look at the standings and the next
DOUBT = 1.5  # standard errors by which a plan must be behind to be dropped
TRIFLE = 0.002  # a gain in the chance of winning that is not worth looking for


def contenders(view: View) -> list[Line]:
    """The plans that may be the best. With an empty stock, nothing is left to chance."""
    plans = candidates(view, CONTENDERS if view.stock_count else 1, LONG_PATIENCE)
    return [plan.line for plan in plans if plan.value >= plans[0].value - MARGIN]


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
            results += glimpses(view, line, shuffles)
        leader = max(chances, key=lambda line: math.fsum(chances[line]))
        chances = {
            line: results
            for line, results in chances.items()
            if line is leader or _may_overtake(results, chances[leader])
        }
    return leader


def glimpses(view: View, line: Line, shuffles: range) -> list[float]:
    """A quick guess at the chance on each shuffle. It ranks a turn's plans, but is no odds."""
    return [chance_of(end) for end in outlooks(view, line, shuffles, QUICK_PATIENCE, DRAWS)]


def chance_of(outlook: int) -> float:
    """An outlook, which is the logarithm of the odds in points, as a chance of winning."""
    return 0.5 + 0.5 * math.tanh(outlook / POINT / 2)


def _may_overtake(chaser: Sequence[float], leader: Sequence[float]) -> bool:
    gaps = [one - other for one, other in zip(chaser, leader, strict=True)]
    mean = math.fsum(gaps) / len(gaps)
    error = math.sqrt(math.fsum((gap - mean) ** 2 for gap in gaps)) / len(gaps)
    return mean + DOUBT * error > TRIFLE
