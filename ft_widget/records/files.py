"""Files: reading one in any common encoding, writing one whole, and listing a folder."""

import codecs
import errno
import os
import re
import stat
import sys
import time
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from ..engine import GameError, limits, quote
from ..texts import say
from .scanner import record_error

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_SAMPLE = 4096  # the bytes that chardet looks at
AS_WINDOWS_1252 = "ft_widget.windows_1252"  # the name of our handler for decoding errors
# After one byte of Windows-1252, the line goes on in it, since the end of «gå…» is valid UTF-8 too.
# These four bytes end that: they start the letters, signs and emoji that are common in UTF-8.
_REST_OF_1252 = re.compile(rb"[^\n\xc2\xc3\xe2\xf0]*")

_HIDDEN = re.compile(r"\.|__MACOSX$|__\w+__(\.py)?$")
_RECORD = re.compile(r"(.+)\.ft(\.txt)?", re.IGNORECASE)  # Notepad and mail add the .txt

_SYSTEM = sys.platform
_REPLACE_WAITS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4)  # seconds
_F_FULLFSYNC = 51  # Python names it only on macOS


# Reading


def read_bytes(path: Path) -> bytes:
    """A file's bytes, or just enough of them to tell that it is too large for a record."""
    with path.open("rb") as file:
        data = file.read(small := 2**16)  # asking for the whole limit at once would allocate it
        return data if len(data) < small else data + file.read(limits.SIZE.most + 1 - small)


def decode_record(data: bytes) -> str:
    try:
        limits.SIZE.check(len(data))
    except GameError as error:
        raise record_error(1, error) from None
    return decode_text(data)


def decode_text(data: bytes) -> str:
    return data.decode(encoding_of(data), AS_WINDOWS_1252)


def encoding_of(data: bytes) -> str:
    """The Unicode encoding of a file that starts with these bytes.

    chardet is not offered Windows-1252, because one stray byte would make it choose that for a
    whole file of UTF-8. The error handler reads Windows-1252 instead, where it occurs.
    """
    import chardet

    found = chardet.detect(
        data, include_encodings=_UNICODE, max_bytes=_SAMPLE, no_match_encoding=None
    )
    return found["encoding"] or "utf-8"


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    rest = _REST_OF_1252.match(error.object, error.end) if error.encoding == "utf-8" else None
    end = rest.end() if rest else error.end
    return error.object[error.start : end].decode("cp1252", "replace"), end


codecs.register_error(AS_WINDOWS_1252, _as_windows_1252)


# Writing


def save(content: str | bytes, path: str | os.PathLike[str], *, sync: bool = True) -> None:
    """Write a draft beside the file and rename it, so that a failure leaves the old file whole.

    With `sync`, wait for the disk, so that a power cut leaves a whole file too.
    """
    target, mode = Path(path).expanduser(), 0
    data = content.encode() if isinstance(content, str) else content
    with suppress(FileNotFoundError):
        mode = target.stat().st_mode
    if mode and not stat.S_ISREG(mode):
        target.write_bytes(data)  # a pipe must not be replaced, and a folder raises its own error
        return
    if target.is_symlink():
        target = Path(os.path.realpath(target))
    draft = target.with_name(f".ft-{os.urandom(8).hex()}.tmp")
    try:
        if mode and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        with draft.open("xb") as file:
            if mode:
                with suppress(OSError):  # some file systems have no modes
                    draft.chmod(stat.S_IMODE(mode))
            file.write(data)
            file.flush()
            if sync:
                _sync_file(file.fileno())
        _replace(draft, target)
        if sync:
            _sync_folder(target.parent)
    except BaseException as error:
        with suppress(OSError):
            draft.unlink()
        if isinstance(error, OSError) and error.errno:  # name the user's file, not the draft
            raise OSError(error.errno, error.strerror, os.fspath(path)) from None
        raise


def _sync_file(descriptor: int) -> None:
    os.fsync(descriptor)
    if _SYSTEM == "darwin":  # on macOS, fsync leaves the data in the drive's own cache
        import fcntl

        with suppress(OSError):  # a network share has no such call
            fcntl.fcntl(descriptor, _F_FULLFSYNC)


def _sync_folder(folder: Path) -> None:
    """A rename is safe only once the folder is on the disk. Windows and browsers cannot do this."""
    if _SYSTEM not in ("win32", "emscripten"):
        with suppress(OSError):  # the file has been saved all the same
            descriptor = os.open(folder, os.O_RDONLY)
            try:
                _sync_file(descriptor)
            finally:
                os.close(descriptor)


def _replace(draft: Path, target: Path) -> None:
    """Windows refuses while an antivirus or OneDrive has either file open, so retry there."""
    for wait in _REPLACE_WAITS if _SYSTEM == "win32" else ():
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(wait)
    draft.replace(target)


# Listing


def is_hidden(name: str) -> bool:
    """What systems and tools leave among a user's files, such as .git, ._a.ft and __pycache__."""
    return bool(_HIDDEN.match(name))


def record_stem(name: str) -> str:
    """A record's name without its ending, or "" if the file is no record."""
    found = _RECORD.fullmatch(name)
    return found[1] if found and not is_hidden(name) else ""


def records_in(folder: str | os.PathLike[str]) -> Iterator[Path]:
    """A folder's records by name, with 2 before 10."""
    if not (path := Path(folder).expanduser().absolute()).is_dir():
        raise GameError(say("records.no_folder", folder=quote(os.fspath(folder))))
    with os.scandir(path) as entries:
        keys = sorted(_sort_key(it.name) for it in entries if record_stem(it.name) and it.is_file())
    return (path / key.partition("\0")[2] for key in keys)


def normalize_name(name: str) -> str:
    """A file's name as people type it. macOS stores å as two characters."""
    return unicodedata.normalize("NFC", name)


def _sort_key(name: str) -> str:
    """The key ends with the name itself, so that a large folder costs one string for each file."""
    stem = normalize_name(record_stem(name)).casefold()
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), stem) + "\0" + name
