"""A game as the other packages change it: a tree with a cursor, a lock and listeners."""

import threading
from collections.abc import Callable, Sequence
from typing import TypeVar

from ...texts import say
from ..errors import GameError, quote
from ..rules.notation import Moves, actions, read_move
from ..rules.position import Position
from ..rules.position_base import table_of
from ..whole_numbers import whole_number
from . import limits
from .marks import Marks, read_marks
from .nodes import Node, Step, follow
from .tree import Tree

T = TypeVar("T")


class History:
    """Each change holds the lock, is made whole or not at all, and is told to the listeners."""

    def __init__(self, start: Position) -> None:
        self.tree = Tree(start)
        self.step = 0
        self.lock = threading.RLock()  # a cell and the board's messages may run on two threads
        self.edits = 0  # of the tree and the tags, so that what is worked out from them can be kept
        self.listeners: list[Callable[[], None]] = []

    @property
    def line(self) -> list[Node]:
        """The start, and a node for each move of the current line."""
        return self.tree.line

    @property
    def length(self) -> int:
        return len(self.tree.moves)

    @property
    def node(self) -> Node:
        """The node at the cursor."""
        with self.lock:
            return self.tree.line[self.step]

    def check_step(self, step: int) -> int:
        if (checked := whole_number(step, 0, self.length)) is None:
            raise GameError(
                f"The step is a whole number from 0 to {self.length}, not {quote(step)}"
            )
        return checked

    def seek(self, step: int) -> None:
        """Told even where the cursor stands already, since a page's replay may be ahead of it."""
        with self.lock:
            self.step = self.check_step(step)
            self.changed()

    def skip(self, direction: int) -> bool:
        """Move the cursor by one action, and say whether there was one."""
        with self.lock:
            line, step = self.line, self.step + direction
            if not 0 <= step < len(line):
                return False
            while line[step].inside_action:
                step += direction
            self.seek(step)
            return True

    def read(self, at: int, moves: Moves) -> list[Step]:
        """Check moves against the rules, from a step of the current line."""
        return read_steps(self.line[self.check_step(at)].position, moves)

    def branch(self, at: int, steps: Sequence[Step], cursor: int | None = None) -> None:
        """Make `steps` the current line after step `at`. The cursor goes to their end, or there."""

        def play() -> None:
            if steps:
                self.tree.play(at, steps)
            self.step = at + len(steps) if cursor is None else cursor

        with self.lock:
            self._edit(at, self._path(at, steps), play)

    def add_variation(self, at: int, moves: Moves, comment: str = "") -> bool:
        """Add a side line from a step, with a comment on its first action off the current line.

        The line and the cursor stay. Moves that never part from the line add nothing: False.
        """
        with self.lock:
            steps = self.read(at, moves)
            path = self._path(at, steps)
            return self._edit(at, path, lambda: self.tree.add_variation(at, steps, comment))

    def note_line(self, at: int, moves: Sequence[str], label: str) -> bool:
        """Add a labelled variation. One that only runs on past the last move has nothing to be a
        variation of, so it is spelt out in a comment: False.
        """
        with self.lock:
            if not (added := self.add_variation(at, moves, label)):
                self.add_comment(at, " ".join([label, *moves]))
            return added

    def node_at(self, at: int, moves: Moves = ()) -> Node:
        """That of a step, or where a variation's `moves` lead from it."""
        steps = self.read(at, moves)
        *before, node = self._path(at, steps)
        if len(before) < len(steps):
            raise GameError(say("play.stale"))
        return node

    def comment(self, at: int, text: str, moves: Moves = ()) -> None:
        if not isinstance(text, str):
            raise GameError(f"A comment must be text, not {quote(text)}")
        with self.lock:
            if text != (node := self.node_at(at, moves)).comment:
                self._edit(at, [node], lambda: self.tree.annotate(node, text))

    def mark(self, at: int, marks: Marks, moves: Moves = ()) -> None:
        with self.lock:
            node = self.node_at(at, moves)
            if (text := read_marks(marks, table_of(node.position))) != node.marks:
                self._edit(at, [node], lambda: self.tree.mark(node, text))

    def add_comment(self, at: int, text: str) -> None:
        """The old comment stays, and adding the same again adds nothing."""
        with self.lock:
            if text not in (old := self.line[at].comment):
                self.comment(at, f"{old} {text}" if old else text)

    def add_marks(self, at: int, marks: str) -> None:
        with self.lock:
            self.mark(at, [self.line[at].marks, marks])

    def prune(self) -> None:
        with self.lock:
            self._edit(0, self.line, self.tree.prune)

    def retagged(self) -> None:
        self.edits += 1
        self.changed()

    def changed(self) -> None:
        """Tell every listener, even after one that raises; then raise the first error."""
        errors = []
        for listener in tuple(self.listeners):
            try:
                listener()
            except Exception as error:
                errors.append(error)
        if errors:
            raise errors[0]

    def _path(self, at: int, steps: Sequence[Step]) -> list[Node]:
        return [self.line[at], *follow(self.line[at], steps)]

    def _edit(self, at: int, touched: Sequence[Node], change: Callable[[], T]) -> T:
        step, take_back = self.step, self.tree.prepare(at, touched)
        self.edits += 1
        try:
            outcome = change()
        except BaseException:  # an interrupt may land on any line
            take_back()
            self.step = step
            raise
        self.changed()
        return outcome


def read_steps(position: Position, moves: Moves) -> list[Step]:
    """Check moves against the rules, one after another from `position`."""
    steps: list[Step] = []
    for action in actions(moves):
        limits.MOVES.check(len(steps) + len(action))  # an iterable may be endless
        for index, word in enumerate(action):
            try:
                move = read_move(word, table_of(position))
                position = position.after(move)
            except GameError as error:
                if steps:
                    error.add_note(f"That is move {len(steps) + 1} of those given: {quote(word)}.")
                raise
            steps.append(Step(move, position, joined=index > 0))
    return steps
