"""A class list, and which of its students handed in what."""

import csv
import io
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

from ..engine import GameError, quote
from ..records import decode_text, normalize_name
from ..texts import LANGUAGES, number, say, template
from .downloads import Submission, read_download
from .names import PLAIN_LETTERS, numbered, without_accents
from .owners import CODE, RECORDS
from .spreadsheets import FilePath

Students = FilePath | Iterable[str]  # the path of a CSV file, or the names

MAX_BYTES = 5_000_000
_DELIMITERS = ";\t,"  # the comma is last, since a name may have one
_TITLE_ROWS = 20  # how far down the header may stand
_WORKBOOKS = (b"PK\3\4", b"\xd0\xcf\x11\xe0")  # how .xlsx, .ods and .xls start
_GARBLED = re.compile(r"[¿¯¾®†›‚\ufffd]|\BŒ")  # æ, ø and å in Excel's CSV for Macintosh or MS-DOS
_FORMATTED_ID = re.compile(r"(\d{1,3}(?:[,. ]\d{3})+|\d+)(?:[.,]00?)?")
_CANVAS_TEST_STUDENT = ("Student, Test", "Test Student")
# How letters are written where only a to z will do
_SPELLINGS = [
    str.maketrans(PLAIN_LETTERS),
    str.maketrans({"æ": "ae", "ø": "oe", "å": "aa", "ä": "ae", "ö": "oe", "ü": "ue"}),
    str.maketrans({"æ": "a", "ø": "o"}),
]


class Roll(NamedTuple):
    """Who handed in what. With no class list, all but `submissions` are empty."""

    submissions: dict[str, Submission]  # all of them, by the listed name, or else by their own
    missing: list[str]  # listed students who handed in nothing
    unmatched: list[str]  # the names in `submissions` that are not on the list
    unsure: dict[str, list[str]]  # listed students, with the unmatched work that may be theirs


def take_roll(
    handins: FilePath, students: Students | None = None, endings: Sequence[str] = (*CODE, *RECORDS)
) -> Roll:
    """Read a download, and name each submission as the class list does.

    `grade` and `load_strategies` both call this, so they have the same name for a student.
    Work that fits nobody, or fits several, is kept under its own name and is in `unmatched`.
    A loose file counts only if it is an archive or has one of the `endings`, such as `CODE`,
    or else if it has the name of a listed student who handed in nothing else.
    """
    class_list = None if students is None else ClassList(students)
    submissions = read_download(handins, endings, extras=class_list is not None)
    if class_list is None:
        return Roll({it.student: it for it in submissions}, [], [], {})
    return class_list.match(submissions)


class _Student(NamedTuple):
    name: str
    id: str = ""  # the number in Moodle's or Canvas's file names
    logins: tuple[str, ...] = ()  # other numbers, user names and addresses


class ClassList:
    def __init__(self, students: Students) -> None:
        if isinstance(students, str | os.PathLike):
            listed = _read_csv(students)
            if garbled := [it.name for it in listed if _GARBLED.search(it.name)]:
                file = Path(students).name
                raise GameError(say("downloads.garbled", name=file, example=quote(garbled[0])))
        elif not isinstance(students, Iterable) or hasattr(students, "columns"):  # a data frame
            raise GameError(say("downloads.no_names", value=type(students).__name__))
        else:
            listed = [_Student(_checked(it)) for it in students]
        # An export may have several rows for a student. Namesakes differ in their other cells.
        rows = {it if it.id or it.logins else place: it for place, it in enumerate(listed)}
        if not (listed := [it for it in rows.values() if it.name]):
            raise GameError(say("downloads.empty_list"))
        self._students = dict(zip(numbered([it.name for it in listed]), listed, strict=True))
        self.names = list(self._students)

    def match(self, submissions: Sequence[Submission]) -> Roll:
        """Try the surest ways first. A pair is made only if neither could be another's."""
        free = dict(self._students)
        owners: dict[Submission, str] = {}
        doubts: dict[str, list[Submission]] = {}
        for is_extra in False, True:
            left = [it for it in submissions if it.is_extra == is_extra]
            for way in _WAYS:
                candidates = _candidates(way, free, left)
                for name, works in _inverted(candidates).items():
                    del free[name]
                    if len(works) == 1 and len(candidates[works[0]]) == 1:
                        owners[works[0]] = name
                    else:
                        doubts[name] = works
                left = [it for it in left if not candidates[it]]
        submissions = [it for it in submissions if not it.is_extra or it not in left]
        others = [it for it in submissions if it not in owners]
        own_names = numbered([*self.names, *(it.student for it in others)])[len(self.names) :]
        names = owners | dict(zip(others, own_names, strict=True))
        unsure = {name: [names[it] for it in works] for name, works in doubts.items()}
        return Roll({names[it]: it for it in submissions}, list(free), own_names, unsure)


