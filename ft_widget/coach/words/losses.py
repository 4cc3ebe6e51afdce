"""A proof of a loss, in words and as rings on the cards."""

from ...engine import SUITS, WASTE, Card, Mark, Spot, Table
from ...search import Cut
from ...texts import Phrase, join, say
from .move_names import listed

_MOST_NAMED = 3


def out_of_reach(table: Table, cut: Cut, *, brief: bool = False) -> Phrase:
    card, above = table.waste[cut.place], len(table.waste) - 1 - cut.place
    if brief:
        return say("proofs.briefly", card=card, columns=cut.columns)
    lift = say("proofs.lift_one" if above == 1 else "proofs.lift", count=above, columns=cut.columns)
    buried = [say("proofs.buried", cards=listed(_buried(table, cut)))] if cut.place else []
    return join([say("proofs.out_of_reach", card=card), lift, *buried])


def loss_marks(table: Table, cut: Cut | None, *, brief: bool = False) -> list[Mark]:
    """On the cards that `out_of_reach` names."""
    if cut is None:
        return []
    buried = () if brief else _buried(table, cut)
    places = [place for place in range(cut.place) if table.waste[place] in buried]
    return [(Spot(WASTE, place),) for place in (*places, cut.place)]


def _buried(table: Table, cut: Cut) -> list[Card]:
    """The lowest cards beneath the one that is out of reach, one of a suit."""
    buried = sorted(table.waste[: cut.place], key=lambda card: card.rank)
    lowest = [next((card for card in buried if card.suit == suit), None) for suit in SUITS]
    return sorted(filter(None, lowest), key=lambda card: card.rank)[:_MOST_NAMED]
