"""`feedback`: which pages there are, and what their files are called."""

import os
import unicodedata
from collections import Counter
from pathlib import Path

from ..classroom import Comparison, Grades, numbered
from ..engine import GameError, errors_in
from ..pictures import progress_bar
from ..records import normalize_name, save
from ..texts import encodable, say
from .mistakes import MistakeFinder
from .page import Page
from .standings import Standing, standings_in

_MAX_STEM = 100  # bytes, which leaves room for the folder in a path on Windows


def feedback(
    folder: str | os.PathLike[str],
    grades: Grades | None = None,
    tournament: Comparison | None = None,
    *,
    progress: bool = True,
    language: str | None = None,
) -> dict[str, Path]:
    """Write a page for each student in `folder`, and return the pages' paths by student.

    `grades` is what `grade` gives, and `tournament` what `compare` gives. One of them is enough.
    An interrupt keeps the pages that are written.
    """
    if language is None:
        language = getattr(grades or tournament, "language", "en")
    with errors_in(language):
        _check(grades, tournament)
        if not (students := _students(grades, tournament)):
            raise GameError(say("feedback.no_students"))
    (folder := Path(folder).expanduser()).mkdir(parents=True, exist_ok=True)
    stems = numbered([*map(_file_stem, students)], _as_file_systems_compare)
    paths = {name: folder / f"{stem}.html" for name, stem in zip(students, stems, strict=True)}
    finder = MistakeFinder(language)
    with progress_bar(say("feedback.writing"), language, show=progress) as advance:
        for done, (student, standing) in enumerate(students.items(), 1):
            page = Page(student, language)
            if grades:
                page.add_lessons(grades)
            if tournament:
                page.add_standing(standing)
            if standing and standing.total:
                page.add_mistakes(finder.find(standing.result), standing.total["games"])
            save(page.to_html(), paths[student], sync=False)
            advance(done / len(paths))
    return paths


def _check(grades: object, tournament: object) -> None:
    if grades is None and tournament is None:
        raise GameError(say("feedback.nothing"))
    if not isinstance(grades, Grades | None):
        raise GameError(say("feedback.not_grades", kind=type(grades).__name__))
    if not isinstance(tournament, Comparison | None):
        raise GameError(say("feedback.not_tournament", kind=type(tournament).__name__))
    if tournament and not tournament.summary:
        raise GameError(say("feedback.unplayed"))


def _students(grades: Grades | None, tournament: Comparison | None) -> dict[str, Standing | None]:
    """A strategy that is not surely a graded student's gets a page of its own."""
    standings = standings_in(tournament, grades) if tournament else {}
    if not grades:
        return {**standings}
    students: dict[str, Standing | None] = dict.fromkeys(grades.students)
    owners = {name: grades.student_of(name) for name in standings}
    claims = Counter(owners.values())
    for name, owner in owners.items():
        if owner and (claims[owner] == 1 or name == owner):
            students[owner] = standings.pop(name)
    names = numbered([*students, *standings])
    return dict(zip(names, [*students.values(), *standings.values()], strict=True))


def _file_stem(name: str) -> str:
    """A name that Windows, macOS and Linux all take, and do not hide."""
    from pathvalidate import sanitize_filename

    plain = " ".join(normalize_name(encodable(name)).split()).strip(". ")
    return sanitize_filename(plain, "_", max_len=_MAX_STEM, fs_encoding="utf-8") or "_"


def _as_file_systems_compare(name: str) -> str:
    return unicodedata.normalize("NFD", name.upper().casefold())
