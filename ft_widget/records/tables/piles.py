"""From the words of each pile to a table, with the card and the line of whatever is wrong."""

from collections import Counter, defaultdict
from typing import NamedTuple

from ...engine import (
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
from ...texts import Phrase, join, say


class Word(NamedTuple):
    text: str
    line: int = 0  # where the text has no lines to speak of


Words = dict[str, list[Word]]  # by the pile's name in a move


def misread(line: int, cause: Phrase) -> InvalidPosition:
    return InvalidPosition(say("records.at_line", line=line, cause=cause) if line else cause)


def lay_out(words: Words, rules: Rules) -> tuple[Table, Pile | None]:
    """The table, and its stock if that is spelt out, or empty. Else it has all that is missing."""
    only = {name: pile[0] for name, pile in words.items() if len(pile) == 1}
    rest = next((n for n in (STOCK, HOME) if n in only and only[n].text.lower() == "rest"), None)
    count = only[STOCK] if STOCK in only and only[STOCK].text.isdecimal() else None
    piles = _cards({n: it for n, it in words.items() if n != rest and (n != STOCK or not count)})
    if beyond := [name for name in COLUMNS[rules.columns :] if name in words]:
        line = min((word.line for word in words[beyond[0]]), default=0)
        raise misread(line, say("tables.other_rules", cause=no_column(beyond[0], rules)))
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
        raise misread(count.line, say("tables.count", word=quote(count.text), count=len(stock)))
    is_known = piles[STOCK] or rest == STOCK or not stock
    return table, stock if is_known else None


def _cards(words: Words) -> defaultdict[str, Pile]:
    piles = defaultdict[str, Pile](tuple)
    seen = defaultdict[Card, list[str]](list)
    for name in sorted(words, key=lambda name: name != HOME):  # one top card stands for many
        for word in words[name]:
            if name == HOME and word.text in SIGNS.values():
                continue  # an empty foundation, as it is printed
            if (card := find_card(word.text.removesuffix("."))) is None:
                cause = say("tables.no_card", word=quote(word.text), pile=_named(name))
                raise misread(word.line, cause)
            if name == HOME and sum(top.suit == card.suit for top in piles[HOME]) == 2:
                raise misread(word.line, say("records.tops"))
            if len(seen[card]) == 2:
                others = join(map(_named, dict.fromkeys(seen[card])), say("tables.and"))
                cause = say("tables.third", card=card, pile=_named(name), others=others)
                raise misread(word.line, cause)
            piles[name] += (card,)
            for rank in range(1 if name == HOME else card.rank, card.rank + 1):
                seen[card_of(rank, card.suit)].append(name)
    return piles


def _named(pile: str) -> Phrase:
    return say(f"tables.{pile}") if pile in (STOCK, HOME) else pile_name(pile)


def _heights(tops: Pile) -> Heights:
    ranks = ([card.rank for card in tops if card.suit == suit] for suit in SUITS)
    return tuple(rank for pair in ranks for rank in sorted([*pair, 0, 0], reverse=True)[:2])


def _rest_at_home(missing: Counter[Card]) -> Heights:
    return tuple(
        next((rank for rank in range(13) if missing[card_of(rank + 1, suit)] < copies), 13)
        for suit in SUITS
        for copies in (1, 2)
    )
