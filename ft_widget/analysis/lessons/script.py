"""What a teacher's record says: where the lesson starts, its words, and the lines that solve it."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ...engine.errors import GameError, quote
from ...engine.game import Game
from ...engine.history import Node, Step, walk
from ...texts import Phrase, check_language, translate
from .goal import read_goal

NORWEGIAN = "[nb]"  # in a comment, it ends the English
_NORWEGIAN_AS_TYPED = re.compile(r"\[n[bo]\]", re.IGNORECASE)


class Script:
    """A record, read as a lesson."""

    def __init__(self, record: Game) -> None:
        self._record = record.copy()
        if "Goal" not in record.tags:
            raise GameError('A lesson needs a Goal tag, such as [Goal "empty a column"]')
        self.start = self._record._history.line[_read_start(record)]
        self.goal = read_goal(record.tags["Goal"], self.start.position)

    def tag(self, name: str) -> Phrase:
        """A tag in both languages. Either stands in for the other."""
        en, nb, no = (self._record.tags.get(name + end, "").strip() for end in ("", ".nb", ".no"))
        return Phrase(en or nb or no, nb or no or en)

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
        history = game._history
        twins = {self.start: history.line[0]}
        for node in self.nodes():
            assert node.parent
            (twins[node],) = history.grow(twins[node.parent], [step_of(node)])
        for node, twin in twins.items():
            history.annotate(twin, translate(comment_of(node), language))
        history.settle()
        return game


def step_of(node: Node) -> Step:
    return Step(node.move, node.position, node.joined)


def comment_of(node: Node) -> Phrase:
    """A comment in both languages: "English [nb] norsk". Either stands in for the other."""
    parts = _NORWEGIAN_AS_TYPED.split(node.comment, maxsplit=1)
    en, nb, *_ = (" ".join(part.split()) for part in (*parts, ""))
    return Phrase(en or nb, nb or en)


def _read_start(record: Game) -> int:
    text, last = record.tags.get("Start", "0").strip(), len(record.moves)
    if not re.fullmatch(r"\d{1,6}", text) or int(text) > last:
        raise GameError(f"The Start tag is a step from 0 to {last}, not {quote(text)}")
    return int(text)
