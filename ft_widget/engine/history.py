"""A game as a tree of moves, with one current line through it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from . import limits
from .errors import GameError, quote
from .moves import DRAW, Move
from .position import Position

Bracket = Literal["(", ")"]


class Step(NamedTuple):
    """A checked move, the position after it, and whether it continues an action."""

    move: Move
    position: Position
    joined: bool


@dataclass(slots=True, eq=False, repr=False)
class Node:
    """A step in the tree. Its first child continues its line; the others are variations."""

    move: Move
    position: Position
    parent: Node | None = None
    joined: bool = False  # never across a comment or a fork
    comment: str = ""
    children: list[Node] = field(default_factory=list)

    def child(self, move: Move) -> Node | None:
        return next((child for child in self.children if child.move is move), None)

    @property
    def inside_action(self) -> bool:
        return bool(self.children) and self.children[0].joined

    def end_action(self) -> None:
        for child in self.children:
            child.joined = False


class History:
    """The tree, kept within the limits of a record. `line[0]` is the start, and has no move."""

    def __init__(self, start: Position) -> None:
        self.line = [Node(DRAW, start)]
        self.moves: list[Move] = []  # those of `line`, kept apart so that copying them is quick
        self._size = 0
        self._comment_size = 0

    def play(self, at: int, steps: Sequence[Step]) -> None:
        """Make `steps` the current line after `line[at]`, and keep the old one as a variation."""
        node = self.line[at]
        known = self._follow(node, steps)
        for fork, taken in zip([node, *known], [*known, None], strict=True):
            leaves = taken is not None or len(known) < len(steps)
            if leaves and fork.children and fork.children[0] is not taken:
                _check_nesting(1 + _nesting(fork.children[0]))
        self.switch(at, self.add(node, steps))

    def add(self, node: Node, steps: Sequence[Step]) -> list[Node]:
        """Grow `steps` from `node`, last among its variations, and return their nodes."""
        known = self._follow(node, steps)
        size = self._size + len(steps) - len(known)
        limits.check(size, limits.MOVES, "moves")
        self._size = size
        path = []
        for move, position, joined in steps:
            child = node.child(move)
            if child is None:
                node.end_action()
                child = Node(move, position, node)
                node.children.append(child)
            child.joined = joined and len(node.children) == 1 and not node.comment
            path.append(node := child)
        if path:
            node.end_action()
        return path

    def switch(self, at: int, path: Sequence[Node]) -> None:
        """Make the current line run through `path`, which starts from `line[at]`."""
        if self.line[at + 1 : at + 1 + len(path)] == list(path):
            return
        for parent, node in zip([self.line[at], *path], path, strict=False):
            parent.children.remove(node)
            parent.children.insert(0, node)
        del self.line[at + 1 :], self.moves[at:]
        self.extend_line()

    def extend_line(self) -> None:
        while children := self.line[-1].children:
            self.line.append(children[0])
            self.moves.append(children[0].move)

    def comment(self, node: Node, text: str) -> None:
        if not isinstance(text, str):
            raise GameError(f"A comment must be text, not {quote(text)}")
        size = self._comment_size - len(node.comment) + len(text)
        limits.check(size, limits.COMMENTS, "characters of comments")
        node.comment, self._comment_size = str(text), size
        if text:
            node.end_action()

    def prune(self) -> None:
        for node in self.line:
            del node.children[1:]
        self._size = len(self.moves)
        self._comment_size = sum(len(node.comment) for node in self.line)

    def copy(self) -> History:
        other = History(self.line[0].position)
        other._size, other._comment_size = self._size, self._comment_size
        pairs = [(self.line[0], other.line[0])]
        while pairs:
            node, twin = pairs.pop()
            twin.comment = node.comment
            twin.children = [Node(c.move, c.position, twin, c.joined) for c in node.children]
            pairs += zip(node.children, twin.children, strict=True)
        other.extend_line()
        return other

    @staticmethod
    def _follow(node: Node, steps: Sequence[Step]) -> list[Node]:
        """The nodes that the first of `steps` already have."""
        known = []
        for step in steps:
            if (child := node.child(step.move)) is None:
                break
            known.append(node := child)
        return known


def walk(start: Node) -> Iterator[Node | Bracket]:
    """The nodes after `start` in a record's order: an action, its variations in brackets, on."""
    # A stack, since variations nest deeper than Python may recurse.
    stack: list[tuple[Node, list[Node]] | Bracket] = []
    if start.children:
        stack.append((start.children[0], start.children[1:]))
    while stack:
        item = stack.pop()
        if isinstance(item, str):
            yield item
            continue
        node, others = item
        yield node
        while node.inside_action:
            yield (node := node.children[0])
        if node.children:
            stack.append((node.children[0], node.children[1:]))
        for other in reversed(others):
            stack += [")", (other, []), "("]


def _nesting(start: Node) -> int:
    depth = deepest = 0
    for item in walk(start):
        if isinstance(item, str):
            depth += 1 if item == "(" else -1
            deepest = max(deepest, depth)
    return deepest


def _check_nesting(depth: int) -> None:
    limits.check(depth, limits.NESTING, "variations inside each other; prune() drops them")
