"""A game's moves as a tree, with one current line through it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, get_args

from . import limits
from .errors import GameError, quote
from .moves import DRAW, Line, Move, Moves, split_actions
from .position import Position, View

Bracket = Literal["(", ")"]

# Who made a move. "auto" is for safe cards that went home with no move of the player's before them.
Author = Literal["player", "hint", "solver", "strategy", "auto"]
AUTHORS: tuple[Author, ...] = get_args(Author)


class Step(NamedTuple):
    """A checked move, the position after it, whether it continues an action, and who made it."""

    move: Move
    position: Position
    joined: bool
    by: Author = "player"


def read_steps(position: Position, moves: Moves, by: Author = "player") -> list[Step]:
    """Check moves against the rules, one after another from `position`."""
    if by not in AUTHORS:
        raise GameError(f"by must be one of {', '.join(AUTHORS)}, not {quote(by)}")
    steps: list[Step] = []
    for action in split_actions(moves):
        limits.MOVES.check(len(steps) + len(action))  # an iterable may be endless
        for index, word in enumerate(action):
            try:
                move = position.read_move(word)
                position = position.after(move)
            except GameError as error:
                if steps:
                    error.add_note(f"That is move {len(steps) + 1} of those given: {quote(word)}.")
                raise
            steps.append(Step(move, position, index > 0, by))
    return steps


@dataclass(slots=True, eq=False, repr=False)
class Node:
    """A step in the tree. Its first child continues its line; the others are variations."""

    move: Move
    position: Position
    parent: Node | None = None
    joined: bool = False  # to its parent, in one action
    by: Author = "player"  # who made the move first. Playing it again does not change that.
    comment: str = ""
    marks: str = ""
    nesting: int = 0  # how deep the variations after it go; out of date on the current line
    children: list[Node] = field(default_factory=list)

    @property
    def step(self) -> Step:
        return Step(self.move, self.position, self.joined, self.by)

    @property
    def inside_action(self) -> bool:
        return bool(self.children) and self.children[0].joined

    @property
    def has_notes(self) -> bool:
        return bool(self.comment or self.marks)

    def child(self, move: Move) -> Node | None:
        return next((child for child in self.children if child.move is move), None)

    def can_join(self, child: Node) -> bool:
        """An action ends at a comment, marks or a fork, and where someone else takes over."""
        return len(self.children) == 1 and not self.has_notes and self.by == child.by

    def end_action(self) -> None:
        for child in self.children:
            child.joined = False

    def prefer(self, child: Node) -> None:
        """Let `child` continue the line."""
        self.children.remove(child)
        self.children.insert(0, child)

    def view(self, seed: int = 0) -> View:
        """What a player knows here, with the positions since the last draw."""
        node, earlier = self, []
        while node.parent and node.move is not DRAW:
            node = node.parent
            earlier.append(node.position)
        return View(self.position, earlier[::-1], seed=seed)

    def moves_since(self, earlier: Node) -> Line:
        """The moves from an earlier node to this one, or none if it does not lead here."""
        node, moves = self, []
        while node is not earlier and node.parent:
            moves.append(node.move)
            node = node.parent
        return tuple(reversed(moves)) if node is earlier else ()

    def follow(self, steps: Sequence[Step]) -> list[Node]:
        """The nodes of these steps from here, for as long as the tree has them."""
        node, known = self, []
        for step in steps:
            if (child := node.child(step.move)) is None:
                break
            known.append(node := child)
        return known

    def descendants(self) -> list[Node]:
        """Every later node, variations included, each after its parent."""
        nodes = list(self.children)
        for node in nodes:
            nodes += node.children
        return nodes

    def lines(self) -> Iterator[Line]:
        """The moves from here to each end of the tree, along the current line first."""
        moves: list[Move] = []
        stack = [(self, 0)]
        while stack:
            node, depth = stack.pop()
            moves[depth:] = [node.move]
            stack += [(child, depth + 1) for child in reversed(node.children)]
            if not node.children:
                yield tuple(moves[1:])

    def walk(self) -> Iterator[Node | Bracket]:
        """The later nodes in a record's order: each action, and then its variations in brackets."""
        # A stack, since variations nest deeper than Python may recurse.
        stack: list[tuple[Node, list[Node]] | Bracket] = []
        if self.children:
            stack.append((self.children[0], self.children[1:]))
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


