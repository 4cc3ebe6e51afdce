"""The solver where it is fair: it is told no more of the stock than a player can work out."""

from functools import lru_cache
from itertools import permutations

from ...engine import Position, View, position_of, table_of
from ..runtimes.slices import complete
from .solve import FIRST_ATTEMPT, NODES, Solution, solving

_MOST_UNSEEN = 3  # cards, whose every order is tried


def is_open(table: Position | View) -> bool:
    """Is nothing hidden? The last card of the stock is known by elimination."""
    return table.stock_count <= 1


@lru_cache(256)
def settle(view: View, nodes: int = NODES) -> Solution:
    """The solver's word on a view in which nothing is hidden."""
    assert is_open(view)
    return complete(solving(position_of(table_of(view), view.unseen), nodes))


def is_lost(view: View) -> bool:
    """Is it proved that no line wins, in whatever order the unseen cards lie?"""
    if is_open(view):
        return settle(view).verdict == "unwinnable"
    return view.stock_count <= _MOST_UNSEEN and all(
        complete(solving(position_of(table_of(view), stock), 2 * FIRST_ATTEMPT)).verdict
        == "unwinnable"
        for stock in set(permutations(view.unseen))
    )
