"""What a teacher's record says: where the lesson starts, its words, and the lines that solve it."""

import re
from collections.abc import Iterator

from ..engine import Game, GameError, Node, history_of, quote, walk
from ..texts import Phrase, check_language, translate
from .goal import read_goal
from .translations import read_comment, read_tag


class LessonRecord:
    """A record, read as a lesson."""

    def __init__(self, record: Game) -> None:
        self._record = record.copy()
        if "Goal" not in record.tags:
            raise GameError('A lesson needs a Goal tag, such as [Goal "empty a column"]')
        self.start = history_of(self._record).line[_read_start(record)]
        self.goal = read_goal(record.tags["Goal"], self.start.position)

    def tag(self, name: str) -> Phrase:
        return read_tag(self._record, name)

    def nodes(self) -> Iterator[Node]:
        """Every step after the start, variations included, each after its parent."""
        return (node for node in walk(self.start) if isinstance(node, Node))

    def solutions(self) -> Iterator[list[Node]]:
        """The recorded lines that reach the goal, each cut off there, the main line first."""
        path: list[Node] = []
        stack = [(node, 1) for node in reversed(self.start.children)]
        while stack:
            node, moves = stack.pop()
            path[moves - 1 :] = [node]
            if self.goal.overstep(node.position, moves):
                continue
            if self.goal.missing(node.position):
                stack += [(child, moves + 1) for child in reversed(node.children)]
            else:
                yield path.copy()

    def blank_game(self) -> Game:
        """The start, and nothing else of the record."""
        if self._record.deal and self.start.parent is None:
            return Game(self._record.deal)
        return Game(position=self.start.position)

    def commented_game(self, language: str) -> Game:
        """The record from the start on, with its comments in one language."""
        check_language(language)
        game = self.blank_game()
        history_of(game).tree.copy_from(
            self.start, lambda node: translate(read_comment(node.comment), language)
        )
        return game


def _read_start(record: Game) -> int:
    text, last = record.tags.get("Start", "0").strip(), len(record.moves)
    if not re.fullmatch(r"\d{1,6}", text) or int(text) > last:
        raise GameError(f"The Start tag is a step from 0 to {last}, not {quote(text)}")
    return int(text)
