"""Finding each student's work in what Moodle, Canvas or nbgrader gives, or in a plain folder."""

import os
import re
import shutil
import tempfile
import weakref
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path, PurePosixPath

from ..engine import GameError, quote
from ..records import normalize_name
from ..texts import say
from .archives import (
    ARCHIVES,
    DOWNLOAD_LIMIT,
    STUDENT_LIMIT,
    Entry,
    Member,
    Size,
    Unpacker,
    Unreadable,
    cause_of,
    copy_file,
    ending,
    endings_of,
    entries_of,
    files_in,
    is_zip,
    noting,
    open_zip,
    size_of,
)
from .names import name_key, numbered
from .spreadsheets import FilePath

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
_CLASS_FOLDERS = (_NBGRADER, "submissions", "handins", "hand-ins", "innleveringer")
_STUDENTS_OWN = ("strategy", "my-work", "mitt-arbeid")  # the names that our manual gives to work
_MAX_WRAPPERS = 6  # folders and zips around the class


class _TemporaryFolder:
    """It is made when it is first needed, and removed with the last reference to it."""

    def __init__(self) -> None:
        self._path: Path | None = None
        self._numbers = count()

    def new_folder(self) -> Path:
        if not self._path:
            self._path = Path(tempfile.mkdtemp(prefix="ft-hand-ins-"))
            weakref.finalize(self, shutil.rmtree, self._path, ignore_errors=True)
        (folder := self._path / str(next(self._numbers))).mkdir()
        return folder


@dataclass(frozen=True, eq=False)
class Submission:
    """One student's work. Keep this object for as long as `path` is used.

    `path` is a folder with the files at any depth, or a loose file. In a plain folder it is the
    teacher's own, unless there is a zip to unpack. A zip stays beside what it held.
    """

    student: str  # no other submission of the download has this name
    path: Path
    unreadable: Unreadable  # by the file's name in `path`, where "." is the whole
    from_platform: bool  # then it is a student's, and not a file that the teacher keeps there
    name: str  # as the download has it, which two students may share
    id: str  # Moodle's or Canvas's number for the student, or ""
    is_extra: bool  # a loose file with another ending than those that were asked for
    originals: list[Path]  # its files and folders in the download, unless that is a zip
    _home: _TemporaryFolder = field(repr=False)


@dataclass
class _Found:
    """A student's part of a download, before anything is copied."""

    name: str
    entries: list[tuple[str, Entry]]  # each with its name in the student's folder, or ""
    from_platform: bool = False
    id: str = ""
    loose_in: Entry | None = None  # the folder, for a loose file that is no archive
    is_extra: bool = False


def read_download(
    path: FilePath, endings: Sequence[str] = (*CODE, *RECORDS), *, extras: bool = False
) -> list[Submission]:
    """The submissions in a zip or a folder, in the order of their names.

    A loose file counts as a submission if it is an archive, or has one of the `endings`.
    With `extras`, the other loose files come last.
    A `*` in the path stands for each student's folder, as in "submitted/*/week3".
    """
    whole = Path(path).expanduser().absolute()
    top = next((it.parent for it in (whole, *whole.parents) if it.name == "*"), whole)
    if not top.exists():
        raise GameError(say("downloads.not_found", path=quote(os.fspath(path))))
    try:
        with ExitStack() as open_zips:
            reader = _Reader(endings, open_zips)
            found = reader.find(top) if top == whole else _find_by_pattern(top, whole)
            found.sort(
                key=lambda it: (it.is_extra, name_key(it.name, "en"), it.id.zfill(20), it.name)
            )
            submissions = map(reader.fetch, found, _distinct_names(found))
            return [it for it in submissions if extras or not it.is_extra]
    except (GameError, OSError) as error:
        raise GameError(say("downloads.refused", name=top.name, cause=cause_of(error))) from None


