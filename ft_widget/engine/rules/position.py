"""A position, which has all 104 cards, and a view, which has what a player knows of them."""

from __future__ import annotations

import random
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from ...texts import say
from .. import layers_above
from ..errors import GameError, IllegalMove, InvalidNotation, InvalidPosition, quote
from ..whole_numbers import check_seed
from .cards import DECK, Card, find_card
from .deals import dealt, read_deal
from .features import features
from .game_rules import AnyRules, check_rules
from .moves import DRAW, STOCK, Move
from .notation import Moves, read_move, words_of
from .position_base import PositionBase, table_of
from .stuck import status_of
from .table import Pile, Table
from .two_decks import check_two_decks, count_cards, read_heights, read_pile, read_tableau


class Position(PositionBase):
    """Where every card lies, the stock's order included. Immutable and hashable."""

    __slots__ = ("_status", "_stock")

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
        piles = read_tableau(tableau, rules), read_pile(waste, "The waste"), heights
        stock = read_pile(stock, "The stock")
        self._lay(Table(*piles, len(stock), rules), stock)
        check_two_decks(self._table, stock)

    def _lay(self, table: Table, stock: Pile) -> None:
        self._table, self._stock, self._status = table, stock, ""

    @classmethod
    def from_deal(cls, deal: int | str, *, rules: AnyRules = None) -> Position:
        """The start of a numbered deal."""
        return position_of(*dealt(*read_deal(deal, rules)), cls)

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Position:
        """The reverse of `to_dict`. Other keys are ignored. Solvitaire's JSON is read too."""
        data = layers_above.records.in_our_keys(data)
        if not isinstance(data, Mapping) or "tableau" not in data:
            raise InvalidPosition(f'A position needs a dict with a "tableau", not {quote(data)}')
        piles = data["tableau"], data.get("waste", ()), data.get("stock", ())
        own = {} if data.get("rules") is None else {"rules": data["rules"]}
        return cls(*piles, data.get("foundations"), **own)

    @classmethod
    def from_text(cls, text: str, *, rules: AnyRules = None) -> Position:
        """The reverse of `to_text`. For a table whose stock is unknown, see `View.from_text`."""
        return position_of(*layers_above.records.read_position(text, rules), cls)

    def to_text(self) -> str:
        """A line for each pile, such as "1: KC 6H"."""
        return layers_above.records.write_lines(self._table, self._stock)

    def to_dict(self) -> dict[str, Any]:
        """The piles as plain lists and text, ready for JSON."""
        return self._as_dict(stock=[str(card) for card in self._stock])

    @property
    def stock(self) -> Pile:
        """The face-down cards; `stock[0]` is drawn next."""
        return self._stock

    @property
    def status(self) -> str:
        """One of "playing", "won", "lost" and "stuck"."""
        self._status = self._status or status_of(self._table)
        return self._status

    def pile(self, name: str) -> Pile:
        """The cards of a pile, top card last: "1" and so on, "w", "stock", or "f" for all home."""
        return self._stock[::-1] if name == STOCK else self._table.pile(name)

    def after(self, moves: Moves) -> Position:
        """The position after one move or several."""
        table, stock = self._table, self._stock
        for word in words_of(moves):
            if (move := read_move(word, table)) is DRAW:
                table.check_draw()
                table, stock = table.after_drawing(stock[0]), stock[1:]
            else:
                table = table.after(move)
        return position_of(table, stock, type(self))

    def view(self, *, seed: int = 0) -> View:
        """What a player knows of this position."""
        return View(self, seed=seed)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position):
            return NotImplemented
        return self._table == table_of(other) and self._stock == other.stock

    def __hash__(self) -> int:
        return hash((self._table, self._stock))


class Turn(NamedTuple):
    """What a view holds. No table from before the last draw can come again, so none is kept."""

    tables: tuple[Table, ...]  # since the last draw, the present one last
    seed: int


