"""A loss that can be put in words: a card of the waste which no table has room to uncover."""

from collections.abc import Sequence
from typing import NamedTuple

from ...engine import Card, Table
from ..core.messages import Start
from ..workspaces import workspace

CUT_NODES = 20_000


class Cut(NamedTuple):
    place: int  # of the card in the waste, from the bottom
    columns: int  # that the table would need at the least, with that card on top


def worst_cut(
    table: Table, stock: Sequence[Card] | None = None, nodes: int = CUT_NODES
) -> tuple[Cut | None, int]:
    """The cut that needs most columns, and the nodes that it took to look for it.

    With no `stock` given, a cut holds for every order of it.
    """
    with workspace("solver", peeks=stock is not None) as space:
        height, columns, spent = space.find_worst_cut(Start.of(table, stock or ()), nodes)
    return Cut(height - 1, columns) if height else None, spent
