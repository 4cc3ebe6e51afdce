"""Checking piles that come from outside: they must make exactly two decks."""

import operator
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from ...texts import join
from ..errors import InvalidNotation, InvalidPosition, quote
from .cards import DECK, KING, SUITS, Card, label
from .game_rules import Rules
from .moves import HOME
from .table import Heights, Pile, Table, Tableau, breaks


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


def read_tableau(tableau: object, rules: Rules) -> Tableau:
    count = rules.columns
    if isinstance(tableau, str) or not isinstance(tableau, Iterable):
        raise InvalidPosition(
            f"The tableau must be a list of {count} columns, not {quote(tableau)}"
        )
    columns = tuple(read_pile(cards, f"Column {n}") for n, cards in enumerate(tableau, 1))
    if len(columns) != count:
        other = "; for another game, give its rules"
        raise InvalidPosition(f"The tableau must have {count} columns, not {len(columns)}{other}")
    # The dealt cards under a king, and its run. Any table of Forty Thieves fits a shallower game.
    longest = max(rules.depth, 4) - 1 + KING
    for name, column in enumerate(columns, 1):
        # Play from a set position can build on its longest column, and that too must be read back.
        if breaks(column[longest - 1 :]):
            raise InvalidPosition(
                f"Column {name} has {len(column)} cards; past {longest}, they must build down"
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
