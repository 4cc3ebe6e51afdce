"""Grading a course, from the work that students hand in."""

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Any

from ..engine import Game, GameError, errors_in, quote
from ..exercises import Course, CourseSource, Work, is_guide_try, work_on
from ..pictures import charts, progress_bar
from ..records import LESSON_TAG, is_hidden, load_quietly
from ..texts import Phrase, in_language, join, say, translate
from .archives import ARCHIVES, Unreadable, ending, files_in, noting
from .class_list import Aliases, Roll, Students, take_roll
from .downloads import Submission
from .names import name_key
from .owners import CODE, RECORDS
from .spreadsheets import FilePath, Labelled, Row, write_csv, write_excel

_FIELDS = ("student", "lesson", *Work._fields)
_UNKNOWN = "?"
_RECORD_NAME = re.compile(r"(?i)\.ft\b")  # also a.ft.txt and "a.ft (1)"
_AUTOSAVED = re.compile(r"(deal|position)(-\d+)*")
_HEAD = 4096  # the bytes in which a record with another ending must show its lesson


@dataclass
class _Result:
    """One student's. A lesson has None if its work may be in what could not be read."""

    work: dict[str, Work | None]
    remarks: list[Phrase] = field(default_factory=list)  # short enough for the table
    unreadable: Unreadable = field(default_factory=dict)
    strays: int = 0  # tries that belong neither to the course nor to the guide
    is_partial: bool = False  # there may be more work than was read
    why_no_tries: Phrase | None = None


class Grades:
    """Shows itself in a cell as a table, with a line for each student."""

    def __init__(
        self, course: Course, results: dict[str, _Result], roll: Roll, language: str
    ) -> None:
        def in_order(names: Iterable[str]) -> tuple[str, ...]:
            return tuple(sorted(names, key=lambda name: name_key(name, language)))

        self.course, self.language, self.students = course, language, in_order(results)
        self.missing, self.unmatched = in_order(roll.missing), in_order(roll.unmatched)
        self._results = {student: results[student] for student in self.students}
        self._aliases = Aliases(roll)
        self._columns = course.groups or {name: [name] for name in course.lessons}
        self.rows: list[Row] = [
            {"student": student, "lesson": lesson}
            | (work._asdict() if work else dict.fromkeys(Work._fields))
            for student, result in self._results.items()
            for lesson, work in result.work.items()
        ]
        self.unreadable = {
            str(PurePosixPath(student, file)): translate(cause, language)
            for student, result in self._results.items()
            for file, cause in result.unreadable.items()
        }

    def student_of(self, name: str) -> str | None:
        """The student who has `name` in a tournament, or None if that is nobody, or uncertain."""
        return self._aliases.student_of(name)

    def notes_on(self, student: str) -> list[Phrase]:
        """What the student's own page should say. It names no other student."""
        result = self._results[student]
        notes = [
            say("grades.unreadable", file=student if file == "." else file, cause=cause)
            for file, cause in result.unreadable.items()
        ]
        if student in self.missing:
            notes.append(say("grades.own_missing"))
        elif result.is_partial and not notes:
            notes.append(say("grades.own_unsure"))
        elif result.why_no_tries:
            notes.append(result.why_no_tries)
        return notes + [say("grades.strays", count=result.strays)] * bool(result.strays)

    def to_csv(self, path: FilePath | None = None) -> str:
        """The rows as CSV, which is also written to `path` if there is one."""
        # In a gradebook, an empty cell would pass for work that was not done.
        rows = [
            {key: _UNKNOWN if it is None else it for key, it in row.items()} for row in self.rows
        ]
        return write_csv(_FIELDS, rows, path)

    def to_excel(self, path: FilePath) -> None:
        """Write the cell's table as an .xlsx file, with the notes on a second sheet."""
        grades, notes = (self._say("sheet"), self._say("notes"))
        sheets = {grades: self._table(), notes: [[it] for it in (notes, *self._notes())]}
        write_excel(sheets, path, self.language)

    def _say(self, key: str, **values: object) -> str:
        return translate(say(f"grades.{key}", **values), self.language)

    def _table(self) -> list[list[Any]]:
        totals = map(self._say, ("solved", "tries", "hints"))
        table: list[list[Any]] = [[self._say("student"), *self._columns, *totals]]
        table += ([name, *_cells(it, self._columns)] for name, it in self._results.items())
        remarks = [translate(join(it.remarks), self.language) for it in self._results.values()]
        if any(remarks):
            for row, remark in zip(table, (self._say("remark"), *remarks), strict=True):
                row.append(remark)
        return table

    def _notes(self) -> Iterator[str]:
        results = self._results.values()
        yield self._say("key_unknown" if any(it.is_partial for it in results) else "key")
        if self.unmatched:
            yield self._say("unmatched", names="; ".join(self.unmatched))
        if strays := sum(it.strays for it in results):
            yield self._say("strays", count=strays)
        for file, cause in self.unreadable.items():
            yield self._say("unreadable", file=file, cause=cause)

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        table, notes = [list(map(str, row)) for row in self._table()], list(self._notes())
        align = ("<" * (1 + len(self._columns)) + ">>><")[: len(table[0])]
        unbroken = [[it.replace(" / ", "\xa0/\xa0") for it in row] for row in table]
        return charts.mime_bundle(
            [charts.text_table(table, align), *notes],
            [charts.html_table(unbroken, align), *map(charts.paragraph, notes)],
        )

    def __repr__(self) -> str:
        return self._repr_mimebundle_()["text/plain"]


