"""Counts that describe a table, for a student's evaluation. docs/reference/learning.md has each."""

from .cards import ACE, KING, Card, breaks, run_length
from .table import Table

_LOW, _HIGH = 4, 10


def features(table: Table) -> dict[str, int]:
    columns = [column for column in table.tableau if column]
    cards = [card for column in columns for card in column]
    waste, heights, wanted = table.waste, table.heights, set(table.wanted())
    unsorted = [len(breaks(column)) for column in columns]
    runs = [run_length(column) for column in columns]
    covers = [(card, len(pile) - 1 - at) for pile in columns for at, card in enumerate(pile)]
    tops = [column[-1] for column in columns]
    movable = [*tops, *waste[-1:]]
    return {
        "home": table.home,
        "foundations_started": sum(map(bool, heights)),
        "lowest_foundation": min(heights),
        "foundation_gap": sum(heights[::2]) - sum(heights[1::2]),
        "stock": table.stock_count,
        "spaces": len(table.tableau) - len(columns),
        "has_space": int(len(columns) < len(table.tableau)),
        "column_cards": len(cards),
        "longest_column": max(map(len, columns), default=0),
        "single_cards": sum(len(column) == 1 for column in columns),
        "breaks": sum(unsorted),
        "fewest_breaks": min(unsorted, default=0),
        "sorted_columns": unsorted.count(0),
        "built_cards": len(cards) - len(columns) - sum(unsorted),
        "longest_run": max(runs, default=0),
        "kings_on_cards": sum(card.rank == KING for column in columns for card in column[1:]),
        "kings_at_bottom": sum(column[0].rank == KING for column in columns),
        "blockers": sum(map(_blockers, columns)),
        "buried_aces": sum(card.rank == ACE for card, over in covers if over),
        "cards_on_low_cards": sum(over for card, over in covers if card.rank <= _LOW),
        "wanted_in_columns": sum(card in wanted for card in cards),
        "cards_on_wanted": sum(over for card, over in covers if card in wanted),
        "high_tops": sum(card.rank >= _HIGH for card in tops),
        "landing_places": len({card for card in tops if card.rank > ACE}),
        "can_go_home": sum(card in wanted for card in movable),
        "can_build": sum(any(card.builds_on(top) for top in tops) for card in movable),
        "waste": len(waste),
        "low_in_waste": sum(card.rank <= _LOW for card in waste),
        "kings_in_waste": sum(card.rank == KING for card in waste),
        "wanted_in_waste": sum(card in wanted for card in waste),
        "twins_in_waste": len(waste) - len(set(waste)),
        "waste_blockers": _blockers(waste),
    }


def _blockers(pile: tuple[Card, ...]) -> int:
    """The cards that lie over a lower one of their suit, which must go home before them."""
    lowest: dict[str, int] = {}
    count = 0
    for card in pile:
        if card.rank > lowest.setdefault(card.suit, card.rank):
            count += 1
        else:
            lowest[card.suit] = card.rank
    return count
