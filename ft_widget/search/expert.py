"""The expert's choice: roll out the best plans in rounds, and drop those that fall behind.

All plans get the same shuffles, so luck mostly cancels out of the differences between them.
"""

import math
from collections.abc import Mapping, Sequence
from functools import cache, partial
from itertools import pairwise
from statistics import NormalDist, fmean

from ..engine import Line, View, first_turn
from .messages import POINT
from .outlook import outlooks
from .planner import plans_within
from .rollout import LATE_STOCK, RolloutStart, play_to_the_end
from .slices import Slices, complete, scale_progress
from .solver import nothing_hidden, solve_open

# Efforts, in nodes
QUICK = 150_000  # for the first arrows of a hint, which must come within 0.1 s
THOROUGH = 2_000_000  # for `expert`, and for the verdict on a move. Most need far less.

# Finding the plans
CONTENDERS, LATE_CONTENDERS = 8, 20  # the most plans that take part
MARGIN = 16 * POINT  # how far a plan's combined value may be behind the best
LONG_PATIENCE = 4000
ENDGAME_NODES = 50_000  # few wins need more, and a lost game spends them all at every move

# Racing them
ROUNDS = (1, 4, 8, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384)  # shuffles in all, after each round
NODE_COST = 1.5e-8  # the chance of winning that is worth the time of one node
# A plan that is one point behind in combined value starts as if it had done worse by the usual
# gap on 0.6 shuffles.
HANDICAP = 0.6 / POINT
PRIOR_SHUFFLES = 20  # the combined values count as much as so many shuffles
FIELD_SHUFFLES = 8  # and the whole field's usual gap as much as a plan's own on so many

_NORMAL = NormalDist()


def contenders(view: View) -> dict[Line, int]:
    """The plans that may be the best, and how far behind each one's combined value is.

    Where nothing is hidden, it is one plan that wins: the planner's, or else the solver's.
    """
    count = CONTENDERS if view.stock_count > LATE_STOCK else LATE_CONTENDERS
    lines = plans_within(view, count if view.stock_count else 1, LONG_PATIENCE, MARGIN)
    if not nothing_hidden(view):
        return lines
    for line in lines:
        if all(complete(play_to_the_end(RolloutStart.of(view, line), range(1)))):
            return {line: 0}
    win = solve_open(view, ENDGAME_NODES).moves
    return dict.fromkeys([first_turn(win)] if win else list(lines)[:1], 0)


def race(view: View, behind: Mapping[Line, int], effort: int) -> Slices[Line]:
    """The plan with the best chance of winning. Of equal plans, it is the first.

    A plan that is `behind` starts with a handicap, so that a few lucky shuffles do not decide.
    No round begins that is expected to take the nodes past `effort`.
    """
    field, start_of = list(behind), cache(partial(RolloutStart.of, view))
    leader, spent, per_shuffle = field[0], 0.0, 0.0
    for done, count in pairwise((0, *ROUNDS)):
        if len(field) == 1 or spent + per_shuffle * (count - done) > effort:
            break
        work = outlooks([start_of(line) for line in field], count)
        found = yield from scale_progress(work, spent / effort, spent / effort)
        results = {line: it.results for line, it in zip(field, found, strict=True)}
        nodes = sum(it.nodes for it in found) / len(field)  # of one plan, so far
        spent += len(field) * nodes * (count - done) / count

        field_gap = _usual_gap(results[leader], *(results[it] for it in field if it != leader))
        scores = {it: math.fsum(results[it]) - HANDICAP * behind[it] * field_gap for it in field}
        leader = max(scores, key=scores.__getitem__)
        for line in [it for it in field if it != leader]:
            # After few shuffles a plan's own gap says little, so the whole field's counts too.
            own_gap = _usual_gap(results[leader], results[line])
            squares = count * own_gap * own_gap + FIELD_SHUFFLES * field_gap * field_gap
            error = math.sqrt(squares / (count + FIELD_SHUFFLES) / (count + PRIOR_SHUFFLES))
            lead = (scores[leader] - scores[line]) / (count + PRIOR_SHUFFLES)
            if count >= FIELD_SHUFFLES and _value_of_knowing(lead, error) <= NODE_COST * nodes:
                field.remove(line)
        per_shuffle = len(field) * nodes / count
    return leader


def _usual_gap(leader: Sequence[float], *others: Sequence[float]) -> float:
    """The root mean square of the differences between the leader and the others on one shuffle."""
    gaps = [ours - theirs for other in others for ours, theirs in zip(leader, other, strict=True)]
    return math.sqrt(fmean(gap * gap for gap in gaps))


def _value_of_knowing(lead: float, error: float) -> float:
    """The chance that we would gain, on average, by knowing which of two plans is better."""
    return error and error * _NORMAL.pdf(lead / error) - lead * _NORMAL.cdf(-lead / error)
