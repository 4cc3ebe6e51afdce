"""Reading a download: finding the class in its folders and zips, and unpacking each one's work."""

import os
import shutil
import tempfile
import weakref
from collections import Counter
from collections.abc import Sequence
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
    files_in,
    is_zip,
    noting,
    open_zip,
    size_of,
)
from .names import name_key, numbered
from .owners import (
    CLASS_FOLDERS,
    CODE,
    RECORDS,
    FoundWork,
    belonging_together,
    find_by_pattern,
    is_class,
    on_nbgrader,
    on_platform,
    stem_of,
    visible,
    work_in,
)
from .spreadsheets import FilePath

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
            found = reader.find(top) if top == whole else find_by_pattern(top, whole)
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

    def find(self, top: Path) -> list[FoundWork]:
        """The class is in `top`, or further in where a folder holds just one thing."""
        if not top.is_dir() and not is_zip(top):
            raise GameError(say("downloads.other_archive"))
        folder = outermost = self._as_folder(top, self._open_zips)
        for _ in range(_MAX_WRAPPERS):
            if found := on_nbgrader(folder):
                return found
            entries = work_in(folder)
            if on_platform(folder) or is_class(folder, entries):
                return self._students_in(folder)
            if len(entries) != 1 or not (inner := self._peek(entries[0], self._open_zips)):
                break
            if folder is outermost and isinstance(folder, Member) and inner.name == folder.name:
                outermost = inner  # a zipped folder
            folder = inner
        return self._students_in(outermost)

    def _students_in(self, folder: Entry, *, is_inner: bool = False) -> list[FoundWork]:
        found = on_platform(folder)
        groups = belonging_together(folder)
        taken = {entry for it in found for _, entry in it.entries}.union(*groups.values())
        for entry in (it for it in visible(folder) if it not in taken):
            beside = [(it.name, it) for it in groups.get(entry, ())]
            if not is_inner and (inner := self._class_in(entry)):
                found += inner
            elif entry.is_dir():
                found.append(FoundWork(entry.name, [("", entry), *beside]))
            else:
                loose = FoundWork(stem_of(entry.name), [(entry.name, entry), *beside])
                if ending(entry.name) not in ARCHIVES:
                    loose.loose_in = folder
                    loose.is_extra = endings_of(entry.name).isdisjoint(self._endings)
                found.append(loose)
        return found

    def _class_in(self, entry: Entry) -> list[FoundWork]:
        """The students of a download that lies among other things."""
        is_named_so = stem_of(entry.name).casefold() in CLASS_FOLDERS
        if entry.is_dir() or isinstance(entry, Path) or is_named_so:  # or it is costly to look
            with ExitStack() as opened, suppress(OSError):
                folder = self._peek(entry, opened)
                if folder and (is_named_so or len(on_platform(folder)) > 1):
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
        top.name = stem_of(entry.name)
        # A file that is too large for one student is never unpacked, so it stops nobody else.
        sizes = (it.file_size for it in top.archive.infolist())
        most = STUDENT_LIMIT.megabytes * 1e6
        Size(0, 0).plus(it if it <= most else 0 for it in sizes).check(DOWNLOAD_LIMIT)
        return top

    # Copying

    def fetch(self, found: FoundWork, student: str) -> Submission:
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


def _distinct_names(found: list[FoundWork]) -> list[str]:
    """Those who share a name are told apart by their numbers, or by their files' endings."""
    names = [normalize_name(it.name) for it in found]
    uses = Counter(normalize_name(it.name) for it in found if not it.is_extra)
    longer = (f"{it.name} [{it.id}]" if it.id else it.entries[0][1].name for it in found)
    pairs = zip(names, map(normalize_name, longer), strict=True)
    return numbered([long if uses[name] > 1 else name for name, long in pairs])
