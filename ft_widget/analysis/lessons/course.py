"""Our own lessons. Each is a record in data/, whose file name gives its place and its name."""

from __future__ import annotations

from pathlib import Path

from ...engine.game import Game
from ...texts import check_language, translate
from .script import Script

DATA = Path(__file__).parent / "data"


class Course(tuple[str, ...]):
    """Lessons' names, which show themselves with their titles."""

    _language = "en"

    def __repr__(self) -> str:
        titles = (translate(Script(record(name)).tag("Title"), self._language) for name in self)
        rows = enumerate(zip(self, titles, strict=True), 1)
        return "\n".join(f"{number}. {name:<15} {title}" for number, (name, title) in rows)


def lessons(*, language: str = "en") -> Course:
    """The names of our lessons, in teaching order. Open one with `ft.lesson(name)`."""
    course = Course(names())
    course._language = check_language(language)
    return course


def names() -> list[str]:
    return list(_files())


def record(name: str) -> Game:
    return Game.load(_files()[name])


def _files() -> dict[str, Path]:
    return {path.stem.partition("-")[2]: path for path in sorted(DATA.glob("*.ft"))}
