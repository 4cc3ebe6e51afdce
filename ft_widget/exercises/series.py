"""Exercises that are set one after another, as lessons, puzzles, drills and practice all are."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Callable, Mapping
from functools import cache
from typing import Literal, NamedTuple

from ..coach import Verdict
from ..engine import Game, GameError, quote
from ..records import MyGames, PracticeLog, Result, Try
from ..texts import Phrase, say
from . import puzzles
from .built_in import guide_lessons, our_names, title_of
from .lesson import Lesson

_PAGE = 50  # exercises in the list, since each must be loaded for its title


class Row(NamedTuple):
    """An exercise in the list, or a line of a summary."""

    name: str  # of the exercise, or in a summary of the principle
    title: Phrase
    note: Phrase


class Series:
    """Knows which of its exercises is open, which are solved, and what comes next.

    A board shows an exercise by its name. The practice log knows it by its key, which is the same
    in every series.
    """

    keeps_tries = True  # as records in the autosave folder
    has_solution = True
    in_round = False
    is_one_task = False  # it is `solved` only when all its exercises are
    not_kept = "lessons.not_kept"  # the text that warns of a board with no folder
    page_size: int | None = _PAGE  # None lists them all
    is_over = False  # it shows how it went, in place of an exercise

    def __init__(
        self,
        my_games: MyGames,
        keys: Mapping[str, str],
        load: Callable[[str], Lesson],
        first: str | None = None,
        *,
        groups: Mapping[str, list[str]] | None = None,
        closing: Phrase | None = None,
    ) -> None:
        """`first` is an exercise or a group. A group, or None, starts at the first unsolved."""
        self.names, self.groups, self.load = list(keys), groups or {}, cache(load)
        self._my_games, self._keys, self._closing = my_games, keys, closing or Phrase("")
        self._noted: list[Try] = []
        self.completed: tuple[str, ...] = ()  # the names of the solved exercises and groups
        self.complete(*self._solved_before())
        self.lesson = self.load(self.resolve(first))
        self._asked_for = self.names if self.is_one_task else [first or self.lesson.name]

    # Where it stands

    @property
    def solved(self) -> bool:
        """Is what the board was opened for solved, whichever exercise is open now?"""
        return self._first_unsolved(self._asked_for) is None

    @property
    def following(self) -> str | None:
        return next(iter(self._later), None)

    @property
    def has_next(self) -> bool:
        return self.following is not None

    @property
    def opener(self) -> tuple[str, str] | None:
        """The page's command that opens it again beside a game, and the text that it takes."""
        key = self._keys[self.lesson.name]
        return ("study", key) if key in our_names() else None

    def resolve(self, name: str | None) -> str:
        """An exercise's name. That of a group stands for its first unsolved one."""
        if name is not None and not (isinstance(name, str) and name in (*self.names, *self.groups)):
            known = ", ".join(self.groups or self.names[:_PAGE])
            raise GameError(say("lessons.not_here", name=quote(name), known=known))
        among = self.names if name is None else self.groups.get(name, [name])
        return min(among, key=lambda it: it in self.completed)

    def open(self, name: str) -> None:
        self.lesson = self.load(self.resolve(name))

    def go_on(self) -> None:
        if name := self.following:
            self.open(name)

    # What the player reads

    @property
    def title(self) -> Phrase:
        return title_of(self._group) if self._group else self.lesson.title

    @property
    def place(self) -> Phrase:
        """As "3 of 7", within its group if it has one."""
        grouped = {name for names in self.groups.values() for name in names}
        among = self.groups.get(self._group) or [it for it in self.names if it not in grouped]
        number = among.index(self.lesson.name) + 1
        return say("lessons.place", number=number, count=len(among)) if among[1:] else Phrase("")

    @property
    def prompt(self) -> Phrase:
        return self.lesson.prompt

    @property
    def closing(self) -> Phrase:
        """Said when the open exercise is solved, or the series is over."""
        return Phrase("") if self.has_next else self._closing

    @property
    def score(self) -> Phrase:
        solved = len(set(self.names).intersection(self.completed))
        key = "all_solved" if solved == len(self.names) else "some_solved"
        return say(f"lessons.{key}", solved=solved, count=len(self.names))

    @property
    def warning(self) -> Phrase:
        return Phrase("") if self._my_games.folder else say(self.not_kept)

    def rows(self) -> list[Row]:
        """The page of the list that has the open exercise."""
        size = self.page_size or len(self.names)
        first = self.names.index(self.lesson.name) // size * size
        return [Row(it, self.load(it).title, Phrase("")) for it in self.names[first:][:size]]

    def summary(self) -> list[Row]:
        return []

    # The player's tries

    def first_game(self, language: str) -> Game:
        return self.new_game(language)

    def new_game(self, language: str) -> Game:
        """The game in which to try the open exercise."""
        game = self.lesson.new_game(language)
        if not self.keeps_tries:
            self._my_games.leave_out(game)
        return game

    def accepts(self, game: Game) -> bool:
        """May a game that starts where the exercise does count as a try at it?"""
        return True

    def follow(self, game: Game) -> None:
        """The player's game has changed, or has been replaced."""

    def catch_up(self) -> None:
        """Another board may have solved some of the exercises."""
        self.complete(*self._solved_before())

    def note_help(self, game: Game, *, solution: bool = False) -> None:
        """The player has asked for a hint, or for the solution."""
        self.note(self.lesson, "helped")

    def note_verdict(self, lesson: Lesson, verdict: Verdict) -> None:
        if verdict.state != "trying":
            self.note(lesson, verdict.state)

    def note(self, lesson: Lesson, result: Result, detail: str = "") -> None:
        """Log how a try went. A miss comes back in practice, so its lesson is stored with it."""
        memory, key = self._my_games.practice, self._keys[lesson.name]
        if (tried := Try(memory.today(), key, result, self.in_round, detail)) not in self._noted:
            self._noted.append(tried)
            is_stored = self.in_round or result == "solved" or is_built_in(key)
            memory.add(PracticeLog((tried,), {} if is_stored else {key: lesson.to_text()}))

    def complete(self, *new: str) -> None:
        """Count these exercises as solved, and any group that they fill."""
        names = dict.fromkeys((*self.completed, *new))
        groups = (name for name, its in self.groups.items() if names.keys() >= set(its))
        self.completed = tuple(names | dict.fromkeys(groups))

    def _solved_before(self) -> list[str]:
        solved = self._my_games.practice.read().solved
        return [name for name, key in self._keys.items() if key in solved]

    @property
    def _group(self) -> str:
        return next((name for name, its in self.groups.items() if self.lesson.name in its), "")

    @property
    def _later(self) -> list[str]:
        return self.names[self.names.index(self.lesson.name) + 1 :]

    @property
    def _earlier(self) -> list[str]:
        return self.names[: self.names.index(self.lesson.name)]

    def _first_unsolved(self, names: list[str]) -> str | None:
        solved = set(self.completed)
        return next((name for name in names if name not in solved), None)


