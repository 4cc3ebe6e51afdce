"""Cards, and the ways that people spell them."""

from __future__ import annotations

from functools import cached_property

from ..texts import Phrase, say
from .errors import InvalidNotation, quote

RANKS = "A23456789TJQK"
SUITS = "CSHD"
SIGNS = dict(zip(SUITS, "♣♠♥♦", strict=True))
ACE, KING = 1, 13

# Suit signs, filled or outlined, become letters; emoji selectors are dropped.
_LETTERS = str.maketrans("♣♠♥♦♧♤♡♢", SUITS * 2, "\ufe0e\ufe0f")


class Card(str):
    """A card, equal to its text and to its twin: `Card("10♥") == "TH"`."""

    _index: int  # place in a sorted deck
    _rank: int

    def __new__(cls, text: str) -> Card:
        card = find_card(text) if isinstance(text, str) else None
        if card is None:
            raise InvalidNotation(f"{quote(text)} is not a card; write one like AS, TH or 10♥")
        return card

    @property
    def rank(self) -> int:
        """From 1 for the ace to 13 for the king."""
        return self._rank

    @property
    def suit(self) -> str:
        """One of C, S, H and D."""
        return self[1]

    @property
    def _label(self) -> str:
        return self[0].replace("T", "10") + SIGNS[self.suit]

    @cached_property
    def _phrase(self) -> Phrase:
        rank = say(f"cards.{self[0]}") if self[0] in "AJQK" else self.rank
        return Phrase(self._label, say("cards.name", rank=rank, suit=say(f"cards.{self.suit}")).nb)

    def __reduce__(self) -> tuple[type[Card], tuple[str]]:
        return Card, (str(self),)


def _make(index: int) -> Card:
    suit, rank = divmod(index, KING)
    card = str.__new__(Card, RANKS[rank] + SUITS[suit])
    card._index, card._rank = index, rank + 1
    return card


DECK = tuple(_make(index) for index in range(52))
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
