"""A position, which has all 104 cards, and a view, which has what a player knows of them."""

from __future__ import annotations

import operator
import os
import random
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any, Self

from ..texts import Phrase, capitalised, join, say
from .cards import ACE, DECK, KING, Card, Pile, breaks
from .deals import read_deal, shuffled
from .errors import InvalidNotation, InvalidPosition, check_seed, errors_in, quote
from .features import features
from .marks import HasArrows, Marks
from .moves import DRAW, STOCK, WASTE, Move, pile_name, split_moves
from .rules import FORTY_THIEVES, AnyRules, Rules, check_rules
from .spelling import SUITS, plain, split_words
from .table import Heights, Table, Tableau


class _DrawableTable(Table):
    """How a Position and a View draw and write themselves."""

    __slots__ = ()

    def to_svg(
        self,
        marks: Marks | HasArrows | None = "",
        *,
        caption: str = "",
        theme: str = "light",
        language: str = "en",
    ) -> str:
        """The text of an SVG file, which shows itself in a cell. `marks` may be a Hint."""
        from ..pictures import Scene, as_svg

        with errors_in(language):
            if isinstance(marks, HasArrows):
                scene = Scene(self, caption, plan=marks.arrows(self))
            else:
                scene = Scene.marked(self, caption, "" if marks is None else marks)
        return as_svg(scene, theme, language)

    def to_png(
        self,
        path: str | os.PathLike[str],
        marks: Marks | HasArrows | None = "",
        *,
        caption: str = "",
        theme: str = "light",
        language: str = "en",
        width: int = 1600,
    ) -> None:
        """Write the same picture, `width` pixels wide. Needs the extra `pictures`."""
        from ..pictures import as_png, check_ending
        from ..records import save

        check_ending(path, ".png")
        svg = self.to_svg(marks, caption=caption, theme=theme, language=language)
        save(as_png(svg, width), path)

    def _as_dict(self, **stock: list[str]) -> dict[str, Any]:
        return {
            **({} if self.rules == FORTY_THIEVES else {"rules": str(self.rules)}),
            "tableau": [[str(card) for card in column] for column in self.tableau],
            "waste": [str(card) for card in self.waste],
            **stock,
            "foundations": {suit: list(pair) for suit, pair in self.foundations.items()},
        }

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        from ..pictures import for_a_cell

        return for_a_cell(self)

    def __str__(self) -> str:
        from ..pictures import as_text

        return as_text(self)


class Position(_DrawableTable):
    """Where every card lies, the stock's order included. Immutable and hashable."""

    __slots__ = ("_stock",)

    def __init__(
        self,
        tableau: Iterable[Iterable[str]],
        waste: Iterable[str] = (),
        stock: Iterable[str] = (),
        foundations: Mapping[str, Iterable[int]] | None = None,
        *,
        rules: AnyRules = None,
    ) -> None:
        rules = check_rules(rules)
        heights = read_heights({} if foundations is None else foundations)
        piles = read_tableau(tableau, rules), read_pile(waste, WASTE), heights
        stock = read_pile(stock, STOCK)
        super().__init__(*piles, len(stock), rules)
        self._stock = stock
        check_two_decks(self, stock)

    @classmethod
    def from_table(cls, table: Table, stock: Pile) -> Self:
        """A table with a stock in this order. It checks nothing, unlike the constructor."""
        position = object.__new__(cls)
        Table.__init__(position, table.tableau, table.waste, table.heights, len(stock), table.rules)
        position._stock = stock
        return position

    @classmethod
    def from_deal(cls, deal: int | str, *, rules: AnyRules = None) -> Position:
        """The start of a numbered deal."""
        deal, rules = read_deal(deal, rules)
        cards = tuple(card for card in shuffled(deal) if not rules.aces_home or card.rank != ACE)
        end = rules.columns * rules.depth  # the table is dealt row by row
        tableau = tuple(cards[column : end : rules.columns] for column in range(rules.columns))
        heights = (int(rules.aces_home),) * 8
        return cls.from_table(Table(tableau, (), heights, rules.stock_size, rules), cards[end:])

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Position:
        """The reverse of `to_dict`. Other keys are ignored. Solvitaire's JSON is read too."""
        from ..records import from_solvitaire

        data = from_solvitaire(data)
        if not isinstance(data, Mapping) or "tableau" not in data:
            raise InvalidPosition(say("tables.no_dict", word=quote(data)))
        piles = data["tableau"], data.get("waste", ()), data.get("stock", ())
        return cls(*piles, data.get("foundations"), rules=data.get("rules"))

    @classmethod
    def from_text(cls, text: str, *, rules: AnyRules = None, language: str = "en") -> Position:
        """The reverse of `to_text`. For a table whose stock is unknown, see `View.from_text`."""
        from ..records import read_position

        with errors_in(language):
            return cls.from_table(*read_position(text, rules))

    def to_text(self) -> str:
        """A line for each pile, such as "1: KC 6H"."""
        from ..records import write_table

        return write_table(self, self._stock)

    def to_dict(self) -> dict[str, Any]:
        """The piles as plain lists and text, ready for JSON."""
        return self._as_dict(stock=[str(card) for card in self._stock])

    @property
    def stock(self) -> Pile:
        """The face-down cards; `stock[0]` is drawn next."""
        return self._stock

    def pile(self, name: str) -> Pile:
        """The cards of a pile, top card last: "1" and so on, "w", "stock", or "f" for all home."""
        return self._stock[::-1] if name == STOCK else super().pile(name)

    def view(self, *, seed: int = 0) -> View:
        """What a player knows of this position."""
        return View(self, seed=seed)

    def _drawn_card(self, words: Iterator[str]) -> Card:
        return self._stock[0]  # a Position needs no word to name it

    def _next(self, tableau: Tableau, waste: Pile, heights: Heights, *, drew: bool) -> Self:
        position = super()._next(tableau, waste, heights, drew=drew)
        position._stock = self._stock[1:] if drew else self._stock
        return position

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position):
            # Not NotImplemented for a View, which would then compare only the face-up cards.
            return False if isinstance(other, Table) else NotImplemented
        return self._parts() == other._parts() and self._stock == other.stock

    def __hash__(self) -> int:
        return hash((self._parts(), self._stock))


