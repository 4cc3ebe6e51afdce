"""The expert's choice: roll out the best plans in rounds, and drop those that fall behind.

All plans get the same shuffles, so luck mostly cancels out of the differences between them.
"""

import math
from collections.abc import Mapping, Sequence
from functools import cache, partial
from itertools import pairwise
from statistics import NormalDist, fmean

from ..engine import Line, View
from .messages import POINT
from .planner import plans_within
from .rollout import RolloutStart, rollout_chances

# With so few cards to draw, rollouts are short and the models miss much, so the expert does more.
LATE_STOCK = 16

# Finding the plans
CONTENDERS, LATE_CONTENDERS = 8, 20  # the most plans that take part
MARGIN = 8 * POINT  # how far a plan's combined value may be behind the best
LONG_PATIENCE = 4000

# Rolling them out
QUICK_PATIENCE, LATE_PATIENCE = 250, 600
DRAWS, ESTIMATE_DRAWS = 30, 15  # the length of a rollout: in a race, and in a quick estimate
ROUNDS = (8, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384)  # shuffles in all, after each round

# Dropping them
TURN_COST = 7e-7  # the chance of winning that is worth the time of one turn of one rollout
# A plan that is one point behind in combined value starts as if it had done worse by the usual
# gap on 2.5 shuffles.
HANDICAP = 2.5 / POINT
PRIOR_SHUFFLES = 20  # the combined values count as much as so many shuffles

_NORMAL = NormalDist()


def contenders(view: View) -> dict[Line, int]:
    """The plans that may be the best, and how far behind each one's combined value is."""
    count = CONTENDERS if view.stock_count > LATE_STOCK else LATE_CONTENDERS
    return plans_within(view, count if view.stock_count else 1, LONG_PATIENCE, MARGIN)


def race(view: View, behind: Mapping[Line, int]) -> Line:
    """The plan with the best chance of winning. Of equal plans, it is the first.

    A plan that is `behind` starts with a handicap, so that a few lucky shuffles do not decide.
    """
    chances: dict[Line, list[float]] = {line: [] for line in behind}
    leader, start_of = next(iter(behind)), cache(partial(RolloutStart.of, view))
    patience = QUICK_PATIENCE if view.stock_count > LATE_STOCK else LATE_PATIENCE
    for done, count in pairwise((0, *ROUNDS)):
        if len(chances) == 1:
            break
        starts = [start_of(line) for line in chances]
        latest = rollout_chances(starts, range(done, count), patience, DRAWS)
        for so_far, more in zip(chances.values(), latest, strict=True):
            so_far += more
        field_gap = _usual_gap(chances[leader], *(chances[it] for it in chances if it != leader))
        scores = {it: math.fsum(chances[it]) - HANDICAP * behind[it] * field_gap for it in chances}
        leader = max(scores, key=scores.__getitem__)
        cost_of_doubling = TURN_COST * count * min(DRAWS, view.stock_count)
        for line in [it for it in chances if it != leader]:
            # After few shuffles a plan's own gap says little, so the whole field's counts too.
            own_gap = _usual_gap(chances[leader], chances[line])
            squares = count * own_gap * own_gap + ROUNDS[0] * field_gap * field_gap
            error = math.sqrt(squares / (count + ROUNDS[0])) / math.sqrt(count + PRIOR_SHUFFLES)
            lead = (scores[leader] - scores[line]) / (count + PRIOR_SHUFFLES)
            if _value_of_knowing(lead, error) <= cost_of_doubling:
                del chances[line]
    return leader


def quick_estimates(view: View, line: Line, shuffles: range) -> list[float]:
    """A rough chance of winning on each shuffle: good for ranking plans, but not for showing."""
    start = RolloutStart.of(view, line)
    return rollout_chances([start], shuffles, QUICK_PATIENCE, ESTIMATE_DRAWS)[0]


def _usual_gap(leader: Sequence[float], *others: Sequence[float]) -> float:
    """The root mean square of the differences between the leader and the others on one shuffle."""
    gaps = [ours - theirs for other in others for ours, theirs in zip(leader, other, strict=True)]
    return math.sqrt(fmean(gap * gap for gap in gaps))


def _value_of_knowing(lead: float, error: float) -> float:
    """The chance that we would gain, on average, by knowing which of two plans is better."""
    return error and error * _NORMAL.pdf(lead / error) - lead * _NORMAL.cdf(-lead / error)
