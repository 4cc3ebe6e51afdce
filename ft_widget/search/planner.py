"""The planner's plans for a turn. It is fair: it never sees the stock's order."""

from ..engine import DRAW, Line, Position, View
from .lines import line_of_turn
from .messages import PackedPosition, SearchStep, TurnEnd
from .workspace import borrow_workspace

PATIENCE = 1000  # the search of a turn ends after so many nodes in a row that are no better
# Making a line of a plan takes time by the square of its steps. Long plans clear most of the table,
# so it seldom matters which is played, and a few will do.
_MOST_WORK = 3000


def plans(view: View, count: int) -> list[Line]:
    """Up to `count` plans for this turn, which differ in their irreversible moves.

    The planner's own plan is first, without the moves that can wait. Each plan ends in a draw.
    With an empty stock, a plan must get a card home or out of the waste, so there may be none.
    """
    ends = _search_turn(view, count, PATIENCE)
    found = [end.steps_before_draw for end in ends[:1]]
    if count > 1:
        found = list(dict.fromkeys(found + [end.node.steps for end in ends]))[:count]
    return list(dict.fromkeys(_as_plan(view, steps) for steps in found))


def plans_within(view: View, count: int, patience: int, margin: int) -> dict[Line, int]:
    """Up to `count` plans within `margin` of the best combined value, and how far behind each is.

    They all leave out the moves that can wait.
    """
    ends = _best_first(_search_turn(view, 2 * count, patience))
    by_steps, by_line = dict[tuple[SearchStep, ...], int](), dict[Line, int]()
    for end in ends:
        behind = ends[0].combined_value - end.combined_value
        work = sum(len(steps) ** 2 for steps in by_steps)
        if behind <= margin and len(by_steps) < count and work < _MOST_WORK:
            by_steps.setdefault(end.steps_before_draw, behind)
    for steps, behind in by_steps.items():
        by_line.setdefault(_as_plan(view, steps), behind)
    return by_line


def best_ends(ends: list[TurnEnd], count: int) -> list[TurnEnd]:
    """Of the ends that `plan_turn` gives: the planner's own, and then the best of the others."""
    own, *others = ends
    return [own, *(end for end in _best_first(others) if end != own)][:count]


def _best_first(ends: list[TurnEnd]) -> list[TurnEnd]:
    return sorted(ends, key=lambda end: -end.combined_value)


def _search_turn(view: View, count: int, patience: int) -> list[TurnEnd]:
    with borrow_workspace("planner") as workspace:
        ends = workspace.plan_turn(PackedPosition.of(view), patience, 2 * count if count > 1 else 0)
    return [end for end in best_ends(ends, count) if not end.is_idle and view.home < 104]


def _as_plan(view: View, steps: tuple[SearchStep, ...]) -> Line:
    position = Position.from_table(view, ())
    return line_of_turn(position, steps) + ((DRAW,) if view.stock_count else ())
