"""Cards, and the ways that people spell them."""

from __future__ import annotations

from functools import cache

from ...texts import say, translate
from ..errors import InvalidNotation, quote

RANKS = "A23456789TJQK"
SUITS = "CSHD"
SIGNS = dict(zip(SUITS, "♣♠♥♦", strict=True))
ACE, KING = 1, 13

# Suit signs, filled or outlined, become letters; emoji selectors are dropped.
_LETTERS = str.maketrans("♣♠♥♦♧♤♡♢", SUITS * 2, "\ufe0e\ufe0f")


class Card(str):
    """A card, equal to its text and to its twin: `Card("10♥") == "TH"`."""

    def __new__(cls, text: str) -> Card:
        card = find_card(text) if isinstance(text, str) else None
        if card is None:
            raise InvalidNotation(f"{quote(text)} is not a card; write one like AS, TH or 10♥")
        return card

    @property
    def rank(self) -> int:
        """From 1 for the ace to 13 for the king."""
        return _RANK_OF[self]

    @property
    def suit(self) -> str:
        """One of C, S, H and D."""
        return self[1]

    def __reduce__(self) -> tuple[type[Card], tuple[str]]:
        return Card, (str(self),)


DECK = tuple(str.__new__(Card, rank + suit) for suit in SUITS for rank in RANKS)
PLACE_IN_DECK = {card: place for place, card in enumerate(DECK)}
_RANK_OF = {card: RANKS.index(card[0]) + 1 for card in DECK}
_SPELLINGS = {
    spelling.replace("T", ten): card
    for card in DECK
    for spelling in (card, card[::-1])
    for ten in ("T", "10")
}


def find_card(text: str) -> Card | None:
    """The card that `text` spells, rank or suit first, if it spells one."""
    return _SPELLINGS.get(text) or _SPELLINGS.get(text.strip().upper().translate(_LETTERS))


def card_of(rank: int, suit: str) -> Card:
    return DECK[SUITS.index(suit) * KING + rank - 1]


def label(card: Card) -> str:
    """A card as people see it, such as "10♥"."""
    return card[0].replace("T", "10") + SIGNS[card.suit]


@translate.register
@cache
def _in_a_sentence(card: Card, language: str) -> str:
    rank = say(f"cards.{card[0]}") if card[0] in "AJQK" else card.rank
    name = say("language.card", label=label(card), rank=rank, suit=say(f"cards.{card.suit}"))
    return translate(name, language)
