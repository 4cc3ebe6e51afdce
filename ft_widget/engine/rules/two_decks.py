"""Checking piles that come from outside: they must make exactly two decks."""

import operator
from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import Any

from ...texts import join
from ..errors import InvalidNotation, InvalidPosition, quote
from .cards import DECK, KING, SUITS, Card, label
from .moves import COLUMNS, HOME
from .table import Heights, Pile, Table, Tableau, builds_on

_LONGEST = 16  # three dealt cards under a king, and the run down to its ace


def read_pile(cards: object, name: str) -> Pile:
    """Cards from a list, or from text with spaces between them."""
    if isinstance(cards, str):
        cards = cards.split()
    if not isinstance(cards, Iterable):
        raise InvalidPosition(f"{name} must be a list of cards, not {quote(cards)}")
    try:
        return tuple(Card(card) for card in cards)
    except InvalidNotation as error:
        raise InvalidPosition(f"{name}: {error}") from None


def read_tableau(tableau: object) -> Tableau:
    if isinstance(tableau, str) or not isinstance(tableau, Iterable):
        raise InvalidPosition(f"The tableau must be a list of 10 columns, not {quote(tableau)}")
    columns = tuple(read_pile(cards, f"Column {n}") for n, cards in enumerate(tableau, 1))
    if len(columns) != len(COLUMNS):
        raise InvalidPosition(f"The tableau must have 10 columns, not {len(columns)}")
    for name, column in zip(COLUMNS, columns, strict=True):
        # Play from a set position can build on its longest column, and that too must be read back.
        if not all(builds_on(card, under) for under, card in pairwise(column[_LONGEST - 1 :])):
            raise InvalidPosition(
                f"Column {name} has {len(column)} cards; past {_LONGEST}, they must build down"
            )
    return columns


def read_heights(foundations: object) -> Heights:
    """The eight heights from `{"C": (higher, lower), …}`. A suit left out has none home."""
    if not isinstance(foundations, Mapping):
        raise InvalidPosition(f"The foundations must map suits to ranks, not {quote(foundations)}")
    for suit in foundations:
        if suit not in tuple(SUITS):
            raise InvalidPosition(f"The foundations' suits are C, S, H and D, not {quote(suit)}")
    return tuple(rank for suit in SUITS for rank in _read_pair(foundations.get(suit, (0, 0)), suit))


def _read_pair(pair: Any, suit: str) -> list[int]:
    try:
        ranks = sorted((operator.index(rank) for rank in pair), reverse=True)
    except TypeError:
        ranks = []
    if len(ranks) != 2 or ranks[0] > KING or ranks[1] < 0:
        raise InvalidPosition(f"Foundation {suit} needs two ranks from 0 to 13, not {quote(pair)}")
    return ranks


def count_cards(table: Table, stock: Pile = ()) -> Counter[Card]:
    piles = (*table.tableau, table.waste, table.pile(HOME), stock)
    return Counter(card for pile in piles for card in pile)


def check_two_decks(table: Table, stock: Pile) -> None:
    counts = count_cards(table, stock)
    faults = [f"{label(card)} appears {counts[card]} times" for card in DECK if counts[card] > 2]
    if missing := [card for card in DECK for _ in range(2 - counts[card])]:
        more = f" and {len(missing) - 8} more" if len(missing) > 8 else ""
        faults.append(f"missing: {join(missing[:8], ', ')}{more}")
    if faults:
        raise InvalidPosition(f"A position holds every card twice; {'; '.join(faults)}")
