"""A loss that can be put in words: a card of the waste which no table has room to uncover."""

from collections.abc import Sequence
from typing import NamedTuple

from ...engine import Card, Table
from ..runtimes.workspace import Workspace

CUT_NODES = 20_000


class Cut(NamedTuple):
    place: int  # of the card in the waste, from the bottom
    columns: int  # that the table would need at the least, with that card on top


def worst_cut(
    table: Table, stock: Sequence[Card], *, peeks: bool, nodes: int = CUT_NODES
) -> tuple[Cut | None, int]:
    """The cut that needs most columns, and the nodes that it took to look for it.

    Unless it `peeks`, a cut holds for every order of the stock.
    """
    space, cut = Workspace(0, peeks=peeks, thorough=True), None
    space.load(table, stock)
    columns = len(table.tableau)
    while height := space.cut(nodes - space.searched, columns):
        columns += 1
        cut = Cut(height - 1, columns)
    return cut, space.searched