def is_helped(line: Iterable[Node]) -> bool:
    """Did the solver or a strategy make any of these moves? To follow a hint is to play."""
    return any(node.by in ("solver", "strategy") for node in line)


class _Usage(NamedTuple):
    """How many moves a tree holds, and how many letters of comments and of marks."""

    moves: int = 0
    letters: int = 0
    marks: int = 0

    def plus(self, moves: int = 0, letters: int = 0, marks: int = 0) -> _Usage:
        more = _Usage(self.moves + moves, self.letters + letters, self.marks + marks)
        limits.MOVES.check(more.moves)
        limits.COMMENTS.check(more.letters + more.marks)
        return more


class Tree:
    """`nodes` is the current line. The first is the start, whose move means nothing.

    A change that would pass a limit is not made.
    """

    def __init__(self, start: Position) -> None:
        self.nodes = [Node(DRAW, start)]
        self.moves: list[Move] = []  # those of `nodes`, kept apart so that copying them is quick
        # Each is called with the step where a change will begin, so that it can drop what it has
        # cached from there on.
        self.watchers: list[Callable[[int], None]] = []
        self.has_authors = False  # whether anyone but the player has ever made a move in it
        self._usage = _Usage()

    @property
    def has_marks(self) -> bool:
        return self._usage.marks > 0

    def prepare(self, at: int, touched: Sequence[Node]) -> Callable[[], None]:
        """Call this before changing the tree from step `at` on. Returns a function to undo that."""
        for watcher in self.watchers:
            watcher(at)
        usage, has_authors = self._usage, self.has_authors
        nodes = [node for parent in touched for node in (parent, *parent.children)]
        kept = [(node, node.children[:], node.comment, node.marks, node.joined) for node in nodes]

        def take_back() -> None:
            for node, children, comment, marks, joined in kept:
                node.children, node.joined = children, joined
                node.comment, node.marks = comment, marks
            self._usage, self.has_authors = usage, has_authors
            del self.nodes[at + 1 :], self.moves[at:]
            self._extend_line()

        return take_back

    def play(self, at: int, steps: Sequence[Step]) -> None:
        """Make `steps` the current line after `nodes[at]`, and keep the old one as a variation."""
        shared = self._on_line(at, steps)
        if shared < len(steps):
            _check_new_line(self.nodes[at], steps, old=self.nodes[at + shared + 1 :])
        path = self.grow(self.nodes[at], steps)
        for parent, node, step in zip([self.nodes[at], *path], path, steps, strict=False):
            parent.prefer(node)
            node.joined = step.joined and parent.can_join(node)
        path[-1].end_action()
        if shared < len(steps):
            del self.nodes[at + 1 :], self.moves[at:]
            self._extend_line()

    def add_variation(self, at: int, steps: Sequence[Step], comment: str) -> bool:
        """Add `steps` after `nodes[at]` as a variation, if they part from the current line."""
        shared = self._on_line(at, steps)
        if shared == len(steps) or at + shared == len(self.moves):
            return False
        limits.NESTING.check(len(_passed_over(self.nodes[at], steps)))
        self._usage.plus(letters=len(comment) + 1)  # raises before anything has changed
        known = set(self.nodes[at].follow(steps))
        side = self.grow(self.nodes[at], steps)[shared:]
        if not any(comment in node.comment for node in side):
            node = _place_for_comment(side, known)
            self.annotate(node, f"{node.comment}\n{comment}" if node.comment else comment)
        _measure_nesting(side)
        return True

    def prune(self) -> None:
        for node in self.nodes:
            del node.children[1:]
        letters = sum(len(node.comment) for node in self.nodes)
        self._usage = _Usage(len(self.moves), letters, sum(len(node.marks) for node in self.nodes))

    def copy_from(self, start: Node, comment: Callable[[Node], str]) -> None:
        """Fill a new tree with all that follows a node of another."""
        copies = {start: self.nodes[0]}
        for node in start.descendants():
            assert node.parent
            parent = copies[node.parent]
            copies[node] = copy = Node(node.move, node.position, parent, node.joined, node.by)
            parent.children.append(copy)
            self.has_authors |= node.by != "player"
        self._usage = _Usage(len(copies) - 1)
        for node, copy in copies.items():
            if node.comment:
                self.annotate(copy, comment(node))
            if node.marks:
                self.mark(copy, node.marks)
        self.finish_building()

    # A record is read into a new tree with `grow`, `annotate` and `mark`, and `finish_building`.

    def grow(self, node: Node, steps: Sequence[Step]) -> list[Node]:
        """The nodes of `steps` after `node`. Those that are new come last among their siblings."""
        path = node.follow(steps)
        new = steps[len(path) :]
        self._usage = self._usage.plus(moves=len(new))
        node = path[-1] if path else node
        for move, position, joined, by in new:
            node.end_action()
            node.children.append(child := Node(move, position, node, by=by))
            child.joined = joined and node.can_join(child)
            self.has_authors |= by != "player"
            path.append(node := child)
        return path

    def annotate(self, node: Node, text: str) -> None:
        self._usage = self._usage.plus(letters=len(text) - len(node.comment))
        node.comment = str(text)
        if text:
            node.end_action()

    def mark(self, node: Node, marks: str) -> None:
        self._usage = self._usage.plus(marks=len(marks) - len(node.marks))
        node.marks = marks
        if marks:
            node.end_action()

    def finish_building(self) -> None:
        start = self.nodes[0]
        _measure_nesting([start, *start.descendants()])
        limits.NESTING.check(start.nesting)
        self._extend_line()

    def _on_line(self, at: int, steps: Sequence[Step]) -> int:
        """How many of the steps from `nodes[at]` keep to the current line."""
        path = self.nodes[at].follow(steps)
        ahead = self.nodes[at + 1 : at + 1 + len(path)]
        return sum(node is other for node, other in zip(path, ahead, strict=False))

    def _extend_line(self) -> None:
        while children := self.nodes[-1].children:
            self.nodes.append(children[0])
            self.moves.append(children[0].move)


def _place_for_comment(side: Sequence[Node], known: set[Node]) -> Node:
    """A variation's first action. If another line has its comment there, one of this line's own."""
    ends = [node for node in side if not node.inside_action] or [side[-1]]
    if not ends[0].comment:
        return ends[0]
    return min(ends, key=lambda node: (node in known, bool(node.comment)))


def _check_new_line(start: Node, steps: Sequence[Step], old: Sequence[Node]) -> None:
    """Each line that `steps` turn off from, the `old` one too, will be nested a level deeper."""
    _measure_nesting(old)
    for node in _passed_over(start, steps):
        limits.NESTING.check(1 + node.nesting)


def _measure_nesting(nodes: Sequence[Node]) -> None:
    """Work out the `nesting` of nodes that are listed before their children."""
    for node in reversed(nodes):
        node.nesting = node.children[0].nesting if node.children else 0
        for other in node.children[1:]:
            node.nesting = max(node.nesting, 1 + other.nesting)


def _passed_over(start: Node, steps: Sequence[Step]) -> list[Node]:
    """The first node of each line that `steps` turn off from."""
    forks = zip([start, *start.follow(steps)], steps, strict=False)
    return [
        f.children[0] for f, step in forks if f.children and f.children[0].move is not step.move
    ]
