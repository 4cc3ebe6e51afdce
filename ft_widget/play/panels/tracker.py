"""The card tracker: where the cards lie that the foundations need next."""

from ...engine import Card, Table


def wanted_cards(table: Table) -> dict[Card, list[tuple[str, int]]]:
    """Each such card, with the pile and the depth of each twin that is face up."""
    return {
        card: [
            (name, depth)
            for name in table.sources
            for depth, other in enumerate(reversed(table.pile(name)))
            if other == card
        ]
        for card in table.wanted()
    }
