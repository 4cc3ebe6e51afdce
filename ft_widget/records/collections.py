"""Many games, in one file or a folder, of which one at a time is in memory."""

import os
import re
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

from ..engine import Game, InvalidRecord, limits
from ..texts import say
from .files import decode_text, encoding_of
from .folders import records_in
from .reader import read_with_warnings
from .scanner import fault, scan

_CHUNK = 2**13
_OF_A_GAME = re.compile(r"draw|\w\W{0,3}[-‐-―−→]\W{0,3}\w|[][{}<>]", re.IGNORECASE)


def load_all(path: str | os.PathLike[str]) -> Iterator[Game]:
    (path := Path(path).expanduser()).stat()  # so that a wrong path fails here, and not in a loop
    if not path.is_dir():
        return _games(path)
    return (game for file in records_in(path) for game in _games(file))


def _games(path: Path) -> Iterator[Game]:
    try:
        for line, text in _records(path):
            game, doubts = read_with_warnings(text, line)
            for doubt in doubts:
                warnings.warn(f"{path.name}: {doubt}", stacklevel=2)
            yield game
    except InvalidRecord as error:
        raise InvalidRecord(
            say("records.in_file", name=path.name, error=error), error.line
        ) from None


def _records(path: Path) -> Iterator[tuple[int, str]]:
    """Each record's first line and text."""
    with path.open("rb") as raw:
        encoding = encoding_of(raw.read(_CHUNK))
    line = 1
    # Bytes that are not UTF-8 pass through, since each record may have an encoding of its own.
    with path.open(encoding=encoding, errors="surrogateescape") as file:
        try:
            for text in _split(file):
                if text.strip():
                    data = text.encode(errors="surrogateescape")
                    yield line, decode_text(data, line) if encoding.startswith("utf-8") else text
                line += text.count("\n")
        except UnicodeError:
            raise fault(line, say("records.not_text")) from None


def _split(file: TextIO) -> Iterator[str]:
    text = ""
    while True:
        if end := _second_record(text):
            yield text[:end].rstrip("\ufeff")  # the next file's, where they were joined
            text = text[end:]
        elif len(text) <= limits.SIZE.most and (more := file.read(max(_CHUNK, 7 * len(text)))):
            text += more
        else:
            yield text
            return


def _second_record(text: str) -> int:
    """Where it starts, or 0: at a tag that follows moves, or that the record has already."""
    names, moved = set[str](), False
    try:
        for token in scan(text[: limits.SIZE.most]):
            moved |= token.kind == "action"
            if token.kind == "tag":
                name = token.words[0].casefold().replace("position", "deal")
                if "deal" in names and (moved or name in names):
                    return _with_title(text, token.at)
                names.add(name)
    except InvalidRecord:
        pass  # the text may be cut short; a real fault comes again when the record is read
    return 0


def _with_title(text: str, tag: int) -> int:
    """A paragraph above a record's tags is its title, if nothing in it looks like a move."""
    before, gap, last = text[:tag].rstrip().rpartition("\n\n")
    return len(before) + 1 if gap and not _OF_A_GAME.search(last) else tag