class _Reader:
    def __init__(self, endings: Sequence[str], open_zips: ExitStack) -> None:
        self._endings, self._open_zips = endings, open_zips
        self._home, self._size = _TemporaryFolder(), Size(0, 0)
        self._shared: dict[Member, Path] = {}

    # Whose is what

    def find(self, top: Path) -> list[_Found]:
        """The class is in `top`, or further in where a folder holds just one thing."""
        if not top.is_dir() and not is_zip(top):
            raise GameError(say("downloads.other_archive"))
        folder = outermost = self._as_folder(top, self._open_zips)
        for _ in range(_MAX_WRAPPERS):
            if found := _on_nbgrader(folder):
                return found
            entries = _work_in(folder)
            if _on_platform(folder) or _is_class(folder, entries):
                return self._students_in(folder)
            if len(entries) != 1 or not (inner := self._peek(entries[0], self._open_zips)):
                break
            if folder is outermost and isinstance(folder, Member) and inner.name == folder.name:
                outermost = inner  # a zipped folder
            folder = inner
        return self._students_in(outermost)

    def _students_in(self, folder: Entry, *, is_inner: bool = False) -> list[_Found]:
        found = _on_platform(folder)
        groups = _belonging_together(folder)
        taken = {entry for it in found for _, entry in it.entries}.union(*groups.values())
        for entry in (it for it in _visible(folder) if it not in taken):
            beside = [(it.name, it) for it in groups.get(entry, ())]
            if not is_inner and (inner := self._class_in(entry)):
                found += inner
            elif entry.is_dir():
                found.append(_Found(entry.name, [("", entry), *beside]))
            else:
                loose = _Found(_stem(entry.name), [(entry.name, entry), *beside])
                if ending(entry.name) not in ARCHIVES:
                    loose.loose_in = folder
                    loose.is_extra = endings_of(entry.name).isdisjoint(self._endings)
                found.append(loose)
        return found

    def _class_in(self, entry: Entry) -> list[_Found]:
        """The students of a download that lies among other things."""
        is_named_so = _stem(entry.name).casefold() in _CLASS_FOLDERS
        if entry.is_dir() or isinstance(entry, Path) or is_named_so:  # or it is costly to look
            with ExitStack() as opened, suppress(OSError):
                folder = self._peek(entry, opened)
                if folder and (is_named_so or len(_on_platform(folder)) > 1):
                    self._open_zips.push(opened.pop_all())
                    return self._students_in(folder, is_inner=True)
        return []

    def _peek(self, entry: Entry, opened: ExitStack) -> Entry | None:
        """What cannot be opened is taken for a student's, and is reported when it is fetched."""
        with suppress(GameError, OSError):
            if entry.is_dir() or is_zip(entry):
                return self._as_folder(entry, opened)
        return None

    def _as_folder(self, entry: Entry, opened: ExitStack) -> Entry:
        if entry.is_dir():
            return entry
        if isinstance(entry, Member):
            Size(0, 0).plus([size_of(entry)]).check(DOWNLOAD_LIMIT)
            copy_file(entry, copy := self._home.new_folder() / "download.zip")
        top = opened.enter_context(
            open_zip(entry if isinstance(entry, Path) else copy, DOWNLOAD_LIMIT)
        )
        top.name = _stem(entry.name)
        # A file that is too large for one student is never unpacked, so it stops nobody else.
        sizes = (it.file_size for it in top.archive.infolist())
        most = STUDENT_LIMIT.megabytes * 1e6
        Size(0, 0).plus(it if it <= most else 0 for it in sizes).check(DOWNLOAD_LIMIT)
        return top

    # Copying

    def fetch(self, found: _Found, student: str) -> Submission:
        unreadable: Unreadable = {}
        first = found.entries[0][1]
        files = [
            file
            for name, entry in found.entries
            for file in files_in(entry, PurePosixPath(name), unreadable)
        ]
        is_whole = found.loose_in or [name for name, _ in found.entries] == [""]
        if isinstance(first, Path) and is_whole and not any(is_zip(it) for _, it in files):
            path = first
        elif isinstance(found.loose_in, Member):
            path = self._beside_the_others(found.loose_in, first, unreadable)
        else:
            unpacker = Unpacker(path := self._home.new_folder(), unreadable)
            with noting(".", unreadable):
                unpacker.add(files)
            self._count(unpacker.size)
        name = normalize_name(found.name)
        return Submission(
            student,
            path,
            unreadable,
            found.from_platform,
            name,
            found.id,
            found.is_extra,
            [it for _, it in found.entries if isinstance(it, Path)],
            self._home,
        )

    def _beside_the_others(self, folder: Member, file: Entry, unreadable: Unreadable) -> Path:
        """Loose files stay together, as in a plain folder, since they may share a helpers.py."""
        if folder not in self._shared:
            self._shared[folder] = self._home.new_folder()
        unpacker = Unpacker(self._shared[folder], unreadable)
        copies = []
        with noting(".", unreadable):
            copies = unpacker.add([(PurePosixPath(file.name), file)])
        self._count(unpacker.size)
        return unpacker.folder / copies[0] if copies else self._home.new_folder()

    def _count(self, size: Size) -> None:
        self._size = Size(self._size.megabytes + size.megabytes, self._size.files + size.files)
        self._size.check(DOWNLOAD_LIMIT)


