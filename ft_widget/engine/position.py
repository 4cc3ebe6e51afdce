"""A position: where all 104 cards lie."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from ..texts import say
from .deals import check_deal, shuffled
from .errors import IllegalMove, InvalidPosition, quote
from .moves import DRAW, STOCK, Move
from .notation import Moves, actions, read_move
from .piles import check_two_decks, read_heights, read_pile, read_tableau
from .stuck import status_of
from .table import Pile, Piles, Table

if TYPE_CHECKING:
    from .view import View


class Position(Table):
    """Where every card lies, the stock's order included. Immutable and hashable."""

    __slots__ = ("_status", "_stock")
    _status: str | None

    def __init__(
        self,
        tableau: Iterable[Iterable[str]],
        waste: Iterable[str] = (),
        stock: Iterable[str] = (),
        foundations: Mapping[str, Iterable[int]] | None = None,
    ) -> None:
        heights = read_heights({} if foundations is None else foundations)
        piles = read_tableau(tableau), read_pile(waste, "The waste"), heights
        self._lay(piles, read_pile(stock, "The stock"))
        check_two_decks(self, self._stock)

    def _lay(self, piles: Piles, stock: Pile) -> None:
        super().__init__(piles, len(stock))
        self._stock, self._status = stock, None

    @classmethod
    def _of(cls, piles: Piles, stock: Pile) -> Position:
        """A position from piles that are known to be sound."""
        position = cls.__new__(cls)
        position._lay(piles, stock)
        return position

    @classmethod
    def from_deal(cls, deal: int) -> Position:
        """The start of a numbered deal."""
        cards = shuffled(check_deal(deal))
        tableau = tuple(tuple(cards[column:40:10]) for column in range(10))
        return cls._of((tableau, (), (0,) * 8), tuple(cards[40:]))

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Position:
        """The reverse of `to_dict`. Other keys are ignored."""
        if not isinstance(data, Mapping) or "tableau" not in data:
            raise InvalidPosition(f'A position needs a dict with a "tableau", not {quote(data)}')
        return cls(
            data["tableau"], data.get("waste", ()), data.get("stock", ()), data.get("foundations")
        )

    def to_dict(self) -> dict[str, Any]:
        """The piles as plain lists and text, ready for JSON."""
        return {
            "tableau": [[str(card) for card in column] for column in self._tableau],
            "waste": [str(card) for card in self._waste],
            "stock": [str(card) for card in self._stock],
            "foundations": {suit: list(pair) for suit, pair in self.foundations.items()},
        }

    @property
    def stock(self) -> Pile:
        """The face-down cards; `stock[0]` is drawn next."""
        return self._stock

    @property
    def status(self) -> str:
        """One of "playing", "won", "lost" and "stuck"."""
        if self._status is None:
            self._status = status_of(self)
        return self._status

    def pile(self, name: str) -> Pile:
        """The cards of a pile, top card last: "1" to "10", "w", "stock", or "f" for all home."""
        return self._stock[::-1] if name == STOCK else super().pile(name)

    def after(self, moves: Moves) -> Position:
        """The position after one move or several."""
        position = self
        for action in actions(moves):
            for word in action:
                position = position._after(read_move(word, position))
        return position

    def _after(self, move: Move) -> Position:
        if move is not DRAW:
            return self._of(self._piles_after(move), self._stock)
        if not self._stock:
            raise IllegalMove(say("rules.empty_stock"))
        waste = (*self._waste, self._stock[0])
        return self._of((self._tableau, waste, self._heights), self._stock[1:])

    def view(self, *, seed: int = 0) -> View:
        """What a player knows of this position."""
        from .view import View

        return View(self, seed=seed)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position):
            return NotImplemented
        return self._piles == other._piles and self._stock == other._stock

    def __hash__(self) -> int:
        return hash((self._piles, self._stock))
