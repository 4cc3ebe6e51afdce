"""A course's lessons, and which of a student's records are tries at each.

A try's tags say where it was made: its lesson's name and goal, and its course's folder and lessons.
A teacher may change any one of these afterwards, so a try goes where they fit best.
"""

from __future__ import annotations

import os
import re
import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import NamedTuple, Protocol, runtime_checkable

from ..coach import Principle
from ..engine import Game, GameError, quote
from ..records import LESSON_TAG, normalize_name, record_stem, records_in
from ..texts import LANGUAGES, check_language, join, say, translate
from .built_in import FIRST_LESSONS, built_in_record, guide_lessons, title_of
from .lesson import LESSON_GOAL_TAG, Lesson

_COURSE_TAG, _COURSE_LESSONS_TAG = "Course", "CourseLessons"
_OURS, _GUIDE = "(built in)", "(guide)"  # in place of a folder


class LessonNames(tuple[str, ...]):
    """Lessons' names, which show themselves with their titles."""

    _language: str

    def __new__(cls, names: Iterable[str], language: str = "en") -> LessonNames:
        instance = super().__new__(cls, names)
        instance._language = language
        return instance

    def __repr__(self) -> str:
        width = max(map(len, self), default=0) + 1
        return "\n".join(
            f"{f'{number}.':<4}{name:<{width}} {translate(title_of(name), self._language)}"
            for number, name in enumerate(self, 1)
        )


def lessons(*, language: str = "en") -> LessonNames:
    """The names of our lessons, in teaching order. Open one with `ft.lesson(name)`."""
    return LessonNames([*FIRST_LESSONS, *guide_lessons()], check_language(language))


@runtime_checkable
class Guide(Protocol):
    """What `ft.guide()` gives. Its class is in a higher layer, since it shows our lessons."""

    @property
    def principles(self) -> Sequence[Principle]: ...


CourseSource = str | os.PathLike[str] | Guide | None


class Course:
    """Our first eight lessons, the guide's, or a folder's in the order of their names.

    Each of the guide's positions is one of its `lessons`, and `groups` says which belong together.
    """

    def __init__(self, source: CourseSource = None) -> None:
        self.place: Path | str  # its folder, or what stands for one in a try's tags
        self.files: dict[str, Path] = {}
        self.groups: dict[str, list[str]] = {}
        if isinstance(source, str | os.PathLike):
            self.files, self.place = _lesson_files(source), Path(source).expanduser().resolve()
            self.lessons = {name: _load(file, name) for name, file in self.files.items()}
        elif isinstance(source, Guide):
            self.groups = {it.lesson: guide_lessons()[it.lesson] for it in source.principles}
            self.place, self.lessons = _GUIDE, _built_in(chain(*self.groups.values()))
        elif source is None:
            self.place, self.lessons = _OURS, _built_in(FIRST_LESSONS)
        else:
            raise TypeError(f"A course is a folder of lessons or ft.guide(), not {quote(source)}")
        self.checksums = _checksums(self.lessons.values())

    def lesson_of(self, game: Game) -> Lesson | None:
        """The lesson that a record is a copy of, or a try at if the student has no others."""
        if _is_lesson_file(game):
            return next((it for it in self.lessons.values() if it.start in game.positions()), None)
        return Coursework(self, [game]).lesson_of(game)

    def by_lesson(self, games: Iterable[Game]) -> dict[str, list[Game]]:
        """The tries at each lesson, among all of one student's records."""
        return Coursework(self, list(games)).tries


class _Likeness(NamedTuple):
    """How like a course is to the one that a try was made in. The greater is the more alike."""

    has_most_lessons: bool  # more than half of those in the shorter course are in both
    has_name: bool
    share: float  # of the lessons in either, those that are in both