class View(_DrawableTable):
    """A position without the order of its stock. Get one from `game.view()` or `View.from_text`.

    It remembers the `earlier` tables since the last draw, which are the only ones that can recur.
    """

    def __init__(self, table: Table, earlier: Iterable[Table] = (), *, seed: int = 0) -> None:
        if not isinstance(table, Table):
            ways = "game.view(), position.view() or View.from_text(…)"
            raise TypeError(f"A View comes from {ways}, not {quote(table)}")
        # Only face-up piles are copied, so nothing here leads back to a Position's stock.
        super().__init__(*table._parts())
        self._earlier = tuple(each._parts() for each in earlier)
        self._seed = check_seed(seed)

    @classmethod
    def from_text(cls, text: str, *, rules: AnyRules = None, language: str = "en") -> View:
        """A table as it is typed or pasted. The cards that it does not name are in the stock."""
        from ..records import read_table

        with errors_in(language):
            return cls(read_table(text, rules, language))

    def to_text(self) -> str:
        """As `Position.to_text`, with no stock."""
        from ..records import write_table

        return write_table(self)

    def to_dict(self) -> dict[str, Any]:
        """As `Position.to_dict`, with "stock_count" in place of "stock"."""
        return {**self._as_dict(), "stock_count": self.stock_count}

    @property
    def seed(self) -> int:
        return self._seed

    @property
    def earlier(self) -> list[Table]:
        """The tables since the last draw, up to the one before this."""
        return [Table(*parts) for parts in self._earlier]

    @cached_property
    def unseen(self) -> Pile:
        """The cards that are still in the stock, sorted by suit and rank."""
        seen = self.count_cards()
        return tuple(card for card in DECK for _ in range(2 - seen[card]))

    @cached_property
    def rng(self) -> random.Random:
        """Random numbers that depend on the visible cards and the seed alone."""
        piles = "/".join("".join(pile) for pile in (*self.tableau, self.waste))
        return random.Random(f"{self._seed} {piles} {self.heights}")

    def card(self, move: str) -> Card | None:
        """The card that a move would take, or a run's highest. None for a draw."""
        words = list(split_moves(move))
        if len(words) != 1:
            raise InvalidNotation(say("rules.not_one_move", word=quote(move)))
        move = self.read_move(words[0])
        cards = () if move is DRAW else self.pile(move.source)
        return cards[-move.count] if len(cards) >= move.count else None

    def fresh_moves(self) -> list[Move]:
        """The legal moves that repeat no position of this game, whatever the order of columns."""
        here = Table(*self._parts())  # quicker to play on, since it has no past to carry along
        seen = {table.shape for table in (*self.earlier, here)}
        return [m for m in here.legal_moves() if m is DRAW or here.after(m).shape not in seen]

    def features(self) -> dict[str, int]:
        """Named counts, such as "spaces" and "breaks", with the same keys for every view."""
        return features(self)

    def sample(self) -> Position:
        """One way that things might be: a Position with the unseen cards shuffled by `rng`."""
        stock = list(self.unseen)
        self.rng.shuffle(stock)
        return Position.from_table(self, tuple(stock))

    def view(self, *, seed: int | None = None) -> View:
        """This view, or one with another seed: code can take a Game, Position or View alike."""
        return self if seed is None else View(self, self.earlier, seed=seed)

    def _next(self, tableau: Tableau, waste: Pile, heights: Heights, *, drew: bool) -> Self:
        view = super()._next(tableau, waste, heights, drew=drew)
        view._earlier = () if drew else (*self._earlier, self._parts())
        view._seed = self._seed
        if not drew and "unseen" in vars(self):  # only a draw changes it
            view.unseen = self.unseen
        return view


