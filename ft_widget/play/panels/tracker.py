"""The card tracker: where the cards lie that the foundations need next."""

from ...engine import WASTE, Card, Table


def wanted_cards(table: Table) -> dict[Card, list[tuple[str, int]]]:
    """Each such card, with the pile and the depth of each twin that is face up."""
    return {
        card: [
            (name, depth)
            for name in (*table.columns, WASTE)
            for depth, other in enumerate(reversed(table.pile(name)))
            if other == card
        ]
        for card in table.wanted()
    }
