"""The solver where it is fair: it is told no more of the stock than a player can work out."""

from functools import lru_cache
from itertools import permutations

from ...engine import Position, View, position_of, table_of
from ..slices import complete
from ..threads import spread
from .attempts import LooseProof
from .cuts import CUT_NODES, Cut, worst_cut
from .schedule import FIRST_ATTEMPT
from .solve import NODES, Solution, solving

_MOST_UNSEEN = 3  # cards, whose every order is tried


def is_open(table: Position | View) -> bool:
    """Is nothing hidden? The last card of the stock is known by elimination."""
    return table.stock_count <= 1


@lru_cache(256)
def settle(view: View, nodes: int = NODES) -> Solution:
    """The solver's word on a view in which nothing is hidden."""
    assert is_open(view)
    return complete(solving(position_of(table_of(view), view.unseen), nodes))


@lru_cache(256)
def cut_of(view: View) -> Cut | None:
    """A card of the waste that is out of reach, in whatever order the unseen cards lie."""
    return worst_cut(table_of(view))[0]


@lru_cache(256)
def is_lost(view: View) -> bool:
    """Is it proved that no line wins, in whatever order the unseen cards lie?"""
    if is_open(view):
        return settle(view).verdict == "unwinnable"
    if cut_of(view):
        return True
    proof = LooseProof(position_of(table_of(view), view.unseen), CUT_NODES, peeks=False)
    for _ in proof.slices():
        pass
    if proof.verdict == "unwinnable":
        return True
    if view.stock_count > _MOST_UNSEEN:
        return False
    orders = (position_of(table_of(view), stock) for stock in set(permutations(view.unseen)))
    solves = [solving(position, 2 * FIRST_ATTEMPT) for position in orders]
    return not _may_be_won(complete(spread(solves, _may_be_won))[-1])


def _may_be_won(solution: Solution) -> bool:
    return solution.verdict != "unwinnable"
