"""Builds a table from its typed piles. An error names the card and the line that are wrong."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from ..engine import (
    COLUMNS,
    DECK,
    HOME,
    SIGNS,
    STOCK,
    SUITS,
    WASTE,
    Card,
    Heights,
    InvalidPosition,
    Pile,
    Rules,
    Table,
    card_of,
    check_column,
    check_two_decks,
    find_card,
    pile_name,
    quote,
)
from ..texts import LANGUAGES, Phrase, join, say, template

# An empty foundation is printed as its suit. PySolFC writes it as H-0, and one at the five as H-5.
_EMPTY_FOUNDATION = re.compile(f"[{SUITS}{''.join(SIGNS.values())}](?:-0)?")
_PYSOL_FOUNDATION = re.compile(f"(?<=^[{SUITS}])-")
_TOP = {template("picture.top", code) for code in LANGUAGES}  # as print marks the waste's top card


class TypedCard(NamedTuple):
    """A word in a pile, not yet checked. It may also be "rest", or the size of the stock."""

    text: str
    line: int = 0  # 0 in JSON and in a record's tag, where errors name no line


TypedPiles = dict[str, list[TypedCard]]  # by the name that a move has for the pile, such as "w"


def table_error(line: int, cause: Phrase) -> InvalidPosition:
    return InvalidPosition(say("records.at_line", line=line, cause=cause) if line else cause)


def order_error(line: int, words: str) -> InvalidPosition:
    return table_error(line, say("tables.order", word=quote(words)))


def build_table(typed: TypedPiles, rules: Rules) -> tuple[Table, Pile | None]:
    """The table and its stock. The stock is None if it has cards whose order was not typed."""
    single = {name: pile[0] for name, pile in typed.items() if len(pile) == 1}
    rest = next(
        (n for n in (STOCK, HOME) if n in single and single[n].text.lower() == "rest"), None
    )
    count = single[STOCK] if STOCK in single and single[STOCK].text.isdecimal() else None
    unlisted = (rest, STOCK if count else None)
    piles = _read_cards({name: pile for name, pile in typed.items() if name not in unlisted})
    tableau = tuple(piles[name] for name in COLUMNS[: rules.columns])
    for name, column in zip(COLUMNS, tableau, strict=False):
        try:
            check_column(column, name, rules)
        except InvalidPosition as error:
            raise table_error(typed[name][-1].line, *error.args) from None
    waste, heights, stock = piles[WASTE], _heights(piles[HOME]), piles[STOCK]
    missing = Counter(DECK * 2) - Table(tableau, waste, heights, 0).count_cards() - Counter(stock)
    if rest == HOME:
        heights = _rest_at_home(missing)
    elif not stock:
        stock = tuple(missing.elements())
    table = Table(tableau, waste, heights, len(stock), rules)
    try:
        check_two_decks(table, stock)
    except InvalidPosition as error:
        if not (piles[STOCK] and (line := typed[STOCK][0].line)) or rest:
            raise
        raise table_error(line, say("tables.whole_stock", cause=error)) from None
    if count and count.text.lstrip("0") != str(len(stock)).lstrip("0"):
        raise table_error(count.line, say("tables.count", word=quote(count.text), count=len(stock)))
    is_known = piles[STOCK] or rest == STOCK or not stock
    return table, stock if is_known else None


def piles_of(table: Table, stock: Pile | None) -> dict[str, Sequence[str]]:
    """The reverse of `build_table`: each pile's cards, but of the foundations only the top ones."""
    piles: dict[str, Sequence[str]] = dict(table.sources)
    if stock is not None:
        piles[STOCK] = stock
    tops = ((rank, suit) for suit, pair in table.foundations.items() for rank in pair)
    piles[HOME] = [card_of(rank, suit) for rank, suit in tops if rank]
    return piles


def _read_cards(typed: TypedPiles) -> defaultdict[str, Pile]:
    piles = defaultdict[str, Pile](tuple)
    seen = defaultdict[Card, list[str]](list)  # the piles that each card has been found in
    # The foundations go first, so that a third copy of a card is reported where it was typed.
    for name in sorted(typed, key=lambda name: name != HOME):
        for at, word in enumerate(typed[name]):
            if word.text.lower() in _TOP:
                if name != HOME and at != (1 if name == STOCK else len(typed[name]) - 1):
                    raise order_error(word.line, word.text)
                continue
            if name == HOME and _EMPTY_FOUNDATION.fullmatch(word.text):
                continue
            text = _PYSOL_FOUNDATION.sub("", word.text) if name == HOME else word.text
            if (card := find_card(text)) is None:
                cause = say("tables.no_card", word=quote(word.text), pile=pile_name(name))
                raise table_error(word.line, cause)
            if name == HOME and sum(top.suit == card.suit for top in piles[HOME]) == 2:
                raise table_error(word.line, say("records.tops"))
            if len(seen[card]) == 2:
                others = join(map(pile_name, dict.fromkeys(seen[card])), say("tables.and"))
                cause = say("tables.third", card=card, pile=pile_name(name), others=others)
                raise table_error(word.line, cause)
            piles[name] += (card,)
            for rank in range(1 if name == HOME else card.rank, card.rank + 1):
                seen[card_of(rank, card.suit)].append(name)
    return piles


def _heights(tops: Pile) -> Heights:
    ranks = ([card.rank for card in tops if card.suit == suit] for suit in SUITS)
    return tuple(rank for pair in ranks for rank in sorted([*pair, 0, 0], reverse=True)[:2])


def _rest_at_home(missing: Counter[Card]) -> Heights:
    """The heights of the foundations, when they are built from the missing cards."""
    return tuple(
        next((rank for rank in range(13) if missing[card_of(rank + 1, suit)] < copies), 13)
        for suit in SUITS
        for copies in (1, 2)
    )
