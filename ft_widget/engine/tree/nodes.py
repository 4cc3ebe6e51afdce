"""The nodes of a game's tree, and the ways through them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ..rules.moves import DRAW, Line, Move
from ..rules.position import Position, View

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
    joined: bool = False  # never across a comment, marks or a fork
    comment: str = ""
    marks: str = ""
    nesting: int = 0  # of the variations after it; kept true only off the current line
    children: list[Node] = field(default_factory=list)

    @property
    def step(self) -> Step:
        return Step(self.move, self.position, self.joined)

    def child(self, move: Move) -> Node | None:
        return next((child for child in self.children if child.move is move), None)

    @property
    def inside_action(self) -> bool:
        return bool(self.children) and self.children[0].joined

    @property
    def is_noted(self) -> bool:
        return bool(self.comment or self.marks)

    def end_action(self) -> None:
        for child in self.children:
            child.joined = False

    def prefer(self, child: Node) -> None:
        """Let `child` continue the line."""
        self.children.remove(child)
        self.children.insert(0, child)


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


def view_at(node: Node, seed: int = 0) -> View:
    """What a player knows at a node, with the positions since the last draw."""
    here, earlier = node.position, []
    while node.parent and node.move is not DRAW:
        node = node.parent
        earlier.append(node.position)
    return View(here, earlier[::-1], seed=seed)


def moves_between(earlier: Node, later: Node) -> Line:
    """Those that lead from one node to another. There are none if it does not come after it."""
    moves: list[Move] = []
    while later is not earlier and later.parent:
        moves.append(later.move)
        later = later.parent
    return tuple(reversed(moves)) if later is earlier else ()


def lines_from(start: Node) -> Iterator[Line]:
    """The moves to each end of the tree, along the current line first."""
    moves: list[Move] = []
    stack = [(start, 0)]
    while stack:
        node, depth = stack.pop()
        moves[depth:] = [node.move]
        stack += [(child, depth + 1) for child in reversed(node.children)]
        if not node.children:
            yield tuple(moves[1:])


def follow(node: Node, steps: Sequence[Step]) -> list[Node]:
    """The nodes that the first of `steps` already have."""
    known = []
    for step in steps:
        if (child := node.child(step.move)) is None:
            break
        known.append(node := child)
    return known


def descendants(start: Node) -> list[Node]:
    """Every node after `start`, variations included, each after its parent."""
    nodes = list(start.children)
    for node in nodes:
        nodes += node.children
    return nodes
