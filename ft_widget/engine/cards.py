"""Cards, and their order in a pile."""

from __future__ import annotations

from functools import cache
from itertools import pairwise

from ..texts import say, translate
from .errors import InvalidNotation, quote
from .spelling import RANKS, SIGNS, SUITS, short_name

ACE, KING = 1, 13


class Card(str):
    """A card, equal to its text and to its twin: `Card("10♥") == "TH"`."""

    def __new__(cls, text: str) -> Card:
        card = find_card(text) if isinstance(text, str) else None
        if card is None:
            raise InvalidNotation(say("tables.not_a_card", word=quote(text)))
        return card

    @property
    def rank(self) -> int:
        """From 1 for the ace to 13 for the king."""
        return _RANK_OF[self]

    @property
    def suit(self) -> str:
        """One of C, S, H and D."""
        return self[1]

    @property
    def label(self) -> str:
        """The card as people see it, such as "10♥"."""
        return self[0].replace("T", "10") + SIGNS[self.suit]

    def builds_on(self, under: Card) -> bool:
        """Columns build down in the same suit."""
        return NEXT_HIGHER.get(self) is under

    def __reduce__(self) -> tuple[type[Card], tuple[str]]:
        return Card, (str(self),)


DECK = tuple(str.__new__(Card, rank + suit) for suit in SUITS for rank in RANKS)
PLACE_IN_DECK = {card: place for place, card in enumerate(DECK)}
_RANK_OF = {card: RANKS.index(card[0]) + 1 for card in DECK}
_BY_NAME: dict[str, Card] = {card: card for card in DECK}
NEXT_HIGHER = {card: above for card, above in pairwise(DECK) if card.rank < KING}
NEXT_LOWER = {above: card for card, above in NEXT_HIGHER.items()}

Pile = tuple[Card, ...]  # with its top card last


def find_card(text: str) -> Card | None:
    """The card that `text` spells, in any language, if it spells one."""
    return _BY_NAME.get(text) or _BY_NAME.get(short_name(text))


def card_of(rank: int, suit: str) -> Card:
    return DECK[SUITS.index(suit) * KING + rank - 1]


def run_length(column: Pile) -> int:
    """How many cards at the top of a column are in sequence."""
    length = min(len(column), 1)
    while length < len(column) and column[-length].builds_on(column[-length - 1]):
        length += 1
    return length


def breaks(column: Pile) -> list[int]:
    """The places of the cards that lie under one which does not build on them."""
    return [at for at, (under, card) in enumerate(pairwise(column)) if not card.builds_on(under)]


@translate.register
@cache
def _in_a_sentence(card: Card, language: str) -> str:
    rank = say(f"cards.{card[0]}") if card[0] in "AJQK" else card.rank
    name = say("language.card", label=card.label, rank=rank, suit=say(f"cards.{card.suit}"))
    return translate(name, language)
