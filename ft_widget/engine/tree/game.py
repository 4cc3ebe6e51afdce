"""A game, as users see it."""

from __future__ import annotations

import os
from collections.abc import Iterator, MutableMapping
from typing import Any

from .. import layers_above
from ..errors import GameError, quote
from ..rules.deals import random_deal, read_deal
from ..rules.game_rules import FORTY_THIEVES, AnyRules, Rules, agreed, game_title
from ..rules.moves import Move
from ..rules.notation import Moves
from ..rules.position import Position, View, turn_of
from ..rules.position_base import table_of
from .history import History, read_steps
from .marks import Marks, drawn
from .nodes import lines_from, view_at
from .tags import Tags

_NO_STOCK = (
    "A View does not know the order of its stock, which this needs. ft.hint, ft.plans and ft.odds"
    " take a View, and view.sample() gives a Position with an invented order"
)


class Game:
    """A game from a deal number or a set position. With neither, the deal is random."""

    __slots__ = ("__weakref__", "_deal", "_history", "_tags")

    def __init__(
        self,
        deal: int | str | None = None,
        *,
        position: Position | None = None,
        rules: AnyRules = None,
    ) -> None:
        if isinstance(deal, View):
            raise GameError(_NO_STOCK)
        if isinstance(deal, Position):
            raise GameError("To start from a position, write Game(position=…)")
        self._deal: int | None = None
        if position is None:
            self._deal, rules = read_deal(random_deal() if deal is None else deal, rules)
            position = Position.from_deal(self._deal, rules=rules)
        elif deal is not None:
            raise GameError("A game starts from a deal or from a position, not from both")
        elif not isinstance(position, Position):
            cause = f"position must be a Position, not {quote(position)}"
            raise TypeError(_NO_STOCK if isinstance(position, View) else cause)
        agreed(rules, position.rules)
        self._history = History(position)
        self._tags = Tags(self._history.lock, self._history.retagged)

    @property
    def deal(self) -> int | None:
        """The deal number, or None for a set position."""
        return self._deal

    @property
    def rules(self) -> Rules:
        """What it is played by. They never change."""
        return self.start.rules

    @property
    def start(self) -> Position:
        """The position before the first move."""
        return self._history.line[0].position

    @property
    def position(self) -> Position:
        """The position at the cursor."""
        return self._history.node.position

    @property
    def status(self) -> str:
        """At the cursor: "playing", "won", "lost" or "stuck"."""
        return self.position.status

    @property
    def moves(self) -> tuple[Move, ...]:
        """The whole current line, moves ahead of the cursor included."""
        return tuple(self._history.tree.moves)

    @property
    def actions(self) -> tuple[tuple[Move, ...], ...]:
        """The same moves, grouped by what one undo takes back."""
        groups: list[list[Move]] = []
        with self._history.lock:
            for node in self._history.line[1:]:
                if not node.joined:
                    groups.append([])
                groups[-1].append(node.move)
        return tuple(map(tuple, groups))

    def positions(self) -> list[Position]:
        """The start, and the position after each of `moves`."""
        with self._history.lock:
            return [node.position for node in self._history.line]

    def lines(self) -> list[tuple[Move, ...]]:
        """Every line from the start to an end: `moves` first, and then the variations."""
        with self._history.lock:
            return list(lines_from(self._history.line[0]))

    @property
    def variations(self) -> list[Move]:
        """The first move of each other continuation at the cursor. Play one to return to it."""
        return [node.move for node in self._history.node.children[1:]]

    @property
    def tags(self) -> MutableMapping[str, str]:
        """Names and text that are saved with the game, such as "Title"."""
        return self._tags

    @property
    def step(self) -> int:
        """The cursor: how many of `moves` have been played. Writable."""
        return self._history.step

    @step.setter
    def step(self, step: int) -> None:
        self._history.seek(step)

    @property
    def comment(self) -> str:
        """The comment on the position at the cursor. Writable; "" removes it."""
        return self._history.node.comment

    @comment.setter
    def comment(self, text: str) -> None:
        with self._history.lock:
            self._history.comment(self.step, text)

    @property
    def marks(self) -> str:
        """The arrows and rings at the cursor, such as "3-7 5S". Writable; "" removes them."""
        return self._history.node.marks

    @marks.setter
    def marks(self, marks: Marks) -> None:
        with self._history.lock:
            self._history.mark(self.step, marks)

    def legal_moves(self) -> list[Move]:
        """Every legal move at the cursor."""
        return self.position.legal_moves()

    def play(self, moves: Moves) -> None:
        """Play text, a Move, or an iterable of either: all of it, or none. A word is an action."""
        with self._history.lock:
            if steps := read_steps(self.position, moves):
                self._history.branch(self.step, steps)

    def undo(self) -> bool:
        """Go back one action, and say whether there was one. Nothing is deleted."""
        return self._history.skip(-1)

    def redo(self) -> bool:
        """Go forward one action, and say whether there was one."""
        return self._history.skip(+1)

    def prune(self) -> None:
        """Drop every variation in the game, and keep the current line."""
        self._history.prune()

    def view(self, *, seed: int = 0) -> View:
        """What a player knows at the cursor."""
        return view_at(self._history.node, seed)

    def copy(self) -> Game:
        """An independent game with the same moves, variations, comments, marks, tags and cursor."""
        with self._history.lock:
            other = unplayed(self)
            history_of(other).tree.copy_from(self._history.line[0], lambda node: node.comment)
            other.step = self.step
            other.tags.update(self._tags)
            return other

    def to_text(self) -> str:
        """The game's record."""
        return layers_above.records.write(self)

    @classmethod
    def from_text(cls, text: str) -> Game:
        """Read a record, or raise InvalidRecord with the line and the cause."""
        return layers_above.records.read(text)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the record to a file, by custom named `*.ft`: the whole of it, or nothing."""
        layers_above.records.save(self.to_text(), path)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Game:
        """Read a record from a file."""
        return layers_above.records.load(path)

    @classmethod
    def load_all(cls, path: str | os.PathLike[str]) -> Iterator[Game]:
        """The games of a file that holds several, or of a folder's `*.ft` files, one at a time."""
        return layers_above.records.load_all(path)

    def to_gif(
        self,
        path: str | os.PathLike[str],
        *,
        start: int = 0,
        stop: int | None = None,
        speed: float = 1,
        width: int = 900,
        theme: str = "light",
        language: str = "en",
        progress: bool = True,
    ) -> None:
        """Film the current line from step `start` to `stop`. Needs the extra `pictures`."""
        layers_above.pictures.check_ending(path, ".gif")
        film = layers_above.pictures.Film(self, start, stop, theme, language)
        layers_above.records.save(film.as_gif(speed, width, progress=progress), path)

    def _summary(self) -> str:
        start = f"Deal {self._deal}" if self._deal else "Set position"
        if self.rules != FORTY_THIEVES:
            start = f"{game_title(self.rules)}, {start.lower()}"
        return f"{start}, step {self.step} of {self._history.length}, {self.status}"

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        lines = (self._tags.get("Title"), self._summary(), self.comment)
        caption, table = " · ".join(filter(None, lines)), table_of(self.position)
        return layers_above.pictures.for_a_cell(table, caption, drawn(self.marks, table))

    def __str__(self) -> str:
        return self._repr_mimebundle_()["text/plain"]

    def __repr__(self) -> str:
        return f"<Game: {self._summary()}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Game.from_text, (self.to_text(),)


def history_of(game: Game) -> History:
    return game._history  # noqa: SLF001 (hidden from users)


def unplayed(game: Game) -> Game:
    """Another game from the same start."""
    return Game(game.deal, rules=game.rules) if game.deal else Game(position=game.start)


def as_game(start: int | Position | Game, rules: AnyRules = None) -> Game:
    """A game of one's own to play on, from a deal number, a Position, or a copy of a Game."""
    if isinstance(start, Game):
        agreed(rules, start.rules)
        return start.copy()
    if isinstance(getattr(start, "game", None), Game):
        raise TypeError("Give the board's game, board.game, and not the board itself")
    if isinstance(start, View):
        raise GameError(_NO_STOCK)
    if isinstance(start, Position):
        return Game(position=start, rules=rules)
    deal, rules = read_deal(start, rules)
    return Game(deal, rules=rules)


def as_view(game: Game | Position | View, seed: int | None = None) -> View:
    """A view whose random numbers are unused. Without `seed`, a View keeps its own."""
    if not isinstance(game, Game | Position | View):
        raise TypeError(f"Expected a Game, a Position or a View, not {quote(game)}")
    view = game.view()
    return view.view(seed=turn_of(view).seed if seed is None else seed)
