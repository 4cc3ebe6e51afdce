"""The planner's plans for a turn."""

from ...engine import DRAW, Line, Position, View
from ..core.messages import Start, Step
from ..core.workspace import End
from ..lines import spell_turn
from ..workspaces import workspace

PATIENCE = 1000  # the planner leaves a turn after so many nodes in a row that are no better


def plans(view: View, count: int) -> list[Line]:
    """Up to `count` plans for this turn which differ in what cannot be taken back.

    The planner's own is first, without the moves that can wait. Each ends in a draw. With an
    empty stock each gets a card home or out of the waste, so there may be none.
    """
    ends = _ends(view, count, PATIENCE)
    ways = [end.steps_now for end in ends[:1]]
    if count > 1:
        ways = list(dict.fromkeys(ways + [end.node.steps for end in ends]))[:count]
    return list(dict.fromkeys(_spell(view, steps) for steps in ways))


def candidates(view: View, count: int, patience: int, margin: int) -> dict[Line, int]:
    """The best plans, each without the moves that can wait, and how far behind each is in merit."""
    ends = _by_merit(_ends(view, 2 * count, patience))
    ways, found = dict[tuple[Step, ...], int](), dict[Line, int]()
    for end in ends:
        if (behind := ends[0].merit - end.merit) <= margin and len(ways) < count:
            ways.setdefault(end.steps_now, behind)
    for steps, behind in ways.items():
        found.setdefault(_spell(view, steps), behind)
    return found


def best_ends(ends: list[End], count: int) -> list[End]:
    """Of what `plan_turn` gives: the planner's own, and the others with most merit."""
    own, *others = ends
    return [own, *(end for end in _by_merit(others) if end != own)][:count]


def _by_merit(ends: list[End]) -> list[End]:
    return sorted(ends, key=lambda end: -end.merit)


def _ends(view: View, count: int, patience: int) -> list[End]:
    with workspace("planner") as space:
        start = Start.of(view)
        ends = space.plan_turn(start, patience, 2 * count if count > 1 else 0)
    return [end for end in best_ends(ends, count) if not end.is_idle and view.home < 104]


def _spell(view: View, steps: tuple[Step, ...]) -> Line:
    position = Position.from_table(view, ())
    return spell_turn(position, steps) + ((DRAW,) if view.stock_count else ())
