"""The cards that lie face up, and the rules for moving them."""

from __future__ import annotations

from collections.abc import Hashable
from itertools import pairwise
from typing import NamedTuple

from ...texts import Phrase, join, say
from ..errors import IllegalMove, InvalidNotation, quote
from .cards import DECK, KING, SUITS, Card, card_of
from .game_rules import FORTY_THIEVES, Rules, game_title
from .moves import COLUMNS, DRAW, HOME, PARTS, WASTE, Move, between

Pile = tuple[Card, ...]
Tableau = tuple[Pile, ...]
Heights = tuple[int, ...]  # the eight foundations, ♣♣♠♠♥♥♦♦, each suit's higher one first

_COLUMN_INDEX = {name: index for index, name in enumerate(COLUMNS)}
_FIRST_FOUNDATION = {suit: 2 * index for index, suit in enumerate(SUITS)}
_BUILT_ON = {card: card_of(card.rank + 1, card.suit) for card in DECK if card.rank < KING}


def builds_on(card: Card, under: Card) -> bool:
    """Columns build down in the same suit."""
    return _BUILT_ON.get(card) is under


def run_length(column: Pile) -> int:
    """How many cards at the top of a column are in sequence."""
    length = min(len(column), 1)
    while length < len(column) and builds_on(column[-length], column[-length - 1]):
        length += 1
    return length


def breaks(column: Pile) -> list[int]:
    """The places of the cards that lie under one which does not build on them."""
    return [at for at, (under, card) in enumerate(pairwise(column)) if not builds_on(card, under)]


def pile_name(pile: str) -> Phrase:
    return say("rules.waste") if pile == WASTE else say("rules.column", number=pile)


def no_column(name: str, rules: Rules) -> Phrase:
    return say("rules.no_column", number=name, game=game_title(rules), last=rules.columns)


class Table(NamedTuple):
    """All that a player sees. It has no order of the stock, so whatever takes one is fair."""

    tableau: Tableau
    waste: Pile
    heights: Heights
    stock_count: int
    rules: Rules = FORTY_THIEVES

    @property
    def columns(self) -> tuple[str, ...]:
        """Their names."""
        return COLUMNS[: len(self.tableau)]

    @property
    def sources(self) -> dict[str, Pile]:
        """The piles that cards can leave, by name: the columns, and then the waste."""
        return dict(zip((*self.columns, WASTE), (*self.tableau, self.waste), strict=True))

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
        return [name for name, column in zip(COLUMNS, self.tableau, strict=False) if not column]

    @property
    def shape(self) -> tuple[Hashable, ...]:
        """What is the same in two tables of a game that differ only in the order of columns."""
        return self.stock_count, self.waste, *sorted(self.tableau)

    def pile(self, name: str) -> Pile:
        if name in COLUMNS:
            if (index := _COLUMN_INDEX[name]) < len(self.tableau):
                return self.tableau[index]
            raise InvalidNotation(no_column(name, self.rules))
        if name in (WASTE, "waste"):
            return self.waste
        if name == HOME:
            return tuple(
                card_of(rank + 1, SUITS[slot // 2])
                for slot, height in enumerate(self.heights)
                for rank in range(height)
            )
        names = f'"1" to "{len(self.tableau)}", "w" and "f"'
        raise InvalidNotation(f"{quote(name)} is no face-up pile; they are named by text: {names}")

    def top(self, name: str) -> Card | None:
        pile = self.pile(name)
        return pile[-1] if pile else None

    def free(self, name: str) -> Pile:
        """The cards that can leave in one move: the top one, or its run where runs move."""
        pile = self.pile(name)
        return pile[-run_length(pile) if self.rules.runs and name != WASTE else -1 :]

    def legal_moves(self) -> list[Move]:
        moves, runs = [], self.rules.runs
        columns = list(zip(COLUMNS, self.tableau, strict=False))
        for source, pile in (*columns, (WASTE, self.waste)):
            if pile:
                card, taker = pile[-1], _BUILT_ON.get(pile[-1])
                if self.foundation_for(card) is not None:
                    moves.append(between(source, HOME))
                more = range(2, run_length(pile) + 1) if runs and source != WASTE else ()
                for target, column in columns:
                    if not column or column[-1] is taker:
                        moves.append(between(source, target))
                    if more:
                        fits = (n for n in more if not column or builds_on(pile[-n], column[-1]))
                        moves += (between(source, target, count) for count in fits)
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
        source, target, count = PARTS[move]
        pile = self.pile(source)
        if count > 1 or not pile:
            self.check_run(source, target, count, together=True)
        card = pile[-count]
        self.check(card, source, target)
        tableau, waste, heights = list(self.tableau), self.waste, self.heights
        if source == WASTE:
            waste = pile[:-1]
        else:
            tableau[_COLUMN_INDEX[source]] = pile[:-count]
        if target != HOME:
            tableau[_COLUMN_INDEX[target]] += pile[-count:]
        elif (slot := self.foundation_for(card)) is not None:
            heights = (*heights[:slot], card.rank, *heights[slot + 1 :])
        return Table(tuple(tableau), waste, heights, self.stock_count, self.rules)

    def after_drawing(self, card: Card) -> Table:
        waste = (*self.waste, card)
        return Table(self.tableau, waste, self.heights, self.stock_count - 1, self.rules)

    def check_draw(self) -> None:
        if not self.stock_count:
            raise IllegalMove(say("rules.empty_stock"))

    def check_run(self, source: str, target: str, count: int, *, together: bool) -> None:
        """Raise IllegalMove unless so many cards can leave: `together`, or one after another."""
        pile = self.pile(source)
        if not 1 <= count <= len(pile):
            why = "rules.too_few" if pile else "rules.empty_pile"
            raise IllegalMove(say(why, count=count, pile=pile_name(source)))
        cards, runs = pile[-count:], self.rules.runs
        may_go = source != WASTE and target != HOME and not breaks(cards) and (runs or not together)
        if count > 1 and not may_go:
            why = "rules.no_run" if runs else "rules.covered"
            raise IllegalMove(say(why, card=cards[0], top=cards[1]))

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
            why = say("rules.build", card=card, needed=needed, pile=pile, top=top)
            for count, head in enumerate(self.free(source)[::-1], 1):
                if self.rules.runs and builds_on(head, top):
                    move = between(source, target, count)
                    why = say("rules.but_takes", why=why, card=head, move=move)
            raise IllegalMove(why)
