"""The guide as a program: its count. Its three patterns are in looking_ahead.py."""

from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise

from ..engine import NEXT_HIGHER, NEXT_LOWER, Card, Pile, Table, View
from .aims import LOW_RANK
from .looking_ahead import PATTERNS, look_ahead


def spaces(view: View) -> int:
    """10 for the first empty column, and 7 for each further one."""
    empty = view.tableau.count(())
    return 10 + 7 * (empty - 1) if empty else 0


def waste(view: View) -> int:
    """3 off for each card in the waste."""
    return -3 * len(view.waste)


def rescue(view: View) -> int:
    """In the waste: 2 more off for each card up to a five, and 4 for each pair of twins."""
    twins = len(view.waste) - len(set(view.waste))
    return -2 * low_cards(view.waste) - 4 * twins


def ladders(view: View) -> int:
    """3 back for each waste card that lies anywhere above the next lower card of its suit."""
    return 3 * rungs(view.waste)


def breaks(view: View) -> int:
    """2 off for each card in a column that does not build on the one beneath it."""
    return -2 * sum(map(breaks_in, view.tableau))


def doors(view: View) -> int:
    """2 for each different card of the stock that the top of a column could take."""
    return 2 * len(fitting_cards(view).intersection(view.unseen))


def exits(view: View) -> int:
    """2 for each column with no break, if a card of the stock could take all of it."""
    return 2 * sum(has_exit(column, view.unseen) for column in view.tableau)


COUNT: dict[str, Callable[[View], int]] = {
    term.__name__: term for term in (spaces, waste, rescue, ladders, breaks, doors, exits)
}
PRINCIPLES = (*COUNT, *PATTERNS)


def count(view: View) -> int:
    return sum(term(view) for term in COUNT.values())


principled = look_ahead(count)


def fitting_cards(table: Table) -> set[Card]:
    """The cards that the tops of the columns would take."""
    return {NEXT_LOWER[it[-1]] for it in table.tableau if it and it[-1] in NEXT_LOWER}


def has_exit(column: Pile, unseen: Pile) -> bool:
    return bool(column) and not breaks_in(column) and NEXT_HIGHER.get(column[0]) in unseen


# The tables of a turn share most of their piles, so a cache saves most of the counting.


@lru_cache(100)
def low_cards(pile: Pile) -> int:
    return sum(card.rank <= LOW_RANK for card in pile)


@lru_cache(100)
def rungs(pile: Pile) -> int:
    return sum(NEXT_LOWER.get(card) in pile[:depth] for depth, card in enumerate(pile))


@lru_cache(1000)
def breaks_in(column: Pile) -> int:
    return sum(not card.builds_on(under) for under, card in pairwise(column))
