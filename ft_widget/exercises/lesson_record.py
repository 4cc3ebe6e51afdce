"""What a teacher's record says: where the lesson starts, its goal, and its words.

The words may be in several languages, as in the tag `Title.nb` and the comment
`{English [nb] norsk}`. A text that is missing in one language is shown in the first that has it.
"""

import re
from collections.abc import Callable, Hashable, Sequence

from ..engine import DRAW, Game, GameError, Line, Node, Position, first_turn, quote, read_steps
from ..strategies import PRINCIPLES
from ..texts import LANGUAGES, Phrase, check_language, in_every_language, template, translate

OWN_MISTAKE_TAG = "OwnMistake"  # the Trap is what the player did in a game

# The codes that a record may use for each language other than English.
_CODES = {code: [code, *template("language.other_codes", code).split()] for code in LANGUAGES[1:]}


class LessonRecord:
    """A record, read as a lesson."""

    def __init__(self, record: Game) -> None:
        self._record = record.copy()
        if "Goal" not in record.tags:
            raise GameError('A lesson needs a Goal tag, such as [Goal "empty a column"]')
        self.start = self._record.nodes[_read_start(record)]
        self.goal = record.tags["Goal"]

    def tag(self, name: str) -> Phrase:
        given = {"en": self._record.tags.get(name, "").strip()}
        for language, codes in _CODES.items():
            values = (self._record.tags.get(f"{name}.{code}", "").strip() for code in codes)
            given[language] = next(filter(None, values), "")
        return _with_fallback(given)

    @property
    def asks_for_plan(self) -> bool:
        return bool(re.fullmatch(r"\s*find\s+(the\s+)?best\s+plan[\s.]*", self.goal, re.IGNORECASE))

    @property
    def principle(self) -> str | None:
        """The page of the guide that a lesson links to after a try."""
        name = self._record.tags.get("Principle", "").strip().lower()
        return name if name in PRINCIPLES else None

    @property
    def main_line(self) -> list[Node]:
        """From the start on."""
        nodes = [self.start]
        while nodes[-1].children:
            nodes.append(nodes[-1].children[0])
        return nodes

    @property
    def plan(self) -> Line:
        """The main line as an answer to `find the best plan`. It may leave out the draw."""
        if not (moves := tuple(node.move for node in self.main_line[1:])):
            raise GameError(
                "The record has no plan to find; play the best plan before saving,"
                " and let a Start tag name the step where it begins"
            )
        return first_turn((*moves, DRAW)) if self.start.position.stock_count else moves

    @property
    def trap(self) -> Line:
        try:
            return tuple(step.move for step in read_steps(self.start.position, self.tag("Trap")))
        except GameError as error:
            raise GameError(f"The Trap tag is moves from the lesson's start: {error}") from None

    @property
    def is_own_mistake(self) -> bool:
        return OWN_MISTAKE_TAG in self._record.tags

    @property
    def marks(self) -> dict[Position, str]:
        """The teacher's marks by position, so that they show however the player gets there."""
        nodes = [self.start, *self.start.descendants()]
        return {node.position: node.marks for node in reversed(nodes) if node.marks}

    def to_text(self) -> str:
        return self._record.to_text()

    def blank_game(self) -> Game:
        """The start, and nothing else of the record."""
        return Game(position=self.start.position) if self.start.parent else self._record.unplayed()

    def commented_game(self, language: str) -> Game:
        """The record from the start on, with its comments in one language."""
        check_language(language)
        game = self.blank_game()
        game.tree.copy_from(
            self.start, lambda node: translate(_read_comment(node.comment), language)
        )
        return game


class TeacherComments:
    """Finds a record's comments by a position's `shape`, so that any order of moves gets them."""

    def __init__(
        self, start: Node, shape: Callable[[Position], Hashable], solution: set[Node]
    ) -> None:
        nodes = [start, *(node for node in start.walk() if isinstance(node, Node))]
        self._commented = {shape(node.position): node for node in reversed(nodes) if node.comment}
        self._shape, self._solution = shape, {start, *solution}

    def on(self, line: Sequence[Node], *, failed: bool = False) -> Phrase:
        """The comment on a line's last action. A failed try gets none from along a solution."""
        for node in reversed(line):
            commented = self._commented.get(self._shape(node.position))
            if commented and not (failed and commented in self._solution):
                return _read_comment(commented.comment)
            if not node.joined:
                break
        return Phrase("")


def set_multilingual_tag(record: Game, name: str, text: Phrase) -> None:
    record.tags[name] = text
    record.tags.update({f"{name}.{language}": translate(text, language) for language in _CODES})


def _read_comment(comment: str) -> Phrase:
    markers = [
        (found.span(), language)
        for language, codes in _CODES.items()
        if (found := re.search(rf"\[({'|'.join(codes)})\]", comment, re.IGNORECASE))
    ]
    given = {}
    for (start, end), language in sorted(markers, reverse=True):
        comment, given[language] = comment[:start], comment[end:]
    given["en"] = comment
    return _with_fallback({language: " ".join(text.split()) for language, text in given.items()})


def multilingual_comment(text: Phrase) -> str:
    return " ".join([text, *(f"[{language}] {translate(text, language)}" for language in _CODES)])


def _with_fallback(given: dict[str, str]) -> Phrase:
    first = next(filter(None, map(given.get, LANGUAGES)), "")
    return in_every_language(lambda language: given.get(language) or first)


def _read_start(record: Game) -> int:
    text, last = record.tags.get("Start", "0").strip(), len(record.moves)
    if not re.fullmatch(r"\d{1,6}", text) or int(text) > last:
        raise GameError(f"The Start tag is a step from 0 to {last}, not {quote(text)}")
    return int(text)
