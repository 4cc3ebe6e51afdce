"""Can a game be won? The solver finds a win or proves a loss. docs/internals/proofs.md says how.

The functions that take a Position see the stock. Those that take a View are fair: they use no more
of the stock than a player can work out.
"""

import math
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

from ..engine import Card, Move, Position, Table, View, check_count, check_positive
from .attempts import FIRST_ATTEMPT, RelaxedProof, schedule_attempts
from .lines import line_of
from .messages import PackedPosition, SearchStep
from .slices import Slices, complete, spread
from .workspace import borrow_workspace, warm_up

NODES = 500_000
_QUICK_PROOF_NODES = 20_000  # for finding a deadlock, and for a fair proof in the relaxed game
_MOST_UNSEEN = 3  # with up to so many cards in the stock, a fair proof tries every order


class Deadlock(NamedTuple):
    """A card of the waste that the columns never have room to uncover."""

    place: int  # the card's index in the waste, from the bottom
    columns: int  # the fewest columns that would be needed with that card on top


@dataclass(frozen=True)
class SolveResult:
    """What the solver found. The coach puts it into words for `ft.solve`."""

    verdict: str
    moves: tuple[Move, ...] = field(repr=False)
    nodes: int
    stopped_by: str | None = None
    home: int = field(default=0, repr=False)  # the most cards that any line got home
    deadlock: Deadlock | None = field(default=None, repr=False)  # set if a deadlock proves the loss


def solve(position: Position, nodes: int = NODES, *, seconds: float | None = None) -> SolveResult:
    """Look for a win among at most `nodes` positions."""
    nodes = check_count(nodes, "nodes")
    limit = math.inf if seconds is None else check_positive(seconds, "seconds")
    warm_up()
    started = time.monotonic()
    return complete(solve_in_slices(position, nodes, lambda: time.monotonic() - started > limit))


def solve_in_slices(
    position: Position, nodes: int = NODES, time_is_up: Callable[[], bool] = lambda: False
) -> Slices[SolveResult]:
    deadlock, spent = worst_deadlock(position, position.stock, min(nodes // 2, _QUICK_PROOF_NODES))
    home = position.home
    if deadlock:
        return SolveResult("unwinnable", (), spent, home=home, deadlock=deadlock)
    for attempt in schedule_attempts(position, nodes - spent):
        for _ in attempt.slices():
            if time_is_up():
                return SolveResult("unknown", (), spent + attempt.searched, "seconds", home)
            yield (spent + attempt.searched) / nodes
        spent += attempt.searched
        if attempt.verdict == "winnable":
            return SolveResult("winnable", _checked_win(position, attempt.steps()), spent, home=104)
        if end := attempt.dead_end():
            home = max(home, end.home)
        if attempt.verdict == "unwinnable":
            return SolveResult("unwinnable", (), spent, home=home)
    # With an empty stock there are only proofs, and memory limits their size.
    out_of_nodes = position.stock_count or spent == nodes
    return SolveResult("unknown", (), spent, "nodes" if out_of_nodes else "memory", home)


def worst_deadlock(
    table: Table, stock: Sequence[Card] | None = None, nodes: int = _QUICK_PROOF_NODES
) -> tuple[Deadlock | None, int]:
    """The deadlock that needs most columns, and the nodes spent in looking for it.

    If no `stock` is given, the deadlock holds for every order of the stock.
    """
    with borrow_workspace("solver", stock_visible=stock is not None) as workspace:
        start = PackedPosition.of(table, stock or ())
        height, columns, spent = workspace.find_worst_deadlock(start, nodes)
    return Deadlock(height - 1, columns) if height else None, spent


def _checked_win(position: Position, steps: tuple[SearchStep, ...]) -> tuple[Move, ...]:
    moves = line_of(position, steps)
    if position.after(moves).status != "won":
        raise RuntimeError("The solver's line does not win, which is a bug in ft_widget")
    return moves


# The fair solver


def nothing_hidden(table: Table) -> bool:
    """Does the player know the whole stock? Its last card is known by elimination."""
    return table.stock_count <= 1


@lru_cache(256)
def solve_open(view: View, nodes: int = NODES) -> SolveResult:
    """Solve a view in which nothing is hidden."""
    assert nothing_hidden(view)
    return complete(solve_in_slices(Position.from_table(view, view.unseen), nodes))


@lru_cache(256)
def deadlock_of(view: View) -> Deadlock | None:
    """A deadlock that holds in whatever order the unseen cards lie, if one is found."""
    return worst_deadlock(view)[0]


@lru_cache(256)
def is_lost(view: View) -> bool:
    """Is it proved that no line wins, in whatever order the unseen cards lie?"""
    if nothing_hidden(view):
        return solve_open(view).verdict == "unwinnable"
    if deadlock_of(view):
        return True
    any_order = Position.from_table(view, view.unseen)
    if RelaxedProof(any_order, _QUICK_PROOF_NODES, stock_visible=False).run() == "unwinnable":
        return True
    if view.stock_count > _MOST_UNSEEN:
        return False
    orders = (Position.from_table(view, stock) for stock in set(permutations(view.unseen)))
    solves = [solve_in_slices(position, 2 * FIRST_ATTEMPT) for position in orders]
    return not _may_be_won(complete(spread(solves, _may_be_won))[-1])


def _may_be_won(result: SolveResult) -> bool:
    return result.verdict != "unwinnable"
