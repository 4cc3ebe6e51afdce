"""Reading zip files as folders, and copying a student's files out of them within limits."""

import io
import re
import shutil
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from ..engine import GameError
from ..records import is_hidden, normalize_name
from ..texts import Phrase, number, say


class Size(NamedTuple):
    megabytes: float
    files: int

    def plus(self, sizes: Iterable[int]) -> "Size":
        """With more files, whose sizes are in bytes."""
        added = list(sizes)
        return Size(self.megabytes + sum(added) / 1e6, self.files + len(added))

    def check(self, limit: "Size") -> None:
        if self.megabytes > limit.megabytes:
            raise GameError(say("downloads.too_large", most=number(limit.megabytes)))
        if self.files > limit.files:
            raise GameError(say("downloads.too_many", most=number(limit.files)))


STUDENT_LIMIT, DOWNLOAD_LIMIT = Size(200, 5_000), Size(4_000, 100_000)  # when unpacked
MAX_ZIP_DEPTH = 3  # zips inside each other, in one student's work
MAX_FOLDER_DEPTH = 30
ARCHIVES = (".zip", ".7z", ".rar", ".tar", ".tgz", ".gz", ".bz2", ".xz", ".zst", ".zipx", ".dmg")

_ENCRYPTED, _UTF8_NAME = 0x1, 0x800  # flags of a zip's member
_INDEX_BYTES = 200  # for each file that is allowed
_ZIP_ERRORS = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    NotImplementedError,
    OverflowError,
    ValueError,
)
_UNSAFE = re.compile(r'[\x00-\x1f\\:*?"<>|]|[. ]$')  # in a file's name, on some system


class Member:
    """A file or folder in a zip, with the methods of a Path that read."""

    def __init__(self, name: str, archive: zipfile.ZipFile, info: zipfile.ZipInfo | None) -> None:
        self.name, self.archive, self.info = name, archive, info
        self.children: dict[object, Member] = {}

    def is_dir(self) -> bool:
        return self.info is None

    def iterdir(self) -> Iterator["Member"]:
        return iter(self.children.values())

    def open(self, _: str) -> IO[bytes]:
        assert self.info
        if self.info.flag_bits & _ENCRYPTED:
            raise GameError(say("downloads.encrypted"))
        # With other methods, zipfile unpacks more than a member's stated size into memory.
        if self.info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise GameError(say("downloads.other_archive"))
        return self.archive.open(self.info)


Entry = Path | Member
Files = list[tuple[PurePosixPath, Entry]]  # each with its name in the student's folder
Unreadable = dict[str, Phrase]  # the cause for each file


