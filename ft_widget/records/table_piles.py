"""Builds a table from its typed piles. An error names the card and the line that are wrong."""

from collections import Counter, defaultdict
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
    check_two_decks,
    find_card,
    no_column,
    pile_name,
    quote,
    read_tableau,
)
from ..texts import Phrase, join, say


class TypedCard(NamedTuple):
    """A word in a pile, not yet checked. It may also be "rest", or the size of the stock."""

    text: str
    line: int = 0  # 0 in JSON and in a record's tag, where errors name no line


TypedPiles = dict[str, list[TypedCard]]  # by the name that a move has for the pile, such as "w"


def table_error(line: int, cause: Phrase) -> InvalidPosition:
    return InvalidPosition(say("records.at_line", line=line, cause=cause) if line else cause)


def build_table(typed: TypedPiles, rules: Rules) -> tuple[Table, Pile | None]:
    """The table and its stock. The stock is None if it has cards whose order was not typed."""
    single = {name: pile[0] for name, pile in typed.items() if len(pile) == 1}
    rest = next(
        (n for n in (STOCK, HOME) if n in single and single[n].text.lower() == "rest"), None
    )
    count = single[STOCK] if STOCK in single and single[STOCK].text.isdecimal() else None
    unlisted = (rest, STOCK if count else None)
    piles = _read_cards({name: pile for name, pile in typed.items() if name not in unlisted})
    if beyond := [name for name in COLUMNS[rules.columns :] if name in typed]:
        line = min((word.line for word in typed[beyond[0]]), default=0)
        raise table_error(line, say("tables.other_rules", cause=no_column(beyond[0], rules)))
    tableau = read_tableau((piles[name] for name in COLUMNS[: rules.columns]), rules)
    waste, heights, stock = piles[WASTE], _heights(piles[HOME]), piles[STOCK]
    missing = Counter(DECK * 2) - Table(tableau, waste, heights, 0).count_cards() - Counter(stock)
    if rest == HOME:
        heights = _rest_at_home(missing)
    elif not stock:
        stock = tuple(missing.elements())
    table = Table(tableau, waste, heights, len(stock), rules)
    check_two_decks(table, stock)
    if count and count.text.lstrip("0") != str(len(stock)).lstrip("0"):
        raise table_error(count.line, say("tables.count", word=quote(count.text), count=len(stock)))
    is_known = piles[STOCK] or rest == STOCK or not stock
    return table, stock if is_known else None


def _read_cards(typed: TypedPiles) -> defaultdict[str, Pile]:
    piles = defaultdict[str, Pile](tuple)
    seen = defaultdict[Card, list[str]](list)  # the piles that each card has been found in
    # The foundations go first, so that a third copy of a card is reported where it was typed.
    for name in sorted(typed, key=lambda name: name != HOME):
        for word in typed[name]:
            if name == HOME and word.text in SIGNS.values():
                continue  # an empty foundation, as it is printed
            if (card := find_card(word.text.removesuffix("."))) is None:
                cause = say("tables.no_card", word=quote(word.text), pile=_pile_phrase(name))
                raise table_error(word.line, cause)
            if name == HOME and sum(top.suit == card.suit for top in piles[HOME]) == 2:
                raise table_error(word.line, say("records.tops"))
            if len(seen[card]) == 2:
                others = join(map(_pile_phrase, dict.fromkeys(seen[card])), say("tables.and"))
                cause = say("tables.third", card=card, pile=_pile_phrase(name), others=others)
                raise table_error(word.line, cause)
            piles[name] += (card,)
            for rank in range(1 if name == HOME else card.rank, card.rank + 1):
                seen[card_of(rank, card.suit)].append(name)
    return piles


def _pile_phrase(pile: str) -> Phrase:
    return say(f"tables.{pile}") if pile in (STOCK, HOME) else pile_name(pile)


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
