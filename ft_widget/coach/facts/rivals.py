"""The plan that a player would have had in mind, for a reason to answer."""

from collections.abc import Callable
from typing import NamedTuple

from ... import search
from ...engine import DRAW, Line, View, table_of
from ...strategies import cautious, greedy
from .gestures import end_of, lasting
from .prospects import glimpse

WORTH_TELLING = 0.015  # of the expert's quick guess
_LONGEST = 60  # moves of a simple strategy's turn


class Rival(NamedTuple):
    line: Line
    behind: float  # by the expert's quick guess


def obvious_plans(view: View) -> list[Line]:
    """The turns of `cautious` and of `greedy`. With an empty stock, their first steps."""
    return [
        _turn(view, lambda here: cautious(here).line),
        _turn(view, lambda here: (greedy(here),)),
    ]


def rival_of(view: View, line: Line) -> Rival | None:
    """An obvious plan that seems worse, else one that differs, else the planner's next best."""
    table, ours = table_of(view), None
    end = end_of(table, line)

    def weighed(other: Line) -> Rival:
        nonlocal ours
        ours = glimpse(view, line) if ours is None else ours
        return Rival(other, ours - glimpse(view, other))

    others = [it for it in obvious_plans(view) if lasting(end_of(table, it)) != lasting(end)]
    rivals = []
    for other in dict.fromkeys(others):
        rivals.append(weighed(other))
        if rivals[-1].behind >= WORTH_TELLING:
            return rivals[-1]
    if rivals:
        return rivals[0]
    plans = (it for it in search.plans(view, 2) if lasting(end_of(table, it)) != lasting(end))
    return next(map(weighed, plans), None)


def _turn(view: View, choose: Callable[[View], Line]) -> Line:
    line = choose(view)
    while view.stock_count and line[-1] is not DRAW:
        line += choose(view.after(line)) if len(line) < _LONGEST else (DRAW,)
    return line
