"""A view: what a player knows. Strategies get this and nothing else."""

from __future__ import annotations

import operator
import random
from collections.abc import Iterable
from functools import cached_property
from typing import Any

from .cards import DECK, Card
from .errors import GameError, InvalidNotation, quote
from .moves import DRAW, Move
from .notation import Moves, actions, read_move
from .piles import count_cards
from .position import Position
from .stuck import status_of
from .table import Pile, Piles, Table


class View(Table):
    """A position without the order of its stock. Get one from `game.view()`."""

    def __init__(self, table: Table, earlier: Iterable[Table] = (), *, seed: int = 0) -> None:
        # Only face-up piles are copied, so nothing here leads back to the stock.
        super().__init__(table._piles, table.stock_count)
        # The tables since the last draw, oldest first. None from before it can come again.
        self._earlier = tuple(Table(each._piles, each.stock_count) for each in earlier)
        try:
            self._seed = operator.index(seed)
        except TypeError:
            raise TypeError(f"A seed is a whole number, not {quote(seed)}") from None

    @cached_property
    def unseen(self) -> Pile:
        """The cards that are still in the stock, sorted by suit and rank."""
        seen = count_cards(self)
        return tuple(card for card in DECK for _ in range(2 - seen[card]))

    @cached_property
    def status(self) -> str:
        """One of "playing", "won", "lost" and "stuck"."""
        return status_of(self)

    @cached_property
    def rng(self) -> random.Random:
        """Random numbers that depend on the visible cards and the seed alone."""
        piles = "/".join("".join(pile) for pile in (*self._tableau, self._waste))
        return random.Random(f"{self._seed} {piles} {self._heights}")

    def card(self, move: str) -> Card | None:
        """The card that a move would take. None for a draw, whose card is not known yet."""
        words = [word for action in actions(move) for word in action]
        if len(words) != 1:
            raise InvalidNotation(f"{quote(move)} is not one move")
        move = read_move(words[0], self)
        return None if move is DRAW else self.top(move.source)

    def after(self, moves: Moves) -> View:
        """The view after one move or several. What a draw brings is unknown: see `sample`."""
        view = self
        for action in actions(moves):
            for word in action:
                move = read_move(word, view)
                if move is DRAW:
                    raise GameError("A View cannot see past a draw; try view.sample().after(…)")
                table = Table(view._piles_after(move), self._stock_count)
                view = View(table, (*view._earlier, view), seed=self._seed)
        return view

    def fresh_moves(self) -> list[Move]:
        """The legal moves that repeat no position of this game, whatever the order of columns."""
        seen = {_shape(table._piles) for table in (*self._earlier, self)}
        return [
            move
            for move in self.legal_moves()
            if move is DRAW or _shape(self._piles_after(move)) not in seen
        ]

    def sample(self) -> Position:
        """One way that things might be: a Position with the unseen cards shuffled by `rng`."""
        stock = list(self.unseen)
        self.rng.shuffle(stock)
        return Position._of(self._piles, tuple(stock))

    def to_dict(self) -> dict[str, Any]:
        """As `Position.to_dict`, with "stock_count" in place of "stock"."""
        data = Position._of(self._piles, ()).to_dict()
        del data["stock"]
        return {**data, "stock_count": self._stock_count}

    def view(self, *, seed: int | None = None) -> View:
        """This view, or one with another seed: code can take a Game, Position or View alike."""
        return self if seed is None else View(self, self._earlier, seed=seed)

    def __eq__(self, other: object) -> bool:
        return self._piles == other._piles if isinstance(other, View) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._piles)


def _shape(piles: Piles) -> tuple[Pile, ...]:
    """What is the same in two positions of one turn that differ only in the order of columns."""
    tableau, waste, _ = piles
    return waste, *sorted(tableau)
