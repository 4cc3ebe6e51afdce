"""The cards that lie face up, and the rules for moving them."""

from __future__ import annotations

import heapq
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from typing import Self

from ..texts import join, say
from .cards import KING, NEXT_HIGHER, Card, Pile, breaks, card_of, find_card, run_length
from .errors import AmbiguousMove, GameError, IllegalMove, InvalidNotation, errors_in, quote
from .moves import (
    COLUMNS,
    DRAW,
    HOME,
    MOVES_BY_TEXT,
    NOTE,
    PARTS,
    PILE_NAMES,
    WASTE,
    Line,
    Move,
    Moves,
    between,
    find_move,
    no_column,
    pile_name,
    split_moves,
)
from .rules import FORTY_THIEVES, Rules
from .spelling import SUITS

Tableau = tuple[Pile, ...]
Heights = tuple[int, ...]  # the eight foundations, ♣♣♠♠♥♥♦♦, each suit's higher one first

_COLUMN_INDEX = {name: index for index, name in enumerate(COLUMNS)}
_FIRST_FOUNDATION = {suit: 2 * index for index, suit in enumerate(SUITS)}
# A real game is proved stuck within a few hundred tables. Past the limit, play goes on.
_STUCK_LIMIT = 20_000


class Table:
    """All that lies face up. It is immutable, and the base of both Position and View.

    The constructor checks nothing: it is for piles that are known to be sound.
    """

    __slots__ = ("_heights", "_rules", "_status", "_stock_count", "_tableau", "_waste")

    def __init__(
        self,
        tableau: Tableau,
        waste: Pile,
        heights: Heights,
        stock_count: int,
        rules: Rules = FORTY_THIEVES,
    ) -> None:
        self._tableau, self._waste, self._heights = tableau, waste, heights
        self._stock_count, self._rules, self._status = stock_count, rules, ""

    # Where the cards lie

    @property
    def rules(self) -> Rules:
        """The rules of the game that it belongs to."""
        return self._rules

    @property
    def tableau(self) -> Tableau:
        """The columns, from index 0, each with its top card last."""
        return self._tableau

    @property
    def waste(self) -> Pile:
        """The waste, with its top card last."""
        return self._waste

    @property
    def stock_count(self) -> int:
        """How many cards are left to draw."""
        return self._stock_count

    @property
    def heights(self) -> Heights:
        """The ranks that the eight foundations have reached, in the board's order."""
        return self._heights

    @property
    def foundations(self) -> dict[str, tuple[int, int]]:
        """The ranks that each suit's two foundations have reached, the higher first."""
        heights = self._heights
        return {suit: (heights[i], heights[i + 1]) for suit, i in _FIRST_FOUNDATION.items()}

    @property
    def home(self) -> int:
        """How many cards are on the foundations."""
        return sum(self._heights)

    @property
    def column_names(self) -> tuple[str, ...]:
        return COLUMNS[: len(self._tableau)]

    @property
    def sources(self) -> dict[str, Pile]:
        """The piles that cards can leave, by name: the columns, and then the waste."""
        return dict(zip((*self.column_names, WASTE), (*self._tableau, self._waste), strict=True))

    @property
    def spaces(self) -> list[str]:
        """The names of the empty columns."""
        return [name for name, column in zip(COLUMNS, self._tableau, strict=False) if not column]

    @property
    def shape(self) -> tuple[Hashable, ...]:
        """A key that two tables of a game share if they differ only in the order of columns."""
        return self._stock_count, self._waste, *sorted(self._tableau)

    def pile(self, name: str) -> Pile:
        """The cards of a column such as "1" or the waste "w", or for "f" all that are home."""
        if isinstance(name, str) and (index := _COLUMN_INDEX.get(name)) is not None:
            if index < len(self._tableau):
                return self._tableau[index]
            raise InvalidNotation(no_column(name, self._rules))
        if name in (WASTE, "waste"):
            return self._waste
        if name == HOME:
            return tuple(
                card_of(rank + 1, SUITS[slot // 2])
                for slot, height in enumerate(self._heights)
                for rank in range(height)
            )
        names = f'"1" to "{len(self._tableau)}", "w" and "f"'
        raise InvalidNotation(f"{quote(name)} is no face-up pile; they are named by text: {names}")

    def top(self, name: str) -> Card | None:
        """The top card of a pile, or None if it is empty."""
        pile = self.pile(name)
        return pile[-1] if pile else None

    def count_cards(self) -> Counter[Card]:
        """How many copies of each card lie face up, those at home included."""
        piles = (*self._tableau, self._waste, self.pile(HOME))
        return Counter(card for pile in piles for card in pile)

    # What the rules allow

    @property
    def status(self) -> str:
        """One of "playing", "won", "lost" and "stuck"."""
        self._status = self._status or _status_of(self)
        return self._status

    def movable(self, name: str) -> Pile:
        """The cards that can leave in one move: the top one, or its run where runs move."""
        pile = self.pile(name)
        return pile[-run_length(pile) if self._rules.runs and name != WASTE else -1 :]

    def legal_moves(self) -> list[Move]:
        """Every legal move: by source, each with "f" first, and "draw" last."""
        moves, runs = [], self._rules.runs
        columns = list(zip(COLUMNS, self._tableau, strict=False))
        for source, pile in (*columns, (WASTE, self._waste)):
            if pile:
                card, taker = pile[-1], NEXT_HIGHER.get(pile[-1])
                if self.foundation_for(card) is not None:
                    moves.append(between(source, HOME))
                more = range(2, run_length(pile) + 1) if runs and source != WASTE else ()
                for target, column in columns:
                    if not column or column[-1] is taker:
                        moves.append(between(source, target))
                    if more:
                        fits = (n for n in more if not column or pile[-n].builds_on(column[-1]))
                        moves += (between(source, target, count) for count in fits)
        if self._stock_count:
            moves.append(DRAW)
        return moves

    def foundation_for(self, card: Card) -> int | None:
        """Which of the eight foundations takes the card, if any does."""
        first, below = _FIRST_FOUNDATION[card[1]], card.rank - 1
        for slot in (first, first + 1):
            if self._heights[slot] == below:
                return slot
        return None

    def is_safe(self, card: Card) -> bool:
        """Have both foundations of the card's suit reached the rank below it?"""
        return self._heights[_FIRST_FOUNDATION[card[1]] + 1] == card.rank - 1

    def wanted(self, suits: str = SUITS) -> list[Card]:
        """The cards that the foundations take next, by suit, the lower first."""
        pairs = ((suit, sorted(set(self.foundations[suit]))) for suit in suits)
        return [card_of(height + 1, suit) for suit, two in pairs for height in two if height < KING]

    def _check_draw(self) -> None:
        if not self._stock_count:
            raise IllegalMove(say("rules.empty_stock"))

    def check_run(self, source: str, target: str, count: int, *, together: bool) -> None:
        """Raise IllegalMove unless so many cards can leave: `together`, or one after another."""
        pile = self.pile(source)
        if not 1 <= count <= len(pile):
            why = "rules.too_few" if pile else "rules.empty_pile"
            raise IllegalMove(say(why, count=count, pile=pile_name(source)))
        cards, runs = pile[-count:], self._rules.runs
        may_go = source != WASTE and target != HOME and not breaks(cards) and (runs or not together)
        if count > 1 and not may_go:
            why = "rules.no_run" if runs else "rules.covered"
            raise IllegalMove(say(why, card=cards[0], top=cards[1]))

    def check_target(self, card: Card, source: str, target: str) -> None:
        """Raise IllegalMove, naming the cards and the rule, unless `target` takes the card."""
        if target == HOME:
            if self.foundation_for(card) is None:
                needed = card_of(card.rank - 1, card.suit)
                wanted = join(self.wanted(card.suit), say("rules.or"))
                raise IllegalMove(say("rules.home", card=card, needed=needed, wanted=wanted))
        elif target == source:
            raise IllegalMove(say("rules.same_column", card=card, pile=pile_name(target)))
        elif (top := self.top(target)) and not card.builds_on(top):
            pile = pile_name(target)
            if card.rank == KING:
                raise IllegalMove(say("rules.king", card=card, pile=pile, top=top))
            needed = card_of(card.rank + 1, card.suit)
            why = say("rules.build", card=card, needed=needed, pile=pile, top=top)
            for count, head in enumerate(self.movable(source)[::-1], 1):
                if self._rules.runs and head.builds_on(top):
                    move = between(source, target, count)
                    why = say("rules.but_takes", why=why, card=head, move=move)
            raise IllegalMove(why)

    # Reading and playing moves

    def read_move(self, word: str) -> Move:
        """The Move that a word means on this table. A word that names cards must be legal too."""
        if move := MOVES_BY_TEXT.get(word) or find_move(word):
            return move
        ends = [PILE_NAMES.get(end) or find_card(end) for end in word.lower().split("-")]
        if len(ends) != 2 or ends[0] is None or ends[1] is None:
            raise InvalidNotation(say("records.no_move", word=quote(word)))
        if ends[0] == HOME:
            raise IllegalMove(say("rules.from_home"))
        if ends[1] == WASTE:
            raise IllegalMove(say("rules.to_waste"))
        sources, targets = _sources(ends[0], self), _targets(ends[1], self)
        meant = [between(source, target, count) for source, count in sources for target in targets]
        legal = [move for move in self.legal_moves() if move in meant]
        if len(legal) > 1:
            raise AmbiguousMove(
                say("rules.ambiguous", word=word, moves=join(legal, say("rules.or")))
            )
        if not legal:
            self.after(meant[0])  # raises, with the reason
        return legal[0]

    def read_turn(self, words: Iterable[str]) -> Line:
        """Legal moves, up to and including the first draw. What lies past it cannot be planned."""
        table, line = self, []
        for word in words:
            line.append(move := table.read_move(word))
            if move is DRAW:
                self._check_draw()
                break
            table = table.after(move)
        return tuple(line)

    def after(self, moves: Moves, *, language: str = "en") -> Self:
        """What one move or several lead to.

        Only a Position knows its stock. Elsewhere a draw names the card that came up: "draw QH".
        An error is given in `language`, and names its line and move if the text has several lines.
        """
        if language != "en":
            with errors_in(language):
                return self.after(moves)
        if isinstance(moves, str):
            if move := MOVES_BY_TEXT.get(moves):  # by far the most usual
                return self._after_draw(iter(())) if move is DRAW else self._after_move(move)
            if "\n" in (moves := NOTE.sub("", moves)):
                return self._after_lines(moves.split("\n"))
        table, words = self, iter(split_moves(moves))
        for word in words:
            table = table._after_word(word, words)
        return table

    def _after_lines(self, lines: list[str]) -> Self:
        table, played = self, Counter[int]()
        words = ((line, word) for line, text in enumerate(lines, 1) for word in split_moves(text))
        for line, word in words:
            played[line] += 1
            try:
                table = table._after_word(word, (later for _, later in words))
            except GameError as error:
                place = {"line": line, "number": played[line], "word": quote(word)}
                raise type(error)(say("records.at_move", cause=error, **place)) from None
        return table

    def _after_word(self, word: str, later: Iterator[str]) -> Self:
        move = self.read_move(word)
        return self._after_draw(later) if move is DRAW else self._after_move(move)

    def _after_move(self, move: Move) -> Self:
        source, target, count = PARTS[move]
        pile = self.pile(source)
        if count > 1 or not pile:
            self.check_run(source, target, count, together=True)
        card = pile[-count]
        self.check_target(card, source, target)
        tableau, waste, heights = list(self._tableau), self._waste, self._heights
        if source == WASTE:
            waste = pile[:-1]
        else:
            tableau[_COLUMN_INDEX[source]] = pile[:-count]
        if target != HOME:
            tableau[_COLUMN_INDEX[target]] += pile[-count:]
        elif (slot := self.foundation_for(card)) is not None:
            heights = (*heights[:slot], card.rank, *heights[slot + 1 :])
        return self._next(tuple(tableau), waste, heights, drew=False)

    def _after_draw(self, words: Iterator[str]) -> Self:
        self._check_draw()
        waste = (*self._waste, self._drawn_card(words))
        return self._next(self._tableau, waste, self._heights, drew=True)

    def _drawn_card(self, words: Iterator[str]) -> Card:
        if (card := find_card(word := next(words, ""))) is None:
            cause = say("rules.drew_no_card", word=quote(word)) if word else say("rules.past_draw")
            raise GameError(cause)
        if self.count_cards()[card] == 2:
            # Say where they lie, since one of them may have been typed wrongly.
            piles = [pile_name(name) for name, pile in self.sources.items() if card in pile]
            piles += [pile_name(HOME)] * (card in self.pile(HOME))
            raise IllegalMove(
                say("rules.not_unseen", card=card, piles=join(piles, say("tables.and")))
            )
        return card

    def _next(self, tableau: Tableau, waste: Pile, heights: Heights, *, drew: bool) -> Self:
        """The table one move later. Position and View add what they carry along."""
        table = object.__new__(type(self))
        Table.__init__(table, tableau, waste, heights, self._stock_count - drew, self._rules)
        return table

    def _parts(self) -> tuple[Tableau, Pile, Heights, int, Rules]:
        return self._tableau, self._waste, self._heights, self._stock_count, self._rules

    def __eq__(self, other: object) -> bool:
        return self._parts() == other._parts() if isinstance(other, Table) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._parts())

    def __repr__(self) -> str:
        counts = f"{self.home} home, {len(self._waste)} in the waste, {self._stock_count} to draw"
        return f"<{type(self).__name__}: {counts}>"


def _sources(name: str, table: Table) -> list[tuple[str, int]]:
    """The piles that a name may mean, each with how many cards would move with that card."""
    if not isinstance(name, Card):
        return [(name, 1)]
    free = {pile: table.movable(pile)[::-1] for pile in table.sources}
    found = [(pile, cards.index(name) + 1) for pile, cards in free.items() if name in cards]
    if not found:
        raise IllegalMove(say("rules.not_on_top", card=name))
    return found


def _targets(name: str, table: Table) -> list[str]:
    if not isinstance(name, Card):
        return [name]
    if piles := [pile for pile in table.column_names if table.top(pile) == name]:
        return piles
    raise IllegalMove(say("rules.no_target", card=name))


def _status_of(table: Table) -> str:
    if table.stock_count:
        return "playing"
    if table.home == 104:
        return "won"
    if not table.legal_moves():
        return "lost"
    return "stuck" if _is_stuck(table) else "playing"


def _is_stuck(table: Table) -> bool:
    """With an empty stock: can no sequence of moves play a waste card or reach a foundation?"""
    wanted = set(table.wanted())

    def digging(tableau: Tableau) -> int:
        """The fewest cards that cover a wanted one. Looking there first finds a way out soon."""
        depths = (len(c) - i for c in tableau for i, card in enumerate(c) if card in wanted)
        return min(depths, default=0)

    seen = {tuple(sorted(table.tableau))}
    queue = [(0, table.tableau)]
    while queue and len(seen) < _STUCK_LIMIT:
        here = Table(heapq.heappop(queue)[1], table.waste, table.heights, 0, table.rules)
        moves = here.legal_moves()
        if any(move.source == WASTE or move.target == HOME for move in moves):
            return False
        for move in moves:
            tableau = tuple(sorted(here.after(move).tableau))
            if tableau not in seen:
                seen.add(tableau)
                heapq.heappush(queue, (digging(tableau), tableau))
    return not queue
