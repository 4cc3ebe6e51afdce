"""A course's lessons, and a student's work on each.

Whether a lesson is solved is found by replaying the tries, and never read from a tag.
"""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ..engine import Game, GameError, Node, is_helped, quote
from ..records import normalize_name, records_in
from ..texts import check_language, translate
from .lesson import Lesson, built_in_files, built_in_record
from .lesson_record import LessonRecord

# The tags in a student's record
LESSON_TAG, HINTS_TAG, SOLUTION_SHOWN_TAG = "Lesson", "Hints", "SolutionShown"


class LessonNames(tuple[str, ...]):
    """Lessons' names, which show themselves with their titles."""

    _language: str

    def __new__(cls, names: Iterable[str], language: str = "en") -> LessonNames:
        instance = super().__new__(cls, names)
        instance._language = language
        return instance

    def __repr__(self) -> str:
        titles = (
            translate(LessonRecord(built_in_record(name)).tag("Title"), self._language)
            for name in self
        )
        rows = enumerate(zip(self, titles, strict=True), 1)
        return "\n".join(f"{number}. {name:<15} {title}" for number, (name, title) in rows)


def lessons(*, language: str = "en") -> LessonNames:
    """The names of our lessons, in teaching order. Open one with `ft.lesson(name)`."""
    return LessonNames(built_in_files(), check_language(language))


class Work(NamedTuple):
    solved: bool
    tries: int
    hints: int
    solution_shown: bool


class Course:
    """Our lessons, or a folder's in the order of their names."""

    def __init__(self, folder: str | os.PathLike[str] | None = None) -> None:
        self.files = built_in_files() if folder is None else _lesson_files(folder)
        self.lessons: dict[str, Lesson] = {}
        for name, file in self.files.items():
            try:
                self.lessons[name] = Lesson(Game.load(file), name)
            except GameError as error:
                raise GameError(f"{file.name}: {error}") from None

    def named(self, name: str) -> Lesson:
        if not isinstance(name, str) or name not in self.lessons:
            known = ", ".join(self.lessons)
            raise GameError(f"This course has no lesson {quote(name)}; it has {known}")
        return self.lessons[name]

    def lesson_of(self, game: Game) -> Lesson | None:
        """Match by the start, since a lesson may be renamed. If several match, the tag decides."""
        fitting = {name: it for name, it in self.lessons.items() if it.start == game.start}
        return fitting.get(game.tags.get(LESSON_TAG, "")) or next(iter(fitting.values()), None)

    def by_lesson(self, games: Iterable[Game]) -> dict[str, list[Game]]:
        """A student's games for each lesson. Copies of the lessons' own files are left out."""
        found: dict[str, list[Game]] = {name: [] for name in self.lessons}
        for game in games:
            if not _is_lesson_file(game) and (lesson := self.lesson_of(game)):
                found[lesson.name].append(game)
        return found


def work_on(lesson: Lesson, games: Sequence[Game]) -> Work:
    """Several records of one lesson are copies or forks, so their counts are not added up."""
    lines = (line for game in games for line in _tries(game))
    tries = {tuple((it.move, it.by) for it in line[1:]): line for line in lines}
    # A try in an older copy may be just the beginning of a try in a newer one.
    prefixes = {moves[:end] for moves in tries for end in range(len(moves))} if games[1:] else ()
    own = [line for line in tries.values() if not is_helped(line)]
    hinted = [line for line in own if _follows_a_hint(line)]
    alone = lesson.is_solved_by([line for line in own if not _follows_a_hint(line)])
    solved = alone or lesson.is_solved_by(hinted)
    was_played_out = not solved and len(own) < len(tries)
    return Work(
        solved=solved,
        tries=sum(moves not in prefixes for moves in tries),
        hints=max([*map(hints_in, games), int(bool(hinted) and not alone)]),
        solution_shown=was_played_out or any(SOLUTION_SHOWN_TAG in game.tags for game in games),
    )


def _follows_a_hint(line: Sequence[Node]) -> bool:
    return any(node.by == "hint" for node in line)


def _is_lesson_file(game: Game) -> bool:
    return "Goal" in game.tags and LESSON_TAG not in game.tags


def hints_in(game: Game) -> int:
    return int(text) if re.fullmatch(r"\d{1,9}", text := game.tags.get(HINTS_TAG, "")) else 0


def _tries(game: Game) -> Iterator[list[Node]]:
    """Each line of the record, from the start to its end."""
    for end in game.nodes[0].descendants():
        if not end.children:
            line = [end]
            while parent := line[-1].parent:
                line.append(parent)
            yield line[::-1]


def _lesson_files(folder: str | os.PathLike[str]) -> dict[str, Path]:
    if not (files := list(records_in(folder))):
        raise GameError(f"There is no lesson, such as 1-aces.ft, in {quote(os.fspath(folder))}")
    return {normalize_name(it.stem): it for it in files}
