"""Whose is what in one folder, by the names that Moodle, Canvas, nbgrader or people give."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ..records import is_hidden, normalize_name
from .archives import ARCHIVES, Entry, ending, endings_of, entries_of

CODE, RECORDS = (".py", ".ipynb"), (".ft",)
_WORK = {*CODE, *RECORDS, *ARCHIVES}

_MOODLE = re.compile(r"(?P<name>.+?)(_(?P<id>\d+))?_assignsubmission_[a-z0-9]+(_(?P<file>.*))?")
_CANVAS = re.compile(
    r"(?P<name>[^\WA-Z]*?)_?((LATE|late)_)?(?<![^_])(?P<id>[1-9]\d*|anon_[^\W_]{5})"
    r"_([1-9]\d*_|(?=(text|link)\.html$))(?P<file>.+)"
)
# What Canvas adds to a file's name, when the student has used that name before
_RESUBMITTED = re.compile(r"(?<=.)-([1-9]\d?|[0-9a-f]{8}-[0-9a-f-]{27})(?=(\.\w+)*$)")
_NBGRADER = "submitted"
CLASS_FOLDERS = (_NBGRADER, "submissions", "handins", "hand-ins", "innleveringer")
# The names that our manual gives to work
_STUDENTS_OWN = ("strategy", "my-work", "my-games", "mitt-arbeid", "mine-spill")


@dataclass
class FoundWork:
    """A student's part of a download, before anything is copied."""

    name: str
    entries: list[tuple[str, Entry]]  # each with its name in the student's folder, or ""
    from_platform: bool = False
    id: str = ""
    loose_in: Entry | None = None  # the folder, for a loose file that is no archive
    is_extra: bool = False


def find_by_pattern(top: Path, pattern: Path) -> list[FoundWork]:
    inside = pattern.relative_to(top / "*")
    folders = ((it.name, top / it.name / inside) for it in visible(top))
    return [FoundWork(name, [("", it)], from_platform=True) for name, it in folders if it.is_dir()]


def on_nbgrader(folder: Entry) -> list[FoundWork]:
    """The folder is `submitted`, or is the course's, whose other folders are the teacher's."""
    for submitted in folder, *visible(folder):
        if submitted.name == _NBGRADER and submitted.is_dir():
            students = work_in(submitted)
            if all(it.is_dir() for it in students):
                return [FoundWork(it.name, [("", it)], from_platform=True) for it in students]
    return []


def on_platform(folder: Entry) -> list[FoundWork]:
    """The students among the entries that Moodle or Canvas has named."""
    names = {it: normalize_name(it.name) for it in visible(folder)}
    matches = {it: match for it, name in names.items() if (match := _MOODLE.fullmatch(name))}
    canvas = {it: match for it, name in names.items() if (match := _CANVAS.fullmatch(name))}
    # A name like bot_2_3_final.py is Canvas's only if most of the others are too.
    is_canvas = not matches and len(canvas) > sum(it not in canvas for it in work_in(folder))
    students: dict[tuple[str, str], FoundWork] = {}
    for entry, match in (canvas if is_canvas else matches).items():
        number = match["id"] or ""
        key = match["name"] or number, number
        found = students.setdefault(key, FoundWork(key[0], [], from_platform=True, id=number))
        found.entries.append((match["file"] or ("" if entry.is_dir() else entry.name), entry))
    if is_canvas:
        for found in students.values():
            found.entries = list(_as_uploaded(found.entries))
    return list(students.values())


def _as_uploaded(entries: list[tuple[str, Entry]]) -> Iterator[tuple[str, Entry]]:
    """Give helpers-1.py its own name back, so that it can be imported."""
    plain = {name: _RESUBMITTED.sub("", name) for name, _ in entries}
    uses = Counter(plain.values())
    for name, entry in entries:
        own = plain[name] if uses[plain[name]] == 1 else name
        yield own, entry
        if own != name and not entry.is_dir() and not endings_of(name) & _WORK:
            yield name, entry  # the code may really open weights-2.json


def is_class(folder: Entry, entries: list[Entry]) -> bool:
    """Whether the entries are several students' work, rather than the files of one."""
    if folder.name.casefold() in CLASS_FOLDERS and len(entries) != 1:
        return True
    own = [
        it
        for it in entries
        if stem_of(it.name).casefold() in _STUDENTS_OWN or endings_of(it.name) & {*RECORDS}
    ]
    return len(entries) > max(1, 4 * len(own))


def work_in(folder: Entry) -> list[Entry]:
    beside = {it for group in belonging_together(folder).values() for it in group}
    entries = (it for it in visible(folder) if it not in beside)
    return [it for it in entries if it.is_dir() or endings_of(it.name) & _WORK]


def belonging_together(folder: Entry) -> dict[Entry, list[Entry]]:
    """Each folder, or else archive, with the archives and code of the same name beside it.

    A double click leaves Åse.zip beside Åse, and Åse.ipynb may be handed in with either.
    """
    entries = visible(folder)
    owners = {it.name: it for it in entries if it.is_dir()}
    groups: dict[Entry, list[Entry]] = {}
    for endings in ARCHIVES, CODE:
        for file in (it for it in entries if ending(it.name) in endings and not it.is_dir()):
            if owner := owners.get(stem_of(file.name)):
                groups.setdefault(owner, []).append(file)
            elif endings is ARCHIVES:
                owners[stem_of(file.name)] = file
    return groups


def visible(folder: Entry) -> list[Entry]:
    return [it for it in entries_of(folder) if not is_hidden(it.name)]


def stem_of(name: str) -> str:
    """Without the ending, which may be double, as in .ft.txt and .tar.gz."""
    return re.sub(r"(?i)(\.(ft|py|ipynb|tar))?\.\w+$", "", name)
