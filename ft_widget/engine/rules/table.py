"""The cards that lie face up, and the rules for moving them."""

from __future__ import annotations

from collections.abc import Hashable
from typing import NamedTuple

from ...texts import Phrase, join, say
from ..errors import IllegalMove, InvalidNotation, quote
from .cards import DECK, KING, SUITS, Card, card_of
from .moves import BETWEEN, COLUMNS, DRAW, HOME, WASTE, Move

Pile = tuple[Card, ...]
Tableau = tuple[Pile, ...]
Heights = tuple[int, ...]  # the eight foundations, ♣♣♠♠♥♥♦♦, each suit's higher one first

_COLUMN_INDEX = {name: index for index, name in enumerate(COLUMNS)}
_FIRST_FOUNDATION = {suit: 2 * index for index, suit in enumerate(SUITS)}
_BUILT_ON = {card: card_of(card.rank + 1, card.suit) for card in DECK if card.rank < KING}


def builds_on(card: Card, under: Card) -> bool:
    """Columns build down in the same suit."""
    return _BUILT_ON.get(card) is under


def pile_name(pile: str) -> Phrase:
    return say("rules.waste") if pile == WASTE else say("rules.column", number=pile)


class Table(NamedTuple):
    """All that a player sees. It has no order of the stock, so whatever takes one is fair."""

    tableau: Tableau
    waste: Pile
    heights: Heights
    stock_count: int

    @property
    def foundations(self) -> dict[str, tuple[int, int]]:
        heights = self.heights
        return {suit: (heights[i], heights[i + 1]) for suit, i in _FIRST_FOUNDATION.items()}

    @property
    def home(self) -> int:
        return sum(self.heights)

    @property
    def spaces(self) -> list[str]:
        """The empty columns."""
        return [name for name, column in zip(COLUMNS, self.tableau, strict=True) if not column]

    @property
    def shape(self) -> tuple[Hashable, ...]:
        """What is the same in two tables of a game that differ only in the order of columns."""
        return self.stock_count, self.waste, *sorted(self.tableau)

    def pile(self, name: str) -> Pile:
        if name in COLUMNS:
            return self.tableau[_COLUMN_INDEX[name]]
        if name in (WASTE, "waste"):
            return self.waste
        if name == HOME:
            return tuple(
                card_of(rank + 1, SUITS[slot // 2])
                for slot, height in enumerate(self.heights)
                for rank in range(height)
            )
        raise InvalidNotation(
            f'{quote(name)} is no face-up pile; they are named by text: "1" to "10", "w" and "f"'
        )

    def top(self, name: str) -> Card | None:
        pile = self.pile(name)
        return pile[-1] if pile else None

    def legal_moves(self) -> list[Move]:
        moves = []
        columns = list(zip(COLUMNS, self.tableau, strict=True))
        for source, pile in (*columns, (WASTE, self.waste)):
            if pile:
                card = pile[-1]
                if self.foundation_for(card) is not None:
                    moves.append(BETWEEN[source, HOME])
                for target, column in columns:
                    if not column or builds_on(card, column[-1]):
                        moves.append(BETWEEN[source, target])
        if self.stock_count:
            moves.append(DRAW)
        return moves

    def foundation_for(self, card: Card) -> int | None:
        """Which of the eight foundations takes the card, if any does."""
        first, below = _FIRST_FOUNDATION[card[1]], card.rank - 1
        for slot in (first, first + 1):
            if self.heights[slot] == below:
                return slot
        return None

    def is_safe(self, card: Card) -> bool:
        """Have both foundations of the card's suit reached the rank below it?"""
        return self.heights[_FIRST_FOUNDATION[card[1]] + 1] == card.rank - 1

    def wanted(self, suits: str = SUITS) -> list[Card]:
        """The cards that the foundations take next, by suit, the lower first."""
        pairs = ((suit, sorted(set(self.foundations[suit]))) for suit in suits)
        return [card_of(height + 1, suit) for suit, two in pairs for height in two if height < KING]

    def after(self, move: Move) -> Table:
        """The table after any move but a draw."""
        source, target = move.source, move.target
        pile = self.pile(source)
        if not pile:
            raise IllegalMove(say("rules.empty_pile", pile=pile_name(source)))
        card = pile[-1]
        self.check(card, source, target)
        tableau, waste, heights = list(self.tableau), self.waste, self.heights
        if source == WASTE:
            waste = pile[:-1]
        else:
            tableau[_COLUMN_INDEX[source]] = pile[:-1]
        if target != HOME:
            tableau[_COLUMN_INDEX[target]] += (card,)
        elif (slot := self.foundation_for(card)) is not None:
            heights = (*heights[:slot], card.rank, *heights[slot + 1 :])
        return Table(tuple(tableau), waste, heights, self.stock_count)

    def after_drawing(self, card: Card) -> Table:
        return Table(self.tableau, (*self.waste, card), self.heights, self.stock_count - 1)

    def check_draw(self) -> None:
        if not self.stock_count:
            raise IllegalMove(say("rules.empty_stock"))

    def check(self, card: Card, source: str, target: str) -> None:
        """Raise IllegalMove, naming the cards and the rule, unless `target` takes the card."""
        if target == HOME:
            if self.foundation_for(card) is None:
                needed = card_of(card.rank - 1, card.suit)
                wanted = join(self.wanted(card.suit), say("rules.or"))
                raise IllegalMove(say("rules.home", card=card, needed=needed, wanted=wanted))
        elif target == source:
            raise IllegalMove(say("rules.same_column", card=card, pile=pile_name(target)))
        elif (top := self.top(target)) and not builds_on(card, top):
            pile = pile_name(target)
            if card.rank == KING:
                raise IllegalMove(say("rules.king", card=card, pile=pile, top=top))
            needed = card_of(card.rank + 1, card.suit)
            raise IllegalMove(say("rules.build", card=card, needed=needed, pile=pile, top=top))