def grade(
    handins: FilePath,
    course: CourseSource = None,
    *,
    students: Students | None = None,
    progress: bool = True,
    language: str = "en",
) -> Grades:
    """Replay each student's tries at the lessons in `course`: a folder, or `ft.guide()`.

    `handins` is the zip or folder from Moodle, Canvas or nbgrader, or has a folder for each
    student. `students` is the class list: their names, or a CSV file of them.
    """
    with errors_in(language):
        the_course, roll = Course(course), take_roll(handins, students, RECORDS)
    results = {}
    with progress_bar(say("grades.grading"), language, show=progress) as advance:
        for done, (student, submission) in enumerate(roll.submissions.items(), 1):
            results[student] = _grade_one(submission, the_course)
            advance(done / len(roll.submissions))
    # Loose files are no class if they are the lessons themselves, or one student's folder of tries.
    if all(
        it.path.is_file() and (_AUTOSAVED.fullmatch(it.name) or results[name].why_no_tries)
        for name, it in roll.submissions.items()
    ):
        raise GameError(
            in_language(say("grades.no_students", path=quote(os.fspath(handins))), language)
        )
    for student in roll.unmatched:
        results[student].remarks.insert(0, say("grades.not_listed"))
    nothing = {name: work_on(lesson, []) for name, lesson in the_course.lessons.items()}
    for student in roll.missing:
        key = "grades.not_found" if roll.unmatched else "grades.missing"
        results[student] = _Result({**nothing}, [say(key)])
    for student, candidates in roll.unsure.items():
        remark = say("grades.unsure", names=join(candidates, "; "))
        results[student] = _Result(dict.fromkeys(nothing), [remark], is_partial=True)
    return Grades(the_course, results, roll, language)


def _grade_one(submission: Submission, course: Course) -> _Result:
    unreadable = dict(submission.unreadable)
    records = list(_read_records(submission.path, unreadable))
    games = course.by_lesson(records)
    work = {name: work_on(lesson, games[name]) for name, lesson in course.lessons.items()}
    tries = [it for it in records if LESSON_TAG in it.tags]
    strays = sum(course.lesson_of(it) is None and not is_guide_try(it) for it in tries)
    if unreadable:
        known = {name: it if it.tries else None for name, it in work.items()}
        return _Result(known, [say("grades.unread")], unreadable, strays, is_partial=True)
    if not any(games.values()):
        has_only_games = not tries and any("Goal" not in it.tags for it in records)
        cause = say("grades.only_games" if has_only_games else "grades.no_records")
        return _Result({**work}, [cause], strays=strays, why_no_tries=cause)
    return _Result({**work}, strays=strays)


def _read_records(path: Path, unreadable: Unreadable) -> Iterator[Game]:
    """The records at any depth. What `files_in` cannot read is in `unreadable` already."""
    for name, file in files_in(path, PurePosixPath(), {}):
        assert isinstance(file, Path)
        with noting(name, unreadable):
            if _is_record(file):
                yield load_quietly(file)


def _is_record(file: Path) -> bool:
    """By its name, or else by its head, since mail and editors change a file's ending."""
    if is_hidden(file.name) or ending(file.name) in (*CODE, *ARCHIVES):
        return False
    if _RECORD_NAME.search(file.name):
        return True
    with file.open("rb") as content:
        return f"[{LESSON_TAG} ".encode() in content.read(_HEAD).replace(b"\0", b"")  # or UTF-16


def _cells(result: _Result, columns: dict[str, list[str]]) -> list[object]:
    """The marks for the lessons in each column, and the totals."""
    marks = [
        "\xa0".join(_mark(result.work[name], result.is_partial) for name in names)
        for names in columns.values()
    ]
    if not (known := [it for it in result.work.values() if it]):
        return [*marks, *[_UNKNOWN] * 3]
    solved, tries, hints, _ = map(sum, zip(*known, strict=True))
    is_open = result.is_partial and solved < len(result.work)
    return [*marks, Labelled(solved, "+" * is_open + f" / {len(result.work)}"), tries, hints]


def _mark(work: Work | None, is_partial: bool) -> str:
    if not work:
        return _UNKNOWN
    mark = "✓" if work.solved else "✗" if work.tries else "–"
    return mark + "*" * work.solution_shown + _UNKNOWN * (is_partial and not work.solved)