class Aliases:
    """Finds a student by the name in another reading, with or without the class list."""

    def __init__(self, roll: Roll) -> None:
        self._students = {*roll.submissions, *roll.missing, *roll.unsure}
        self._by_download = {it.student: name for name, it in roll.submissions.items()}
        self._by_joined = _inverted({it: {_plain(_joined(it))} for it in self._students})
        self._by_order = _inverted({it: _plain_orders(it) for it in self._students})
        self._by_words = _inverted({it: {_sorted_words(it)} for it in self._students})

    def student_of(self, name: str) -> str | None:
        name = normalize_name(name)
        for it in name, re.sub(r"\.(py|ipynb)$", "", name):
            if student := self._by_download.get(it) or (it in self._students and it):
                return student
        fitting = set(self._by_words.get(_sorted_words(name), ()))
        # Accents are passed over only where one of the names is run together, as Canvas does.
        if _is_run_together(name):
            fitting.update(self._by_order.get(_plain(name), ()))
        for order in _plain_orders(name):
            fitting.update(filter(_is_run_together, self._by_joined.get(order, ())))
        return fitting.pop() if len(fitting) == 1 else None


# Matching

_Way = tuple[Callable[[_Student], Iterable[object]], Callable[[Submission], object]]
_Candidates = dict[Submission, list[str]]
_Key = TypeVar("_Key")
_Value = TypeVar("_Value")


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", normalize_name(name.casefold()))


def _joined(name: str) -> str:
    return "".join(_words(name))


def _sorted_words(name: str) -> str:
    return " ".join(sorted(_words(name)))


def _is_run_together(name: str) -> bool:
    return name == _joined(name)


def _orders(name: str) -> set[str]:
    """Run together, as Canvas writes it, from each word on, since the surname may come first."""
    words = _words(name)
    return {"".join(words[start:] + words[:start]) for start in range(len(words))}


def _plain(text: str, spelling: dict[int, str] = _SPELLINGS[0]) -> str:
    return without_accents(text.translate(spelling))


def _plain_orders(name: str) -> set[str]:
    return {_plain(order, spelling) for order in _orders(name) for spelling in _SPELLINGS}


# Each way gives the keys of a listed student, and the key of a submission.
_WAYS: list[_Way] = [
    (lambda it: [it.id], lambda it: it.id),
    (
        lambda it: [(login, order) for login in it.logins for order in _plain_orders(it.name)],
        lambda it: (it.id, _plain(_joined(it.name))),
    ),
    (lambda it: [it.name], lambda it: it.name),
    (lambda it: it.logins, lambda it: it.name.casefold()),
    (lambda it: [_sorted_words(it.name)], lambda it: _sorted_words(it.name)),
    # "nordåse" is not Ase Nord's, but "nordase" may be Åse Nord's.
    (lambda it: _orders(it.name), lambda it: "" if it.name.isascii() else _joined(it.name)),
    (lambda it: _plain_orders(it.name), lambda it: _plain(_joined(it.name))),
]


def _candidates(
    way: _Way, students: dict[str, _Student], works: Iterable[Submission]
) -> _Candidates:
    """The students that each submission fits."""
    keys_of, key_of = way
    by_key = _inverted({name: set(keys_of(it)) - {""} for name, it in students.items()})
    return {it: by_key.get(key_of(it), []) for it in works}


def _inverted(groups: Mapping[_Key, Iterable[_Value]]) -> dict[_Value, list[_Key]]:
    inverse: dict[_Value, list[_Key]] = {}
    for key, values in groups.items():
        for value in values:
            inverse.setdefault(value, []).append(key)
    return inverse


# Reading


def _checked(name: object) -> str:
    if not isinstance(name, str):
        raise GameError(say("downloads.no_name", value=quote(name)))
    return _tidy(name)


def _tidy(text: str) -> str:
    return " ".join(normalize_name(re.sub("[\u200b\ufeff]", "", text)).split())


