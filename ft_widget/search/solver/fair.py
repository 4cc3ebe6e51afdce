"""The solver where it is fair: it is told no more of the stock than a player can work out."""

from functools import lru_cache
from itertools import permutations

from ...engine import Position, View
from ..slices import complete
from ..threads import spread
from .attempts import LooseProof
from .cuts import CUT_NODES, Cut, worst_cut
from .schedule import FIRST_ATTEMPT
from .solve import NODES, SolveResult, solve_in_slices

_MOST_UNSEEN = 3  # cards, whose every order is tried


def nothing_hidden(table: Position | View) -> bool:
    """Is nothing hidden? The last card of the stock is known by elimination."""
    return table.stock_count <= 1


@lru_cache(256)
def solve_open(view: View, nodes: int = NODES) -> SolveResult:
    """The solver's word on a view in which nothing is hidden."""
    assert nothing_hidden(view)
    return complete(solve_in_slices(Position.from_table(view, view.unseen), nodes))


@lru_cache(256)
def cut_of(view: View) -> Cut | None:
    """A card of the waste that is out of reach, in whatever order the unseen cards lie."""
    return worst_cut(view)[0]


@lru_cache(256)
def is_lost(view: View) -> bool:
    """Is it proved that no line wins, in whatever order the unseen cards lie?"""
    if nothing_hidden(view):
        return solve_open(view).verdict == "unwinnable"
    if cut_of(view):
        return True
    proof = LooseProof(Position.from_table(view, view.unseen), CUT_NODES, peeks=False)
    for _ in proof.slices():
        pass
    if proof.verdict == "unwinnable":
        return True
    if view.stock_count > _MOST_UNSEEN:
        return False
    orders = (Position.from_table(view, stock) for stock in set(permutations(view.unseen)))
    solves = [solve_in_slices(position, 2 * FIRST_ATTEMPT) for position in orders]
    return not _may_be_won(complete(spread(solves, _may_be_won))[-1])


def _may_be_won(solution: SolveResult) -> bool:
    return solution.verdict != "unwinnable"
