"""A set position as one line of piles: `1: KS QS / 2: 5H / w: 3D / stock: AS 2S / f: KC 9C`."""

import re
from collections import Counter

from ..engine import (
    COLUMNS,
    DECK,
    HOME,
    PILE_NAMES,
    STOCK,
    SUITS,
    WASTE,
    Heights,
    InvalidPosition,
    Pile,
    Position,
    Table,
    card_of,
    check_two_decks,
    count_cards,
    plain,
    position_of,
    quote,
    read_pile,
    read_tableau,
)
from ..texts import say

_NAMES = {**PILE_NAMES, STOCK: STOCK, "foundations": HOME}
_LABEL = re.compile(r"(?<!\w)(\w++)\s*+:")
_CARD = re.compile(r"[^\s,;/|-]+")  # a dash may stand for an empty pile
_REST = ["rest"]  # the cards that are named nowhere else


def write_position(position: Position) -> str:
    tops = [
        card_of(rank, suit) for suit, pair in position.foundations.items() for rank in pair if rank
    ]
    piles = (*position.tableau, position.waste, position.stock, tops)
    named = zip((*COLUMNS, WASTE, STOCK, HOME), piles, strict=True)
    return " / ".join(f"{name}: {' '.join(cards)}" for name, cards in named if cards)


def read_position(text: str) -> Position:
    words = _split(plain(text))
    rest = next((name for name in (STOCK, HOME) if _means_rest(words.get(name, []))), None)
    piles = {name: read_pile(words[name], f"Pile {name}") for name in words if name != rest}
    tableau = read_tableau(piles.get(name, ()) for name in COLUMNS)
    waste, stock, heights = (
        piles.get(WASTE, ()),
        piles.get(STOCK, ()),
        _heights(piles.get(HOME, ())),
    )
    missing = Counter(DECK * 2) - count_cards(Table(tableau, waste, heights, 0), stock)
    if rest == STOCK:
        stock = tuple(missing.elements())
    elif rest == HOME:
        heights = tuple(
            next((rank for rank in range(13) if missing[card_of(rank + 1, suit)] < copies), 13)
            for suit in SUITS
            for copies in (1, 2)
        )
    table = Table(tableau, waste, heights, len(stock))
    check_two_decks(table, stock)
    return position_of(table, stock)


def _means_rest(words: list[str]) -> bool:
    return [word.lower() for word in words] == _REST


def _split(text: str) -> dict[str, list[str]]:
    before, *parts = _LABEL.split(text)
    if stray := _CARD.search(before):
        raise InvalidPosition(say("records.no_pile", word=quote(stray[0])))
    words: dict[str, list[str]] = {}
    for label, cards in zip(parts[::2], parts[1::2], strict=True):
        if (name := _NAMES.get(label.lower())) is None:
            raise InvalidPosition(say("records.no_pile", word=quote(label)))
        if name in words:
            raise InvalidPosition(say("records.pile_twice", word=quote(label)))
        words[name] = _CARD.findall(cards)
    return words


def _heights(tops: Pile) -> Heights:
    heights: list[int] = []
    for suit in SUITS:
        ranks = sorted((card.rank for card in tops if card.suit == suit), reverse=True)
        if len(ranks) > 2:
            raise InvalidPosition(say("records.tops"))
        heights += [*ranks, 0, 0][:2]
    return tuple(heights)
