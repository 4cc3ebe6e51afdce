"""Grading a course, from the folders that students hand in."""

import os
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from ..engine import Game, GameError, quote
from ..exercises import Course, Work, work_on
from ..pictures import charts, progress_bar
from ..records import list_folder, load_quietly, normalize_name
from ..texts import check_language, say, translate
from .spreadsheets import FilePath, write_csv

_FIELDS = ("student", "lesson", *Work._fields)


class Grades:
    """Shows itself in a cell as a table, with a line for each student."""

    def __init__(
        self,
        work: dict[str, dict[str, Work]],
        unreadable: dict[str, str],
        strays: int,
        language: str,
    ) -> None:
        """`strays` counts the records that belong to no lesson of the course."""
        self._work, self._language, self.unreadable = work, language, unreadable
        self._strays = [say("grades.strays", count=strays)] if strays else []
        self.rows: list[dict[str, Any]] = [
            {"student": student, "lesson": lesson, **done._asdict()}
            for student, lessons in work.items()
            for lesson, done in lessons.items()
        ]

    def to_csv(self, path: FilePath | None = None) -> str:
        """The rows as CSV, which is also written to `path` if there is one."""
        return write_csv(_FIELDS, self.rows, path)

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        lessons = next(iter(self._work.values()))
        totals = (say(f"grades.{name}") for name in ("solved", "tries", "hints"))
        head: Sequence[str] = [say("grades.student"), *lessons, *totals]
        cells = [
            head,
            *(_student_cells(student, list(work.values())) for student, work in self._work.items()),
        ]
        table = [[translate(cell, self._language) for cell in row] for row in cells]
        errors = (
            say("grades.unreadable", file=file, cause=cause)
            for file, cause in self.unreadable.items()
        )
        notes = [
            translate(it, self._language) for it in (say("grades.key"), *self._strays, *errors)
        ]
        align = "<" * (1 + len(lessons)) + ">>>"
        return charts.mime_bundle(
            [charts.text_table(table, align), *notes],
            [charts.html_table(table, align), *map(charts.paragraph, notes)],
        )

    def __repr__(self) -> str:
        return self._repr_mimebundle_()["text/plain"]


def grade(
    handins: FilePath,
    course: FilePath | None = None,
    *,
    progress: bool = True,
    language: str = "en",
) -> Grades:
    """Replay each student's tries. `handins` has a folder for each, and `course` the lessons."""
    check_language(language)
    the_course, entries = Course(course), list(list_folder(handins))
    if not (students := [it for it in entries if it.is_dir()]):
        raise GameError(f"{quote(os.fspath(handins))} must hold a folder for each student")
    if loose := [it.name for it in entries if it.suffix.lower() in (".zip", ".ft")]:
        warnings.warn(f"Left out, as no student's folder: {', '.join(loose)}", stacklevel=2)
    work, unreadable, strays = {}, dict[str, str](), 0
    with progress_bar(say("grades.grading"), language, show=progress) as advance:
        for done, folder in enumerate(students, 1):
            records = list(_read_records(folder, folder.parent, unreadable))
            strays += sum(the_course.lesson_of(it) is None for it in records)
            games = the_course.by_lesson(records)
            work[normalize_name(folder.name)] = {
                name: work_on(lesson, games[name]) for name, lesson in the_course.lessons.items()
            }
            advance(done / len(students))
    return Grades(work, unreadable, strays, language)


def _read_records(path: Path, top: Path, unreadable: dict[str, str]) -> Iterator[Game]:
    """The records at any depth. A file that cannot be read goes in `unreadable`, with the cause."""
    try:
        if path.is_dir() and (path.parent == top or not path.is_symlink()):
            for entry in list_folder(path):
                yield from _read_records(entry, top, unreadable)
        elif path.suffix.lower() == ".zip":
            raise GameError("unpack it first")
        elif path.suffix.lower() == ".ft" and path.is_file():
            yield load_quietly(path)
    except (GameError, OSError) as error:
        unreadable[normalize_name(path.relative_to(top).as_posix())] = str(error)


def _student_cells(student: str, work: list[Work]) -> list[str]:
    marks = (
        ("✓" if it.solved else "✗" if it.tries else "–") + "*" * it.solution_shown for it in work
    )
    solved, tries, hints, _ = map(sum, zip(*work, strict=True))
    return [student, *marks, f"{solved} / {len(work)}", str(tries), str(hints)]
