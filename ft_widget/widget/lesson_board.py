"""Lessons, courses, puzzles and drills: boards that state a goal and answer each try."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Any

from .. import exercises
from ..coach import GameSource
from ..engine import Game, GameError
from ..exercises import Course, Lesson, pick_puzzle
from ..play import BoardState, CourseState, LessonState
from ..records import MyGames
from ..texts import check_language
from .board import Board
from .derived_traits import Derived


def lesson(name_or_path: str | os.PathLike[str] | Game, **traits: Any) -> LessonBoard:
    """A board with one of `lessons()`, or a teacher's own. Keywords set the board's traits."""
    return LessonBoard(Lesson.load(name_or_path), **traits)


def puzzle(
    number: int | None = None,
    *,
    level: str | None = None,
    seed: int | None = None,
    theme: str | None = None,
    **traits: Any,
) -> LessonBoard:
    """A puzzle by its number, or else a random one: an endgame, or a decision on a `theme`."""
    return LessonBoard(pick_puzzle(number, level=level, seed=seed, theme=theme), **traits)


def drills(games: GameSource, **traits: Any) -> LessonBoard:
    """A board that sets the mistakes in a folder of records, or in some Games, as exercises."""
    language = check_language(traits.get("language", "en"))
    return LessonBoard(exercises.drills(games, language), **traits)


def course(
    folder: str | os.PathLike[str] | None = None,
    *,
    autosave: str | os.PathLike[str] | None = None,
    **traits: Any,
) -> CourseBoard:
    """One board with our lessons, or a folder's. `autosave` keeps the tries, for `ft.grade`."""
    if folder and autosave and _resolved(folder) == _resolved(autosave):
        raise GameError('autosave must be another folder than the lessons\', such as "my-work"')
    return CourseBoard(Course(folder), autosave=autosave, **{"panel": "lessons"} | traits)


def _resolved(folder: str | os.PathLike[str]) -> Path:
    return Path(folder).expanduser().resolve()


class LessonBoard(Board):
    """`solved` turns true when a try reaches the goal of the lesson that the board was made for.

    `completed` names all that were solved on it. Its `hint()` is the lesson's own, unless it is
    given a strategy. After a wrong try, that steps back first.
    """

    solved: Derived[bool] = Derived(lambda self: self._state.solved)
    completed: Derived[tuple[str, ...]] = Derived(lambda self: self._state.completed)

    def __init__(self, lesson: Lesson, **traits: Any) -> None:
        self._lesson = lesson
        super().__init__(lesson.new_game(traits.get("language", "en")), **traits)

    def _new_state(self, game: Game, my_games: MyGames) -> BoardState:
        return LessonState(self._lesson, game, my_games)

    def _order(self) -> list[str]:
        return [*super()._order(), "completed", "solved"]


class CourseBoard(LessonBoard):
    """`lesson` names the one that is open, and `solved` turns true when all are."""

    _state: CourseState

    lesson: Derived[str] = Derived(
        lambda self: self._state.lesson.name, lambda self, name: self._state.open_lesson(name)
    )
    solved: Derived[bool] = Derived(lambda self: set(self.completed) == set(self._syllabus.lessons))

    def __init__(self, syllabus: Course, lesson: str | None = None, **traits: Any) -> None:
        self._syllabus, self._language = syllabus, traits.get("language", "en")
        self._asked_for = None if lesson is None else syllabus.named(lesson)
        super().__init__(next(iter(syllabus.lessons.values())), **traits)

    def _new_state(self, game: Game, my_games: MyGames) -> BoardState:
        return CourseState(self._syllabus, my_games, self._language, self._asked_for)

    def _order(self) -> list[str]:
        return ["lesson", *super()._order()]
