"""What a teacher's record says: where the lesson starts, its goal, and its words."""

import re
from collections.abc import Callable, Hashable, Sequence

from ..engine import Game, GameError, Node, Position, quote
from ..texts import Phrase, check_language, translate
from .translations import read_comment, read_tag


class LessonRecord:
    """A record, read as a lesson."""

    def __init__(self, record: Game) -> None:
        self._record = record.copy()
        if "Goal" not in record.tags:
            raise GameError('A lesson needs a Goal tag, such as [Goal "empty a column"]')
        self.start = self._record.nodes[_read_start(record)]
        self.goal = record.tags["Goal"]

    def tag(self, name: str) -> Phrase:
        return read_tag(self._record, name)

    @property
    def asks_for_plan(self) -> bool:
        return bool(re.fullmatch(r"\s*find\s+(the\s+)?best\s+plan[\s.]*", self.goal, re.IGNORECASE))

    def commentator(
        self, shape: Callable[[Position], Hashable], praised: set[Node]
    ) -> Callable[[Sequence[Node], bool], Phrase]:
        """Gives the teacher's word on a line's last action. Praise is held back from a failure.

        It goes by `shape`, so that a comment is found whichever way the player came to it.
        """
        nodes = [self.start, *(node for node in self.start.walk() if isinstance(node, Node))]
        commented = {shape(node.position): node for node in reversed(nodes) if node.comment}

        def comment(line: Sequence[Node], failed: bool) -> Phrase:
            for node in reversed(line):
                known = commented.get(shape(node.position))
                if known and not (failed and (known in praised or known is self.start)):
                    return read_comment(known.comment)
                if not node.joined:
                    break
            return Phrase("")

        return comment

    @property
    def marks(self) -> dict[Position, str]:
        """The teacher's, for whichever way the player comes to their position."""
        nodes = [self.start, *self.start.descendants()]
        return {node.position: node.marks for node in reversed(nodes) if node.marks}

    def blank_game(self) -> Game:
        """The start, and nothing else of the record."""
        return Game(position=self.start.position) if self.start.parent else self._record.unplayed()

    def commented_game(self, language: str) -> Game:
        """The record from the start on, with its comments in one language."""
        check_language(language)
        game = self.blank_game()
        game.tree.copy_from(
            self.start, lambda node: translate(read_comment(node.comment), language)
        )
        return game


def _read_start(record: Game) -> int:
    text, last = record.tags.get("Start", "0").strip(), len(record.moves)
    if not re.fullmatch(r"\d{1,6}", text) or int(text) > last:
        raise GameError(f"The Start tag is a step from 0 to {last}, not {quote(text)}")
    return int(text)
