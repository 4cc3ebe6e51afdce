"""Records on disk: written whole or not at all, and read in any common encoding."""

from __future__ import annotations

import codecs
import errno
import os
import stat
from contextlib import suppress
from pathlib import Path

from ...texts import say
from .. import limits
from ..errors import GameError
from ..game import Game
from .reader import read
from .scanner import fault

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),  # before UTF-16's mark, which it starts with
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (codecs.BOM_UTF8, "utf-8"),
)


def load(path: str | os.PathLike[str]) -> Game:
    return read(decode(read_bytes(Path(path).expanduser())))


def read_bytes(path: Path) -> bytes:
    """A file, or enough of it to tell that it is too large."""
    with path.open("rb") as file:
        data = file.read(small := 2**16)  # asking for the most at once would allocate it
        return data if len(data) < small else data + file.read(limits.SIZE.most + 1 - small)


def decode(data: bytes) -> str:
    try:
        limits.SIZE.check(len(data))
    except GameError as error:
        raise fault(1, error) from None
    for encoding in _encodings(data):
        try:
            return data.decode(encoding)
        except UnicodeDecodeError as error:
            line = 1 + data[: error.start].decode(encoding).count("\n")
    raise fault(line, say("records.not_text"))


def _encodings(data: bytes) -> list[str]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return [encoding]
    even, odd = data[::2].count(0), data[1::2].count(0)
    if max(even, odd) > len(data) // 8:  # UTF-16 with no mark has a zero in each plain letter
        return ["utf-16-le" if odd > even else "utf-16-be"]
    return ["utf-8", "cp1252"]


def save(text: str, path: str | os.PathLike[str], *, sync: bool = True) -> None:
    """Write beside the file and then take its place, so that a failure leaves the old one.

    `sync` waits for the disk, so that the same holds through a power cut.
    """
    # File calls are kept few, since each is a slow round trip in JupyterLite.
    target, mode = Path(path).expanduser(), 0
    with suppress(FileNotFoundError):
        mode = target.stat().st_mode
    if mode and not stat.S_ISREG(mode):
        target.write_bytes(text.encode())  # a pipe must not be replaced; a folder gives its error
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
            file.write(text.encode())
            file.flush()
            if sync:
                os.fsync(file.fileno())
        draft.replace(target)
    except BaseException as error:
        with suppress(OSError):
            draft.unlink()
        if isinstance(error, OSError) and error.errno:
            raise OSError(error.errno, error.strerror, os.fspath(path)) from None  # not the draft
        raise