def _read_csv(path: FilePath) -> list[_Student]:
    if not (file := Path(path).expanduser()).is_file():
        raise GameError(say("downloads.no_list", path=quote(os.fspath(path))))
    if file.stat().st_size > MAX_BYTES:
        raise GameError(say("downloads.long_list", name=file.name, most=number(MAX_BYTES / 1e6)))
    if (data := file.read_bytes()).startswith(_WORKBOOKS):
        raise GameError(say("downloads.not_csv", name=file.name))
    text = re.sub(r'^"?sep=.*', "", decode_text(data))
    try:
        tables = {it: _rows(text, it) for it in _DELIMITERS}
    except csv.Error:
        raise GameError(say("downloads.not_csv", name=file.name)) from None
    for rows in tables.values():
        for place, row in enumerate(rows[:_TITLE_ROWS]):
            if (columns := _Columns.under(row)).name:
                return list(columns.read(it for it in rows[place + 1 :] if it != row))
    delimiter = next((it for it in _DELIMITERS if it in text), ",")
    # Where cells are parted by semicolons, a lone column of "Nord, Åse" is saved with no quotes.
    is_one_column = delimiter == "," and not re.search(r'[\d@"]|,(?! +\w)', text)
    rows = tables[";" if is_one_column else delimiter]
    return list(_Columns.without_header(rows).read(rows))


def _rows(text: str, delimiter: str) -> list[list[str]]:
    lines = io.StringIO(text, newline="")
    rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    tidy = ([_tidy(it) for it in row] for row in rows)
    return [row for row in tidy if _joined("".join(row)) and not row[0].startswith(("# ", "```"))]


def _plain_number(cell: str) -> str:
    """A spreadsheet may write the id 1001 as 1,001, and pandas as 1001.0."""
    found = _FORMATTED_ID.fullmatch(cell)
    return re.sub(r"\D", "", found[1]) if found else cell


def _titles(kind: str) -> set[str]:
    """What a column or row of this kind is called, in any language."""
    lists = (template(f"downloads.titles_{kind}", language) for language in LANGUAGES)
    return {_joined(title) for it in lists for title in it.split(",")}


class _Columns(NamedTuple):
    name: list[int]  # the whole name, or the first and the last
    logins: list[int]
    id: int | None = None

    @classmethod
    def under(cls, header: list[str]) -> "_Columns":
        titles = [_joined(it) for it in header]
        whole, first, middle, last, logins, moodle = (
            [place for place, it in enumerate(titles) if it in known]
            for known in map(_titles, ("name", "first", "middle", "last", "login", "moodle"))
        )
        parts = first[:1] + middle[:1] + last[:1]
        if whole and not (first and last):  # beside a surname, "Name" is the first name
            parts = whole[:1] + last[:1]
        canvas = [place for place, it in enumerate(titles) if it.startswith("sis")]
        ids = [titles.index("id")] if canvas and "id" in titles else moodle
        return cls(parts or logins[:1], logins + canvas, ids[0] if ids else None)

    @classmethod
    def without_header(cls, rows: list[list[str]]) -> "_Columns":
        """Names are the cells with no digit or @. They fill one column, or two with a word each."""

        def mostly(pattern: str, place: int) -> bool:
            cells = (row[place] for row in rows if place < len(row))
            return 2 * sum(bool(re.fullmatch(pattern, it)) for it in cells) > len(rows)

        places = range(min(max(map(len, rows), default=0), 50))
        names = [it for it in places if mostly(r"[^\d@]+", it)][:2] or [0]
        if mostly(".+ .+", names[0]):
            del names[1:]
        return cls(names, [it for it in places if it not in names])

    def read(self, rows: Iterable[list[str]]) -> Iterator[_Student]:
        totals = _titles("total")
        for row in (it for it in rows if _joined(it[0]) not in totals):
            cells = dict(enumerate(map(_plain_number, row)))
            logins = [cell for it in self.logins if (cell := cells.get(it))]
            name = " ".join(cell for it in self.name if (cell := cells.get(it)))
            # Moodle writes "Participant 1001". Canvas has rows for points, which have no number.
            number = "" if self.id is None else cells.get(self.id, "").rpartition(" ")[2]
            if self.id is None or (number and name not in _CANVAS_TEST_STUDENT):
                forms = (form.casefold() for it in logins for form in (it, it.partition("@")[0]))
                yield _Student(name or "".join(logins[:1]), number, tuple(forms))