# Piles that come from outside are checked: they must make exactly two decks.


def read_pile(cards: object, name: str) -> Pile:
    """The cards of the named pile, from a list or from text with spaces between them."""
    if isinstance(cards, str):
        cards = split_words(plain(cards), re.compile(r"\S+"))
    if not isinstance(cards, Iterable):
        raise InvalidPosition(say("tables.no_list", pile=_opening(name), word=quote(cards)))
    try:
        return tuple(Card(card) for card in cards)
    except InvalidNotation as error:
        raise InvalidPosition(join([_opening(name), *error.args], ": ")) from None


def _opening(pile: str) -> Phrase:
    return capitalised(pile_name(pile))


def read_tableau(tableau: object, rules: Rules) -> Tableau:
    count = rules.columns
    if isinstance(tableau, str) or not isinstance(tableau, Iterable):
        raise InvalidPosition(say("tables.no_columns", columns=count, word=quote(tableau)))
    columns = tuple(read_pile(cards, str(number)) for number, cards in enumerate(tableau, 1))
    if len(columns) != count:
        raise InvalidPosition(say("tables.other_width", columns=count, count=len(columns)))
    for number, column in enumerate(columns, 1):
        check_column(column, str(number), rules)
    return columns


def check_column(column: Pile, name: str, rules: Rules) -> None:
    # The longest column is a king's whole run on top of dealt cards. A game that deals fewer than
    # four deep still accepts any table of Forty Thieves.
    longest = max(rules.depth, 4) - 1 + KING
    # Cards past that length must be in sequence, as play from a set position can leave them.
    if breaks(column[longest - 1 :]):
        raise InvalidPosition(say("tables.too_long", number=name, count=len(column), most=longest))


def read_heights(foundations: object) -> Heights:
    """The eight heights from `{"C": (higher, lower), …}`. A suit left out has none home."""
    if not isinstance(foundations, Mapping):
        raise InvalidPosition(say("tables.no_heights", word=quote(foundations)))
    for suit in foundations:
        if suit not in tuple(SUITS):
            raise InvalidPosition(say("tables.no_suit", word=quote(suit)))
    return tuple(rank for suit in SUITS for rank in _read_pair(foundations.get(suit, (0, 0)), suit))


def _read_pair(pair: Any, suit: str) -> list[int]:
    try:
        ranks = sorted((operator.index(rank) for rank in pair), reverse=True)
    except TypeError:
        ranks = []
    if len(ranks) != 2 or ranks[0] > KING or ranks[1] < 0:
        raise InvalidPosition(say("tables.no_ranks", suit=suit, word=quote(pair)))
    return ranks


def check_two_decks(table: Table, stock: Pile) -> None:
    counts = table.count_cards() + Counter(stock)
    faults = [say("tables.appears", name=it, count=counts[it]) for it in DECK if counts[it] > 2]
    if missing := [card for card in DECK for _ in range(2 - counts[card])]:
        key = "tables.more_missing" if len(missing) > 8 else "tables.missing"
        faults.append(say(key, cards=join(missing[:8], ", "), count=len(missing) - 8))
    if faults:
        raise InvalidPosition(say("tables.two_decks", faults=join(faults, "; ")))
