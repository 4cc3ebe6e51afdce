"""Our own lessons. Each is a record in data/, whose file name gives its place and its name."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

from ..engine import Game
from ..texts import check_language, translate
from .lesson_record import LessonRecord

DATA = Path(__file__).parent / "data"


class LessonNames(tuple[str, ...]):
    """Lessons' names, which show themselves with their titles."""

    _language: str

    def __new__(cls, names: Iterable[str], language: str = "en") -> LessonNames:
        course = super().__new__(cls, names)
        course._language = language
        return course

    def __repr__(self) -> str:
        titles = (
            translate(LessonRecord(record(name)).tag("Title"), self._language) for name in self
        )
        rows = enumerate(zip(self, titles, strict=True), 1)
        return "\n".join(f"{number}. {name:<15} {title}" for number, (name, title) in rows)


def lessons(*, language: str = "en") -> LessonNames:
    """The names of our lessons, in teaching order. Open one with `ft.lesson(name)`."""
    return LessonNames(names(), check_language(language))


def names() -> list[str]:
    return list(files())


def record(name: str) -> Game:
    return Game.load(files()[name])


def files() -> dict[str, Path]:
    return {path.stem.partition("-")[2]: path for path in sorted(DATA.glob("*.ft"))}
