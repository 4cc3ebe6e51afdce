"""The cards that lie face up, and the rules for moving them."""

from __future__ import annotations

from ..texts import Phrase, join, say
from .cards import KING, SUITS, Card, card_of
from .errors import IllegalMove, InvalidNotation, quote
from .moves import BETWEEN, COLUMNS, DRAW, HOME, WASTE, Move

Pile = tuple[Card, ...]
Tableau = tuple[Pile, ...]
Heights = tuple[int, ...]  # the eight foundations, ♣♣♠♠♥♥♦♦, each suit's higher one first
Piles = tuple[Tableau, Pile, Heights]

_COLUMN_INDEX = {name: index for index, name in enumerate(COLUMNS)}


def builds_on(card: Card, under: Card) -> bool:
    """Columns build down in the same suit."""
    return card._index + 1 == under._index and card._rank != KING


def pile_name(pile: str) -> Phrase:
    return say("rules.waste") if pile == WASTE else say("rules.column", number=pile)


class Table:
    """What Position and View have in common: all but the order of the stock."""

    __slots__ = ("_heights", "_stock_count", "_tableau", "_waste")

    def __init__(self, piles: Piles, stock_count: int) -> None:
        self._tableau, self._waste, self._heights = piles
        self._stock_count = stock_count

    @property
    def tableau(self) -> Tableau:
        """The ten columns, from index 0, each with its top card last."""
        return self._tableau

    @property
    def waste(self) -> Pile:
        """The waste, with its top card last."""
        return self._waste

    @property
    def foundations(self) -> dict[str, tuple[int, int]]:
        """The ranks that each suit's two foundations have reached, the higher first."""
        heights = self._heights
        return {suit: (heights[2 * i], heights[2 * i + 1]) for i, suit in enumerate(SUITS)}

    @property
    def home(self) -> int:
        """How many cards are on the foundations."""
        return sum(self._heights)

    @property
    def stock_count(self) -> int:
        """How many cards are left to draw."""
        return self._stock_count

    def pile(self, name: str) -> Pile:
        """The cards of column "1" to "10" or the waste "w", or for "f" all that are home."""
        if name in COLUMNS:
            return self._tableau[_COLUMN_INDEX[name]]
        if name in (WASTE, "waste"):
            return self._waste
        if name == HOME:
            return tuple(
                card_of(rank + 1, SUITS[slot // 2])
                for slot, height in enumerate(self._heights)
                for rank in range(height)
            )
        raise InvalidNotation(
            f'{quote(name)} is no face-up pile; they are named by text: "1" to "10", "w" and "f"'
        )

    def top(self, name: str) -> Card | None:
        """The top card of a pile, or None if it is empty."""
        pile = self.pile(name)
        return pile[-1] if pile else None

    def legal_moves(self) -> list[Move]:
        """Every legal move: by source, each with "f" first, and "draw" last."""
        moves = []
        columns = list(zip(COLUMNS, self._tableau, strict=True))
        for source, pile in (*columns, (WASTE, self._waste)):
            if pile:
                card = pile[-1]
                if self._foundation_for(card) is not None:
                    moves.append(BETWEEN[source, HOME])
                for target, column in columns:
                    if not column or builds_on(card, column[-1]):
                        moves.append(BETWEEN[source, target])
        if self._stock_count:
            moves.append(DRAW)
        return moves

    @property
    def _piles(self) -> Piles:
        return self._tableau, self._waste, self._heights

    def _foundation_for(self, card: Card) -> int | None:
        """Which of the eight foundations takes the card, if any does."""
        first = card._index // KING * 2
        for slot in (first, first + 1):
            if self._heights[slot] == card._rank - 1:
                return slot
        return None

    def _is_safe(self, card: Card) -> bool:
        """Have both foundations of the card's suit reached the rank below it?"""
        return self._heights[card._index // KING * 2 + 1] == card._rank - 1

    def _wanted(self, suit: str) -> list[Card]:
        """The cards that a suit's foundations take next, the lower first."""
        heights = sorted(set(self.foundations[suit]))
        return [card_of(height + 1, suit) for height in heights if height < KING]

    def _piles_after(self, move: Move) -> Piles:
        """The face-up piles after any move but a draw."""
        source, target = move._source, move._target
        pile = self.pile(source)
        if not pile:
            raise IllegalMove(say("rules.empty_pile", pile=pile_name(source)))
        card = pile[-1]
        self._check(card, source, target)
        tableau, waste, heights = list(self._tableau), self._waste, self._heights
        if source == WASTE:
            waste = pile[:-1]
        else:
            tableau[_COLUMN_INDEX[source]] = pile[:-1]
        if target != HOME:
            tableau[_COLUMN_INDEX[target]] += (card,)
        elif (slot := self._foundation_for(card)) is not None:
            heights = (*heights[:slot], card._rank, *heights[slot + 1 :])
        return tuple(tableau), waste, heights

    def _check(self, card: Card, source: str, target: str) -> None:
        """Raise IllegalMove, naming the cards and the rule, unless `target` takes the card."""
        if target == HOME:
            if self._foundation_for(card) is None:
                needed = card_of(card.rank - 1, card.suit)
                wanted = join(self._wanted(card.suit), say("rules.or"))
                raise IllegalMove(say("rules.home", card=card, needed=needed, wanted=wanted))
        elif target == source:
            raise IllegalMove(say("rules.same_column", card=card, pile=pile_name(target)))
        elif (top := self.top(target)) and not builds_on(card, top):
            pile = pile_name(target)
            if card.rank == KING:
                raise IllegalMove(say("rules.king", card=card, pile=pile, top=top))
            needed = card_of(card.rank + 1, card.suit)
            raise IllegalMove(say("rules.build", card=card, needed=needed, pile=pile, top=top))

    def _picture(self, caption: str = "") -> dict[str, str]:
        """The table as SVG and as text, by MIME type."""
        from .. import picture

        return {
            "image/svg+xml": picture.svg(self, caption),
            "text/plain": picture.text(self, caption),
        }

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        return self._picture()

    def __str__(self) -> str:
        return self._picture()["text/plain"]

    def __repr__(self) -> str:
        counts = f"{self.home} home, {len(self._waste)} in the waste, {self._stock_count} to draw"
        return f"<{type(self).__name__}: {counts}>"
