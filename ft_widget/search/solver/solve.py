"""Can a game be won? The solver sees the stock."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from ...engine import Move, Position, check_count, check_positive
from ..core.messages import Step
from ..lines import spell_out
from ..slices import Slices, complete
from ..workspaces import warm_up
from .cuts import CUT_NODES, Cut, worst_cut
from .schedule import attempts

NODES = 500_000


@dataclass(frozen=True)
class SolveResult:
    """The facts of what `ft.solve` gives, which the coach puts into words."""

    verdict: str
    moves: tuple[Move, ...] = field(repr=False)
    nodes: int
    stopped_by: str | None = None
    home: int = field(default=0, repr=False)
    cut: Cut | None = field(default=None, repr=False)  # if that is what proves the loss


def solve(position: Position, nodes: int = NODES, *, seconds: float | None = None) -> SolveResult:
    """Look for a win among at most `nodes` positions."""
    nodes = check_count(nodes, "nodes")
    limit = math.inf if seconds is None else check_positive(seconds, "seconds")
    warm_up()  # so that the seconds go to the search
    started = time.monotonic()
    return complete(solve_in_slices(position, nodes, lambda: time.monotonic() - started > limit))


def solve_in_slices(
    position: Position, nodes: int = NODES, time_is_up: Callable[[], bool] = lambda: False
) -> Slices[SolveResult]:
    """As `solve`, in slices."""
    cut, spent = worst_cut(position, position.stock, min(nodes // 2, CUT_NODES))
    home = position.home
    if cut:
        return SolveResult("unwinnable", (), spent, home=home, cut=cut)
    for attempt in attempts(position, nodes - spent):
        for _ in attempt.slices():
            if time_is_up():
                return SolveResult("unknown", (), spent + attempt.searched, "seconds", home)
            yield (spent + attempt.searched) / nodes
        spent += attempt.searched
        if attempt.verdict == "winnable":
            return SolveResult("winnable", _checked(position, attempt.steps()), spent, home=104)
        if end := attempt.dead_end():
            home = max(home, end.home)
        if attempt.verdict == "unwinnable":
            return SolveResult("unwinnable", (), spent, home=home)
    is_spent = position.stock_count or spent == nodes
    return SolveResult("unknown", (), spent, "nodes" if is_spent else "memory", home)


def _checked(position: Position, steps: tuple[Step, ...]) -> tuple[Move, ...]:
    moves = spell_out(position, steps)
    if position.after(moves).status != "won":
        raise RuntimeError("The solver's line does not win, which is a bug in ft_widget")
    return moves
