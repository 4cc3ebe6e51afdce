"""A game as the other packages change it: a tree with a cursor, a lock and listeners."""

import threading
from collections.abc import Callable, Sequence

from ..errors import GameError, quote
from ..rules.notation import Moves, actions, read_move
from ..rules.position import Position
from ..rules.position_base import table_of
from ..whole_numbers import whole_number
from . import limits
from .nodes import Node, Step
from .tree import Tree


class History:
    """Each change holds the lock, and is then told to the listeners."""

    def __init__(self, start: Position) -> None:
        self.tree = Tree(start)
        self.step = 0
        self.lock = threading.RLock()  # a cell and the board's messages may run on two threads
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
        with self.lock:
            if (step := self.check_step(step)) != self.step:
                self.step = step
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
        with self.lock:
            if steps:
                self.tree.play(at, steps)
            self.step = at + len(steps) if cursor is None else cursor
            self.changed()

    def add_variation(self, at: int, moves: Moves, comment: str = "") -> bool:
        """Add a side line from a step, with a comment on its first action off the current line.

        The line and the cursor stay. Moves that never part from the line add nothing: False.
        """
        with self.lock:
            if added := self.tree.add_variation(at, self.read(at, moves), comment):
                self.changed()
            return added

    def comment(self, at: int, text: str) -> None:
        if not isinstance(text, str):
            raise GameError(f"A comment must be text, not {quote(text)}")
        with self.lock:
            if text != self.line[at].comment:
                self.tree.comment(at, text)
                self.changed()

    def prune(self) -> None:
        with self.lock:
            self.tree.prune()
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
