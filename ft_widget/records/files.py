"""Records on disk: written whole or not at all, and read in any common encoding."""

import codecs
import errno
import json
import os
import stat
from contextlib import suppress
from pathlib import Path

from ..engine import Game, GameError, limits
from ..texts import say
from .disks import replace, sync_file, sync_folder
from .reader import read_record, read_with_warnings
from .scanner import fault


def load(path: str | os.PathLike[str]) -> Game:
    return read_record(decode(read_bytes(Path(path).expanduser())), depth=4)


def read_file(path: Path) -> Game:
    """As `load`, with no warnings: for files that are not the user's own to mend."""
    return read_with_warnings(decode(read_bytes(path)))[0]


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
    return decode_text(data)


def decode_text(data: bytes, first_line: int = 1) -> str:
    from bs4 import UnicodeDammit

    if len(data) <= 4:  # at most a byte order mark, which the library would log a warning for
        return ""
    plain = [encoding_of(data), "cp1252"]
    # Latin-1 takes any bytes, so that the library does not go on to guess.
    found = UnicodeDammit(data, user_encodings=[*plain, "latin-1"])
    marked = found.detector.sniffed_encoding
    if found.original_encoding not in ([marked] if marked else plain):
        sound = data.decode(marked or plain[0], "replace").partition("\ufffd")[0]
        raise fault(first_line + sound.count("\n"), say("records.not_text"))
    return found.unicode_markup or ""


def encoding_of(data: bytes) -> str:
    """A title may start with anything, so UTF-16 with no mark is told from where a tag opens."""
    marked = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE))
    return json.detect_encoding(data if marked else data[(data.find(b"\0[\0") + 1) // 2 * 2 :])


def save(content: str | bytes, path: str | os.PathLike[str], *, sync: bool = True) -> None:
    """Write beside the file and then take its place, so that a failure leaves the old one.

    `sync` waits for the disk, so that the same holds through a power cut.
    """
    # File calls are kept few, since each is a slow round trip in JupyterLite.
    target, mode = Path(path).expanduser(), 0
    data = content.encode() if isinstance(content, str) else content
    with suppress(FileNotFoundError):
        mode = target.stat().st_mode
    if mode and not stat.S_ISREG(mode):
        target.write_bytes(data)  # a pipe must not be replaced; a folder gives its error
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
                sync_file(file.fileno())
        replace(draft, target)
        if sync:
            sync_folder(target.parent)
    except BaseException as error:
        with suppress(OSError):
            draft.unlink()
        if isinstance(error, OSError) and error.errno:
            raise OSError(error.errno, error.strerror, os.fspath(path)) from None  # not the draft
        raise