class View(PositionBase):
    """A position without the order of its stock. Get one from `game.view()` or `View.from_text`."""

    def __init__(
        self,
        table: PositionBase | Table,
        earlier: Iterable[PositionBase | Table] = (),
        *,
        seed: int = 0,
    ) -> None:
        if not isinstance(table, PositionBase | Table):
            ways = "game.view(), position.view() or View.from_text(…)"
            raise TypeError(f"A View comes from {ways}, not {quote(table)}")
        # Only tables are kept, so nothing here leads back to the stock.
        self._table = table_of(table)
        self._turn = Turn((*map(table_of, earlier), self._table), check_seed(seed))

    @classmethod
    def from_text(cls, text: str, *, rules: AnyRules = None) -> View:
        """A table as it is typed or pasted. The cards that it does not name are in the stock."""
        return cls(layers_above.records.read_table(text, rules))

    def to_text(self) -> str:
        """As `Position.to_text`, with no stock."""
        return layers_above.records.write_lines(self._table)

    @cached_property
    def unseen(self) -> Pile:
        """The cards that are still in the stock, sorted by suit and rank."""
        seen = count_cards(self._table)
        return tuple(card for card in DECK for _ in range(2 - seen[card]))

    @cached_property
    def status(self) -> str:
        """One of "playing", "won", "lost" and "stuck"."""
        return status_of(self._table)

    @cached_property
    def rng(self) -> random.Random:
        """Random numbers that depend on the visible cards and the seed alone."""
        piles = "/".join("".join(pile) for pile in (*self.tableau, self.waste))
        return random.Random(f"{self._turn.seed} {piles} {self._table.heights}")

    def card(self, move: str) -> Card | None:
        """The card that a move would take, or a run's highest. None for a draw."""
        words = list(words_of(move))
        if len(words) != 1:
            raise InvalidNotation(f"{quote(move)} is not one move")
        move = read_move(words[0], self._table)
        cards = () if move is DRAW else self.pile(move.source)
        return cards[-move.count] if len(cards) >= move.count else None

    def after(self, moves: Moves) -> View:
        """The view after one move or several. A draw names the card that came up: "draw QH"."""
        *earlier, table = self._turn.tables
        words = iter(words_of(moves))
        for word in words:
            if (move := read_move(word, table)) is DRAW:
                earlier, table = [], _after_seeing(next(words, ""), table)
            else:
                earlier.append(table)
                table = table.after(move)
        return self if table is self._table else View(table, earlier, seed=self._turn.seed)

    def fresh_moves(self) -> list[Move]:
        """The legal moves that repeat no position of this game, whatever the order of columns."""
        here, seen = self._table, {table.shape for table in self._turn.tables}
        return [m for m in here.legal_moves() if m is DRAW or here.after(m).shape not in seen]

    def features(self) -> dict[str, int]:
        """Named counts, such as "spaces" and "breaks", with the same keys for every view."""
        return features(self._table)

    def sample(self) -> Position:
        """One way that things might be: a Position with the unseen cards shuffled by `rng`."""
        stock = list(self.unseen)
        self.rng.shuffle(stock)
        return position_of(self._table, tuple(stock))

    def to_dict(self) -> dict[str, Any]:
        """As `Position.to_dict`, with "stock_count" in place of "stock"."""
        return {**self._as_dict(), "stock_count": self.stock_count}

    def view(self, *, seed: int | None = None) -> View:
        """This view, or one with another seed: code can take a Game, Position or View alike."""
        return self if seed is None else View(self, self._turn.tables[:-1], seed=seed)

    def __eq__(self, other: object) -> bool:
        return self._table == table_of(other) if isinstance(other, View) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._table)


def _after_seeing(word: str, table: Table) -> Table:
    table.check_draw()
    if (card := find_card(word)) is None:
        instead = f", not {quote(word)}" if word else ""
        raise GameError(
            f'A View cannot see past a draw. Name the card that came up, as in "draw QH"{instead};'
            " or try view.sample().after(…)"
        )
    if count_cards(table)[card] == 2:
        raise IllegalMove(say("rules.not_unseen", card=card))
    return table.after_drawing(card)


def position_of(table: Table, stock: Pile, kind: type[Position] = Position) -> Position:
    """A position from piles that are known to be sound."""
    position = kind.__new__(kind)
    position._lay(table, stock)  # noqa: SLF001 (users must not skip the checks)
    return position


def turn_of(view: View) -> Turn:
    return view._turn  # noqa: SLF001 (hidden from users)
