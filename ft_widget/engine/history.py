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
    nesting: int = 0  # of the variations after it; kept true only off the current line
    children: list[Node] = field(default_factory=list)

    def child(self, move: Move) -> Node | None:
        return next((child for child in self.children if child.move is move), None)

    @property
    def inside_action(self) -> bool:
        return bool(self.children) and self.children[0].joined

    def end_action(self) -> None:
        for child in self.children:
            child.joined = False

    def prefer(self, child: Node) -> None:
        """Let `child` continue the line."""
        self.children.remove(child)
        self.children.insert(0, child)


class History:
    """The tree, kept within the limits of a record. `line[0]` is the start, and has no move."""

    def __init__(self, start: Position) -> None:
        self.line = [Node(DRAW, start)]
        self.moves: list[Move] = []  # those of `line`, kept apart so that copying them is quick
        # The record's text for each node of `line`, as far as it has been written and still holds.
        self.written: list[str] = []
        self._size = 0
        self._comment_size = 0

    def play(self, at: int, steps: Sequence[Step]) -> None:
        """Make `steps` the current line after `line[at]`, and keep the old one as a variation."""
        known = _follow(self.line[at], steps)
        shared = self._on_line(at, known)
        if shared < len(steps):
            _measure(self.line[at + shared + 1 :])
            forks = [self.line[at], *known][shared : len(steps)]
            for fork, step in zip(forks, steps[shared:], strict=False):
                if fork.children and fork.children[0].move is not step.move:
                    limits.NESTING.check(1 + fork.children[0].nesting)
        path = self.grow(self.line[at], steps)
        for parent, node, step in zip([self.line[at], *path], path, steps, strict=False):
            parent.prefer(node)
            node.joined = step.joined and len(parent.children) == 1 and not parent.comment
        path[-1].end_action()
        del self.written[at:]
        if shared < len(steps):
            del self.line[at + 1 :], self.moves[at:]
            self._extend_line()

    def add_variation(self, at: int, steps: Sequence[Step], comment: str) -> bool:
        """Add `steps` after `line[at]` as a variation, if they part from the current line."""
        known = _follow(self.line[at], steps)
        shared = self._on_line(at, known)
        if shared == len(steps) or at + shared == len(self.moves):
            return False
        forks = zip([self.line[at], *known], steps, strict=False)
        limits.NESTING.check(
            sum(fork.children[0].move is not step.move for fork, step in forks if fork.children)
        )
        limits.COMMENTS.check(self._comment_size + len(comment) + 1)
        side = self.grow(self.line[at], steps)[shared:]
        first = next((node for node in side if not node.inside_action), side[-1])
        if comment not in first.comment:
            self.annotate(first, f"{first.comment} {comment}" if first.comment else comment)
        _measure(side)
        del self.written[at:]
        return True

    def comment(self, at: int, text: str) -> None:
        self.annotate(self.line[at], text)
        del self.written[at:]

    def prune(self) -> None:
        for node in self.line:
            del node.children[1:]
        self._size = len(self.moves)
        self._comment_size = sum(len(node.comment) for node in self.line)
        self.written.clear()

    def copy(self) -> History:
        other = History(self.line[0].position)
        other._size, other._comment_size = self._size, self._comment_size
        pairs = [(self.line[0], other.line[0])]
        while pairs:
            node, twin = pairs.pop()
            twin.comment, twin.nesting = node.comment, node.nesting
            twin.children = [Node(c.move, c.position, twin, c.joined) for c in node.children]
            pairs += zip(node.children, twin.children, strict=True)
        other._extend_line()
        return other

    # A record is read into a new History with `grow` and `annotate`, and then `settle`.

    def grow(self, node: Node, steps: Sequence[Step]) -> list[Node]:
        """The nodes of `steps` after `node`. Those that are new come last among their siblings."""
        path = _follow(node, steps)
        new = steps[len(path) :]
        limits.MOVES.check(self._size + len(new))
        self._size += len(new)
        node = path[-1] if path else node
        for move, position, joined in new:
            node.end_action()
            child = Node(move, position, node, joined and not node.children and not node.comment)
            node.children.append(child)
            path.append(node := child)
        return path

    def annotate(self, node: Node, text: str) -> None:
        if not isinstance(text, str):
            raise GameError(f"A comment must be text, not {quote(text)}")
        size = self._comment_size - len(node.comment) + len(text)
        limits.COMMENTS.check(size)
        node.comment, self._comment_size = str(text), size
        if text:
            node.end_action()

    def settle(self) -> None:
        nodes = [self.line[0]]
        for node in nodes:
            nodes += node.children
        _measure(nodes)
        limits.NESTING.check(self.line[0].nesting)
        self._extend_line()

    def _on_line(self, at: int, path: Sequence[Node]) -> int:
        """How many nodes of a path from `line[at]` lie on the current line."""
        ahead = self.line[at + 1 : at + 1 + len(path)]
        return sum(node is other for node, other in zip(path, ahead, strict=False))

    def _extend_line(self) -> None:
        while children := self.line[-1].children:
            self.line.append(children[0])
            self.moves.append(children[0].move)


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


def _follow(node: Node, steps: Sequence[Step]) -> list[Node]:
    """The nodes that the first of `steps` already have."""
    known = []
    for step in steps:
        if (child := node.child(step.move)) is None:
            break
        known.append(node := child)
    return known


def _measure(nodes: Sequence[Node]) -> None:
    """Work out the `nesting` of nodes that are listed before their children."""
    for node in reversed(nodes):
        node.nesting = node.children[0].nesting if node.children else 0
        for other in node.children[1:]:
            node.nesting = max(node.nesting, 1 + other.nesting)