def ending(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def endings_of(name: str) -> set[str]:
    """All of them, since a.ft.txt and a.7z.001 are known by the one before the last."""
    return {it.lower() for it in PurePosixPath(name).suffixes}


def entries_of(folder: Entry) -> list[Entry]:
    entries: Iterable[Entry] = folder.iterdir()
    return sorted(entries, key=lambda it: it.name)


def is_zip(entry: Entry) -> bool:
    return ending(entry.name) == ".zip" and not entry.is_dir()


def size_of(file: Entry) -> int:
    if isinstance(file, Member):
        return file.info.file_size if file.info else 0
    return file.stat().st_size


def cause_of(error: GameError | OSError) -> Phrase:
    """Why a file cannot be read, in every language, and without the path of a temporary folder."""
    if isinstance(error, GameError):
        return say("downloads.cause", cause=error)
    if isinstance(error, PermissionError):
        return say("downloads.no_access")
    return say("downloads.system_error", error=error.strerror)


@contextmanager
def noting(name: object, unreadable: Unreadable) -> Iterator[None]:
    """Record why a file cannot be read, and go on."""
    try:
        yield
    except (GameError, OSError) as error:
        unreadable[normalize_name(str(name))] = cause_of(error)


def files_in(entry: Entry, name: PurePosixPath, unreadable: Unreadable) -> Files:
    """The files at any depth, named as if `entry` were `name`. Links to folders are left out."""
    if not entry.is_dir():
        is_file = isinstance(entry, Member) or entry.is_file()
        if is_file and endings_of(entry.name) & {*ARCHIVES} and not is_zip(entry):
            unreadable[normalize_name(str(name))] = say("downloads.other_archive")
        return [(name, entry)] if is_file else []
    files: Files = []
    with noting(name, unreadable):
        if len(name.parts) >= MAX_FOLDER_DEPTH:
            raise GameError(say("downloads.deep_folders", most=MAX_FOLDER_DEPTH))
        for child in entries_of(entry):
            is_link = isinstance(child, Path) and child.is_symlink() and child.is_dir()
            if not is_link and not _is_litter(child):
                files += files_in(child, name / child.name, unreadable)
    return files


def _is_litter(entry: Entry) -> bool:
    """A student's code may open a hidden file, so of those only macOS's own are left out."""
    return is_hidden(entry.name) if entry.is_dir() else entry.name.startswith(("._", ".DS_Store"))


@contextmanager
def open_zip(path: Path, limit: Size) -> Iterator[Member]:
    """The zip as a folder. No name leads out of it, and a link is a file like any other."""
    with _CappedFile(path, limit) as file:
        with _zip_errors():
            archive = zipfile.ZipFile(file)
        Size(0, len(archive.infolist())).check(DOWNLOAD_LIMIT)
        top, made = Member(path.stem, archive, None), count(1)
        for info in archive.infolist():
            *folders, last = re.split(r"[/\\]", _name_of(info))
            folder = top
            for name in [it for it in folders if it.strip(".")][: 2 * MAX_FOLDER_DEPTH]:
                if name not in folder.children:
                    Size(0, next(made)).check(limit)
                    folder.children[name] = Member(name, archive, None)
                folder = folder.children[name]
            if last.strip("."):
                folder.children[info] = Member(last, archive, info)  # a name may come twice
        yield top


def _name_of(info: zipfile.ZipInfo) -> str:
    """macOS writes UTF-8 without saying so, and Windows its code page for Western Europe."""
    if info.flag_bits & _UTF8_NAME:
        return info.orig_filename
    raw = info.orig_filename.encode("cp437")
    try:
        return raw.decode()
    except UnicodeDecodeError:
        return raw.decode("cp850")


class _CappedFile(io.FileIO):
    """zipfile reads a zip's index in one piece, and would take long to list millions of files."""

    def __init__(self, path: Path, limit: Size) -> None:
        super().__init__(path)
        self._most = limit.files

    def read(self, size: int | None = -1, /) -> bytes:
        if size and size > max(_INDEX_BYTES * self._most, 2**22):
            raise GameError(say("downloads.too_many", most=number(self._most)))
        return super().read(size)


@contextmanager
def _zip_errors() -> Iterator[None]:
    try:
        yield
    except GameError:
        raise
    except _ZIP_ERRORS:
        raise GameError(say("downloads.broken")) from None


def copy_file(file: Entry, target: Path) -> None:
    """A file that cannot be read whole leaves no part of itself."""
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        with _zip_errors(), file.open("rb") as source, target.open("wb") as copy:
            shutil.copyfileobj(source, copy)
    except (GameError, OSError):
        target.unlink(missing_ok=True)
        raise


class Unpacker:
    """Fills one student's folder. A zip stays beside its contents, since code may open it."""

    def __init__(self, folder: Path, unreadable: Unreadable) -> None:
        self.folder, self.unreadable, self.size = folder, unreadable, Size(0, 0)
        self._numbers = count(2)

    def add(self, files: Files, depth: int = 0) -> list[PurePosixPath]:
        """Copy the files, and give their new names. Past a limit, raise before any is copied."""
        size = self.size.plus(size_of(file) for _, file in files)
        size.check(STUDENT_LIMIT)
        self.size, copies = size, []
        for name, file in files:
            with noting(name, self.unreadable):
                free = self._free_name(name)
                copy_file(file, self.folder / free)
                copies.append(free)
        for name in copies:
            if ending(name.name) == ".zip":
                with noting(name, self.unreadable):
                    self._unpack(name, depth + 1)
        return copies

    def _unpack(self, name: PurePosixPath, depth: int) -> None:
        """As macOS does: several things get a folder with the zip's name, and one does not."""
        if depth > MAX_ZIP_DEPTH:
            raise GameError(say("downloads.deep_zips", most=MAX_ZIP_DEPTH))
        with open_zip(self.folder / name, STUDENT_LIMIT) as top:
            inside = [it for it in top.iterdir() if not _is_litter(it)]
            whole = inside[0] if len(inside) == 1 else top
            target = name.parent / whole.name
            if not all(self._has(*it) for it in files_in(whole, target, self.unreadable)):
                self.add(files_in(whole, self._free_name(target), self.unreadable), depth)

    def _has(self, name: PurePosixPath, file: Entry) -> bool:
        """Whether someone has unpacked this file already."""
        assert isinstance(file, Member) and file.info
        copy = self.folder / _safe(name)
        is_alike = copy.is_file() and size_of(copy) == size_of(file)
        return is_alike and zlib.crc32(copy.read_bytes()) == file.info.CRC

    def _free_name(self, name: PurePosixPath) -> PurePosixPath:
        free = safe = _safe(name)
        while (self.folder / free).exists():
            free = safe.with_stem(f"{safe.stem} ({next(self._numbers)})")
        return free


def _safe(name: PurePosixPath) -> PurePosixPath:
    return PurePosixPath(*(_UNSAFE.sub("_", normalize_name(it)) for it in name.parts))