def _find_by_pattern(top: Path, pattern: Path) -> list[_Found]:
    inside = pattern.relative_to(top / "*")
    folders = ((it.name, top / it.name / inside) for it in _visible(top))
    return [_Found(name, [("", it)], from_platform=True) for name, it in folders if it.is_dir()]


def _on_nbgrader(folder: Entry) -> list[_Found]:
    """The folder is `submitted`, or is the course's, whose other folders are the teacher's."""
    for submitted in folder, *_visible(folder):
        if submitted.name == _NBGRADER and submitted.is_dir():
            students = _work_in(submitted)
            if all(it.is_dir() for it in students):
                return [_Found(it.name, [("", it)], from_platform=True) for it in students]
    return []


def _on_platform(folder: Entry) -> list[_Found]:
    """The students among the entries that Moodle or Canvas has named."""
    names = {it: normalize_name(it.name) for it in _visible(folder)}
    matches = {it: match for it, name in names.items() if (match := _MOODLE.fullmatch(name))}
    canvas = {it: match for it, name in names.items() if (match := _CANVAS.fullmatch(name))}
    # A name like bot_2_3_final.py is Canvas's only if most of the others are too.
    is_canvas = not matches and len(canvas) > sum(it not in canvas for it in _work_in(folder))
    students: dict[tuple[str, str], _Found] = {}
    for entry, match in (canvas if is_canvas else matches).items():
        number = match["id"] or ""
        key = match["name"] or number, number
        found = students.setdefault(key, _Found(key[0], [], from_platform=True, id=number))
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


def _is_class(folder: Entry, entries: list[Entry]) -> bool:
    """Whether the entries are several students' work, rather than the files of one."""
    if folder.name.casefold() in _CLASS_FOLDERS and len(entries) != 1:
        return True
    own = [
        it
        for it in entries
        if _stem(it.name).casefold() in _STUDENTS_OWN or endings_of(it.name) & {*RECORDS}
    ]
    return len(entries) > max(1, 4 * len(own))


def _work_in(folder: Entry) -> list[Entry]:
    beside = {it for group in _belonging_together(folder).values() for it in group}
    entries = (it for it in _visible(folder) if it not in beside)
    return [it for it in entries if it.is_dir() or endings_of(it.name) & _WORK]


def _belonging_together(folder: Entry) -> dict[Entry, list[Entry]]:
    """Each folder, or else archive, with the archives and code of the same name beside it.

    A double click leaves Åse.zip beside Åse, and Åse.ipynb may be handed in with either.
    """
    entries = _visible(folder)
    owners = {it.name: it for it in entries if it.is_dir()}
    groups: dict[Entry, list[Entry]] = {}
    for endings in ARCHIVES, CODE:
        for file in (it for it in entries if ending(it.name) in endings and not it.is_dir()):
            if owner := owners.get(_stem(file.name)):
                groups.setdefault(owner, []).append(file)
            elif endings is ARCHIVES:
                owners[_stem(file.name)] = file
    return groups


def _distinct_names(found: list[_Found]) -> list[str]:
    """Those who share a name are told apart by their numbers, or by their files' endings."""
    names = [normalize_name(it.name) for it in found]
    uses = Counter(normalize_name(it.name) for it in found if not it.is_extra)
    longer = (f"{it.name} [{it.id}]" if it.id else it.entries[0][1].name for it in found)
    pairs = zip(names, map(normalize_name, longer), strict=True)
    return numbered([long if uses[name] > 1 else name for name, long in pairs])


def _visible(folder: Entry) -> list[Entry]:
    return [it for it in entries_of(folder) if not it.name.startswith((".", "__"))]


def _stem(name: str) -> str:
    """Without the ending, which may be double, as in .ft.txt and .tar.gz."""
    return re.sub(r"(?i)(\.(ft|py|ipynb|tar))?\.\w+$", "", name)
