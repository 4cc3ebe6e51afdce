"""A game's moves as a tree, with one current line through it."""

from collections.abc import Callable, Sequence

from ..rules.moves import DRAW, Move
from ..rules.position import Position
from .limits import Usage, check_nesting, check_new_line, check_variation, measure_nesting
from .nodes import Node, Step, descendants, follow


class Tree:
    """`line[0]` is the start, and has no move. A change that would pass a limit is not made."""

    def __init__(self, start: Position) -> None:
        self.line = [Node(DRAW, start)]
        self.moves: list[Move] = []  # those of `line`, kept apart so that copying them is quick
        # Told the step of a coming change: what is worked out from the line before it holds.
        self.watchers: list[Callable[[int], None]] = []
        self._usage = Usage()

    @property
    def has_marks(self) -> bool:
        return self._usage.marks > 0

    def prepare(self, at: int, touched: Sequence[Node]) -> Callable[[], None]:
        """Call this before a change to nodes from `line[at]` on. It gives what takes that back."""
        for watcher in self.watchers:
            watcher(at)
        usage = self._usage
        nodes = [node for parent in touched for node in (parent, *parent.children)]
        kept = [(node, node.children[:], node.comment, node.marks, node.joined) for node in nodes]

        def take_back() -> None:
            for node, children, comment, marks, joined in kept:
                node.children, node.joined = children, joined
                node.comment, node.marks = comment, marks
            self._usage = usage
            del self.line[at + 1 :], self.moves[at:]
            self._extend_line()

        return take_back

    def play(self, at: int, steps: Sequence[Step]) -> None:
        """Make `steps` the current line after `line[at]`, and keep the old one as a variation."""
        shared = self._on_line(at, steps)
        if shared < len(steps):
            check_new_line(self.line[at], steps, old=self.line[at + shared + 1 :])
        path = self.grow(self.line[at], steps)
        for parent, node, step in zip([self.line[at], *path], path, steps, strict=False):
            parent.prefer(node)
            node.joined = step.joined and len(parent.children) == 1 and not parent.is_noted
        path[-1].end_action()
        if shared < len(steps):
            del self.line[at + 1 :], self.moves[at:]
            self._extend_line()

    def add_variation(self, at: int, steps: Sequence[Step], comment: str) -> bool:
        """Add `steps` after `line[at]` as a variation, if they part from the current line."""
        shared = self._on_line(at, steps)
        if shared == len(steps) or at + shared == len(self.moves):
            return False
        check_variation(self.line[at], steps)
        self._usage.plus(letters=len(comment) + 1)  # raises before anything has changed
        side = self.grow(self.line[at], steps)[shared:]
        first = next((node for node in side if not node.inside_action), side[-1])
        if comment not in first.comment:
            self.annotate(first, f"{first.comment} {comment}" if first.comment else comment)
        measure_nesting(side)
        return True

    def prune(self) -> None:
        for node in self.line:
            del node.children[1:]
        letters = sum(len(node.comment) for node in self.line)
        self._usage = Usage(len(self.moves), letters, sum(len(node.marks) for node in self.line))

    def copy_from(self, start: Node, comment: Callable[[Node], str]) -> None:
        """Fill a new tree with all that follows a node of another."""
        twins = {start: self.line[0]}
        for node in descendants(start):
            assert node.parent
            twins[node] = twin = Node(node.move, node.position, twins[node.parent], node.joined)
            twins[node.parent].children.append(twin)
        self._usage = Usage(len(twins) - 1)
        for node, twin in twins.items():
            if node.comment:
                self.annotate(twin, comment(node))
            if node.marks:
                self.mark(twin, node.marks)
        self.settle()

    # A record is read into a new tree with `grow`, `annotate` and `mark`, and then `settle`.

    def grow(self, node: Node, steps: Sequence[Step]) -> list[Node]:
        """The nodes of `steps` after `node`. Those that are new come last among their siblings."""
        path = follow(node, steps)
        new = steps[len(path) :]
        self._usage = self._usage.plus(moves=len(new))
        node = path[-1] if path else node
        for move, position, joined in new:
            node.end_action()
            child = Node(move, position, node, joined and not node.children and not node.is_noted)
            node.children.append(child)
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

    def settle(self) -> None:
        check_nesting(self.line[0])
        self._extend_line()

    def _on_line(self, at: int, steps: Sequence[Step]) -> int:
        """How many of the steps from `line[at]` keep to the current line."""
        path = follow(self.line[at], steps)
        ahead = self.line[at + 1 : at + 1 + len(path)]
        return sum(node is other for node, other in zip(path, ahead, strict=False))

    def _extend_line(self) -> None:
        while children := self.line[-1].children:
            self.line.append(children[0])
            self.moves.append(children[0].move)
