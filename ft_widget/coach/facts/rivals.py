"""The plan that a player would have had in mind, for a reason to answer."""

from collections.abc import Callable
from typing import NamedTuple

from ... import search
from ...engine import DRAW, Line, View
from ...strategies import cautious, expert_line, greedy
from .gestures import end_of, irreversible_key, put_off
from .prospects import quick_estimate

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
    table, ours = view, None
    end = end_of(table, line)

    def weighed(other: Line) -> Rival:
        nonlocal ours
        ours = quick_estimate(view, line) if ours is None else ours
        return Rival(other, ours - quick_estimate(view, other))

    def differs(other: Line) -> bool:
        ends = (end_of(table, it) for it in (other, put_off(table, line, other)))
        return irreversible_key(end) not in map(irreversible_key, ends)

    others = filter(differs, obvious_plans(view))
    rivals = []
    for other in dict.fromkeys(others):
        rivals.append(weighed(other))
        if rivals[-1].behind >= WORTH_TELLING:
            return rivals[-1]
    if rivals:
        return rivals[0]
    return next(map(weighed, filter(differs, search.plans(view, 3))), None)


def finished(view: View, best: Line, played: Line) -> Line:
    """A player's moves, with the best that can still follow them.

    A draw is not blamed for moves that it only puts off, even if `planner` would miss them.
    """
    table = view
    if search.nothing_hidden(view):
        return played
    if DRAW not in played:
        return played + expert_line(view.after(played))
    if (later := put_off(table, best, played)) == played:
        return played
    is_best = end_of(table, later).shape == end_of(table, best).shape
    return (
        later if is_best or quick_estimate(view, later) >= quick_estimate(view, played) else played
    )


def _turn(view: View, choose: Callable[[View], Line]) -> Line:
    line = choose(view)
    while view.stock_count and line[-1] is not DRAW:
        line += choose(view.after(line)) if len(line) < _LONGEST else (DRAW,)
    return line
