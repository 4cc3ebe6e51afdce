"""How large a game may grow. Whatever stays within these can be saved and read back."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ...texts import number, say
from ..errors import GameError
from .nodes import Node, Step, descendants, follow


class Limit(NamedTuple):
    most: int
    name: str

    def check(self, amount: int) -> None:
        if amount > self.most:
            raise GameError(say(f"records.limit_{self.name}", most=number(self.most)))


MOVES = Limit(100_000, "moves")  # variations included
NESTING = Limit(1_000, "nesting")  # variations inside variations
COMMENTS = Limit(1_000_000, "comments")  # characters, all comments and marks together
MARKS = Limit(100, "marks")  # on one position
TAGS = Limit(100_000, "tags")  # characters, all names and values together

# A game within the limits above is always within these, which stop a reader early.
BRACKETS = Limit(500_000, "brackets")  # a comment, a tag or a position's marks count as one
SIZE = Limit(16_000_000, "size")  # characters of a text, bytes of a file
MARK_LETTERS = Limit(10_000, "mark_letters")  # of one position's marks, as they are typed
TABLE = Limit(100_000, "table")  # characters of a position's text


class Usage(NamedTuple):
    """How many moves a tree holds, and how many letters of comments and of marks."""

    moves: int = 0
    letters: int = 0
    marks: int = 0

    def plus(self, moves: int = 0, letters: int = 0, marks: int = 0) -> Usage:
        more = Usage(self.moves + moves, self.letters + letters, self.marks + marks)
        MOVES.check(more.moves)
        COMMENTS.check(more.letters + more.marks)
        return more


def check_nesting(start: Node) -> None:
    measure_nesting([start, *descendants(start)])
    NESTING.check(start.nesting)


def check_new_line(start: Node, steps: Sequence[Step], old: Sequence[Node]) -> None:
    """The lines that `steps` pass over, the `old` one first, will lie one level deeper."""
    measure_nesting(old)
    for node in _passed_over(start, steps):
        NESTING.check(1 + node.nesting)


def check_variation(start: Node, steps: Sequence[Step]) -> None:
    NESTING.check(len(_passed_over(start, steps)))


def measure_nesting(nodes: Sequence[Node]) -> None:
    """Work out the `nesting` of nodes that are listed before their children."""
    for node in reversed(nodes):
        node.nesting = node.children[0].nesting if node.children else 0
        for other in node.children[1:]:
            node.nesting = max(node.nesting, 1 + other.nesting)


def _passed_over(start: Node, steps: Sequence[Step]) -> list[Node]:
    """The first node of each line that `steps` turn off from."""
    forks = zip([start, *follow(start, steps)], steps, strict=False)
    return [
        f.children[0] for f, step in forks if f.children and f.children[0].move is not step.move
    ]
