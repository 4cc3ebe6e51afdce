"""A game: a start, a tree of moves, and a cursor."""

from __future__ import annotations

import operator
import os
import threading
from collections.abc import Callable, MutableMapping, Sequence
from contextlib import suppress
from typing import Any

from . import limits
from .deals import check_deal, random_deal
from .errors import GameError, quote
from .history import History, Node, Step
from .moves import DRAW, Move
from .notation import Moves, actions, read_move
from .position import Position
from .tags import Tags
from .view import View


class Game:
    """A game from a deal number or a set position. With neither, the deal is random."""

    __slots__ = ("__weakref__", "_deal", "_history", "_listeners", "_lock", "_step", "_tags")

    def __init__(self, deal: int | None = None, *, position: Position | None = None) -> None:
        if isinstance(deal, Position):
            raise GameError("To start from a position, write Game(position=…)")
        if position is None:
            deal = random_deal() if deal is None else check_deal(deal)
            position = Position.from_deal(deal)
        elif deal is not None:
            raise GameError("A game starts from a deal or from a position, not from both")
        elif not isinstance(position, Position):
            raise TypeError(f"position must be a Position, not {quote(position)}")
        self._deal = deal
        self._history = History(position)
        self._step = 0
        self._listeners: list[Callable[[], None]] = []
        self._lock = threading.RLock()  # a cell and the board's messages may run on two threads
        self._tags = Tags(self._lock, self._changed)

    @property
    def deal(self) -> int | None:
        """The deal number, or None for a set position."""
        return self._deal

    @property
    def start(self) -> Position:
        """The position before the first move."""
        return self._history.line[0].position

    @property
    def position(self) -> Position:
        """The position at the cursor."""
        return self._node.position

    @property
    def status(self) -> str:
        """At the cursor: "playing", "won", "lost" or "stuck"."""
        return self.position.status

    @property
    def moves(self) -> tuple[Move, ...]:
        """The whole current line, moves ahead of the cursor included."""
        return tuple(self._history.moves)

    @property
    def variations(self) -> list[Move]:
        """The first move of each other continuation at the cursor. Play one to return to it."""
        return [node.move for node in self._node.children[1:]]

    @property
    def tags(self) -> MutableMapping[str, str]:
        """Names and text that are saved with the game, such as "Title"."""
        return self._tags

    @property
    def step(self) -> int:
        """The cursor: how many of `moves` have been played. Writable."""
        return self._step

    @step.setter
    def step(self, step: int) -> None:
        with self._lock:
            if (step := self._check_step(step)) != self._step:
                self._step = step
                self._changed()

    @property
    def comment(self) -> str:
        """The comment on the position at the cursor. Writable; "" removes it."""
        return self._node.comment

    @comment.setter
    def comment(self, text: str) -> None:
        with self._lock:
            if not isinstance(text, str) or text != self._node.comment:
                self._history.comment(self._step, text)
                self._changed()

    def legal_moves(self) -> list[Move]:
        """Every legal move at the cursor."""
        return self.position.legal_moves()

    def play(self, moves: Moves) -> None:
        """Play text, a Move, or an iterable of either: all of it, or none. A word is an action."""
        with self._lock:
            if steps := read_steps(self.position, moves):
                self._branch(self._step, steps, self._step + len(steps))

    def undo(self) -> bool:
        """Go back one action, and say whether there was one. Nothing is deleted."""
        return self._skip(-1)

    def redo(self) -> bool:
        """Go forward one action, and say whether there was one."""
        return self._skip(+1)

    def prune(self) -> None:
        """Drop every variation in the game, and keep the current line."""
        with self._lock:
            self._history.prune()
            self._changed()

    def view(self, *, seed: int = 0) -> View:
        """What a player knows at the cursor."""
        with self._lock:
            line, first = self._history.line, self._step
            while first and line[first].move is not DRAW:
                first -= 1
            earlier = (node.position for node in line[first : self._step])
            return View(self.position, earlier, seed=seed)

    def copy(self) -> Game:
        """An independent game with the same moves, variations, comments, tags and cursor."""
        with self._lock:
            other = Game(position=self.start)
            other._deal, other._step, other._history = self._deal, self._step, self._history.copy()
            other.tags.update(self._tags)
            return other

    def to_text(self) -> str:
        """The game's record."""
        from . import record

        with self._lock:
            return record.write(self)

    @classmethod
    def from_text(cls, text: str) -> Game:
        """Read a record, or raise InvalidRecord with the line and the cause."""
        from . import record

        return record.read(text)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the record to a file, by custom named `*.ft`: the whole of it, or nothing."""
        from . import record

        record.save(self.to_text(), path)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Game:
        """Read a record from a file."""
        from . import record

        return record.load(path)

    @property
    def _node(self) -> Node:
        with self._lock:
            return self._history.line[self._step]

    def _branch(self, at: int, steps: Sequence[Step], cursor: int) -> None:
        """Make `steps` the current line after step `at`, and move the cursor, as one change."""
        with self._lock:
            if steps:
                self._history.play(at, steps)
            self._step = cursor
            self._changed()

    def _add_variation(self, step: int, moves: Moves, comment: str = "") -> bool:
        """Add a side line from a step, with a comment on its first action off the current line.

        The line and the cursor stay. Moves that never part from the line add nothing: False.
        """
        with self._lock:
            step = self._check_step(step)
            steps = read_steps(self._history.line[step].position, moves)
            if added := self._history.add_variation(step, steps, comment):
                self._changed()
            return added

    def _check_step(self, step: int) -> int:
        last = len(self._history.moves)
        with suppress(TypeError):
            if type(step).__name__ not in ("bool", "bool_") and 0 <= operator.index(step) <= last:
                return operator.index(step)
        raise GameError(f"The step is a whole number from 0 to {last}, not {quote(step)}")

    def _skip(self, direction: int) -> bool:
        with self._lock:
            line, step = self._history.line, self._step + direction
            if not 0 <= step < len(line):
                return False
            while line[step].inside_action:
                step += direction
            self.step = step
            return True

    def _changed(self) -> None:
        """Tell every listener, even after one that raises; then raise the first error."""
        errors = []
        for listener in tuple(self._listeners):
            try:
                listener()
            except Exception as error:
                errors.append(error)
        if errors:
            raise errors[0]

    def _summary(self) -> str:
        start = f"Deal {self._deal}" if self._deal else "Set position"
        return f"{start}, step {self._step} of {len(self._history.moves)}, {self.status}"

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        lines = (self._tags.get("Title"), self._summary(), self.comment)
        return self.position._picture(" · ".join(filter(None, lines)))

    def __str__(self) -> str:
        return self._repr_mimebundle_()["text/plain"]

    def __repr__(self) -> str:
        return f"<Game: {self._summary()}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Game.from_text, (self.to_text(),)


def read_steps(position: Position, moves: Moves) -> list[Step]:
    """Check moves against the rules, one after another from `position`."""
    steps: list[Step] = []
    for action in actions(moves):
        limits.MOVES.check(len(steps) + len(action))  # an iterable may be endless
        for index, word in enumerate(action):
            try:
                move = read_move(word, position)
                position = position._after(move)
            except GameError as error:
                if steps:
                    error.add_note(f"That is move {len(steps) + 1} of those given: {quote(word)}.")
                raise
            steps.append(Step(move, position, joined=index > 0))
    return steps


def as_game(start: int | Position | Game) -> Game:
    """A game of one's own to play on, from a deal number, a Position, or a copy of a Game."""
    if isinstance(start, Game):
        return start.copy()
    if isinstance(getattr(start, "game", None), Game):
        raise TypeError("Give the board's game, board.game, and not the board itself")
    return Game(position=start) if isinstance(start, Position) else Game(check_deal(start))