class Coursework:
    """One student's tries in a course. The board and the grades both get them from here.

    A try names its course by the way to its folder from `home`, which holds the autosave folder.
    Only the student's own board knows `home`.
    """

    def __init__(self, course: Course, games: Sequence[Game], home: Path | None = None) -> None:
        self._course, self._home = course, home
        self._here = _way_to(course.place, home)
        self._folders = self._likest_folders(games) or {self._here}
        self._names = {_lesson_name(game) for game in games if self._may_be_try(game)}
        self.tries: dict[str, list[Game]] = {name: [] for name in course.lessons}
        for game in games:
            if lesson := self.lesson_of(game):
                self.tries[lesson.name].append(game)

    def new_try(self, lesson: Lesson, language: str) -> Game:
        """A course keeps the folder of its first tries, so that its work stays together."""
        game = lesson.new_game(language)
        game.tags[_COURSE_TAG] = min(self._folders)
        game.tags[_COURSE_LESSONS_TAG] = " ".join(sorted(self._course.checksums))
        return game

    def lesson_of(self, game: Game) -> Lesson | None:
        """The lesson that a game is a try at. Its name or its goal may have changed, not both."""
        name, goal = _lesson_name(game), game.tags.get(LESSON_GOAL_TAG)

        def fits(lesson: Lesson) -> bool:
            is_named = goal in (None, lesson.goal_text) or name == lesson.name
            return is_named and lesson.start == game.start

        def likeness(lesson: Lesson) -> tuple[bool, ...]:
            has_title = game.tags.get("Title") in [translate(lesson.title, it) for it in LANGUAGES]
            may_be_renamed = bool(name) and lesson.name not in self._names
            return lesson.goal_text == goal, lesson.name == name, has_title, may_be_renamed

        if not self._may_be_try(game):
            return None
        return max(filter(fits, self._course.lessons.values()), key=likeness, default=None)

    def _may_be_try(self, game: Game) -> bool:
        """A record that names no course may be a try in any."""
        is_of_course = _COURSE_TAG not in game.tags or game.tags[_COURSE_TAG] in self._folders
        return is_of_course and not _is_lesson_file(game)

    def _likest_folders(self, games: Iterable[Game]) -> set[str]:
        """Of the courses that the student has worked in, the one that this is, if any."""
        found = {
            (likeness, folder)
            for game in games
            if (folder := game.tags.get(_COURSE_TAG)) is not None and not _is_lesson_file(game)
            if (likeness := self._likeness(folder, game.tags.get(_COURSE_LESSONS_TAG, "")))
        }
        return {folder for likeness, folder in found if likeness == max(found)[0]}

    def _likeness(self, folder: str, checksums: str) -> _Likeness | None:
        ours, theirs = self._course.checksums, set(checksums.split())
        shared = len(ours & theirs)
        signs = 2 * shared > min(len(ours), len(theirs)), _name_of(folder) == _name_of(self._here)
        # A folder that is still there has not been renamed to this one, but may have been copied.
        fits = all(signs) if self._is_elsewhere(folder) else any(signs)
        return _Likeness(*signs, shared / len(ours | theirs)) if fits else None

    def _is_elsewhere(self, folder: str) -> bool:
        if self._home is None or normalize_name(folder) == normalize_name(self._here):
            return False
        is_ours = folder in (_OURS, _GUIDE)
        return is_ours or os.path.isdir(self._home / folder)  # noqa: PTH112 (never raises)


def is_guide_try(game: Game) -> bool:
    return game.tags.get(_COURSE_TAG) == _GUIDE


def _is_lesson_file(game: Game) -> bool:
    """Its moves are the teacher's, even if it was made on a course's board and has a try's tags."""
    return "Goal" in game.tags


def _lesson_name(game: Game) -> str:
    return normalize_name(game.tags.get(LESSON_TAG, ""))


def _checksums(lessons: Iterable[Lesson]) -> set[str]:
    """One for each lesson, from its start alone, since a teacher may change everything else."""
    starts = Counter(lesson.start.to_text().encode() for lesson in lessons)
    return {f"{zlib.crc32(it, copy):08x}" for it, count in starts.items() for copy in range(count)}


def _way_to(folder: Path | str, home: Path | None) -> str:
    if isinstance(folder, str):
        return folder
    with suppress(ValueError):  # on Windows the two may be on different drives
        folder = Path(os.path.relpath(folder.parent, home or folder.parent), folder.name)
    return folder.as_posix()


def _name_of(folder: str) -> str:
    """Without the number that a second download gets, as in "week-1 (2)"."""
    return re.sub(r" ?\(\d+\)$", "", normalize_name(Path(folder).name)).casefold()


def _built_in(names: Iterable[str]) -> dict[str, Lesson]:
    return {name: Lesson(built_in_record(name), name) for name in names}


def _load(file: Path, name: str) -> Lesson:
    try:
        return Lesson(Game.load(file), name)
    except GameError as error:
        raise GameError(join([file.name, *error.args], ": ")) from None


def _lesson_files(folder: str | os.PathLike[str]) -> dict[str, Path]:
    if not (files := list(records_in(folder))):
        raise GameError(say("lessons.none_in", folder=quote(os.fspath(folder))))
    named: dict[str, Path] = {}
    for file in files:  # a.ft comes first, and a.ft.txt is then only a copy of it
        named.setdefault(normalize_name(record_stem(file.name)), file)
    return named