def is_built_in(key: str) -> bool:
    return key in our_names() or key in puzzles.collection()


def key_from(kind: Literal["mistake", "lesson"], text: str) -> str:
    """The key of an exercise that is not built in. It records the kind, for `kind_of`."""
    return f"{kind}-{hashlib.sha256(text.encode()).hexdigest()[:12]}"


def kind_of(key: str) -> Literal["puzzle", "mistake", "lesson"]:
    if key in puzzles.collection():
        return "puzzle"
    return "mistake" if key.startswith("mistake-") else "lesson"


def teachers_key(lesson: Lesson) -> str:
    """It stays the same if the teacher renames the lesson or changes its words."""
    return key_from("lesson", lesson.start.to_text() + lesson.goal_text)


def lesson_series(my_games: MyGames, source: str | os.PathLike[str] | Game) -> Series:
    """One of our lessons or puzzles, which leads on to the next, or a teacher's alone."""
    if isinstance(source, str) and source in (*our_names(), *guide_lessons()):
        keys, closing = {it: it for it in our_names()}, say("lessons.last_lesson")
        return Series(my_games, keys, Lesson.load, source, groups=guide_lessons(), closing=closing)
    if isinstance(source, str) and source in puzzles.collection():
        return _puzzles(my_games, puzzles.names(), source)
    lesson = Lesson.load(source)
    return Series(my_games, {lesson.name: teachers_key(lesson)}, lambda _: lesson)


def puzzle_series(
    my_games: MyGames,
    number: int | None = None,
    *,
    level: str | None = None,
    seed: int | None = None,
    theme: str | None = None,
    principle: str | None = None,
) -> Series:
    """The puzzle of that number, or a random one. The next ones share its theme or principle."""
    if number is not None:
        name = puzzles.numbered(number)
        if (level, seed, theme, principle) != (None,) * 4:
            raise GameError(say("puzzles.not_both"))
        return _puzzles(my_games, puzzles.names(), name)
    names = puzzles.matching(level, theme, principle)
    solved = my_games.practice.read().solved if seed is None else ()  # a seed is for a whole class
    name = puzzles.pick([it for it in names if it not in solved] or names, seed)
    if not puzzles.collection()[name].stock:  # an endgame leads on to the next number
        return _puzzles(my_games, puzzles.names(), name)
    at = names.index(name)
    return _puzzles(my_games, names[at:] + names[:at], name)


def _puzzles(my_games: MyGames, names: list[str], first: str) -> Series:
    keys = {it: it for it in names}
    return Series(my_games, keys, Lesson.load, first, closing=say("lessons.last"))
