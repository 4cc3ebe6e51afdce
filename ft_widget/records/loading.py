"""Loading games: one from a file, or many from a file or a folder, one at a time."""

import os
import re
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

from ..engine import Game, InvalidRecord, limits
from ..texts import say
from .files import AS_WINDOWS_1252, decode_record, encoding_of, read_bytes, records_in
from .reader import read_record, read_with_warnings
from .scanner import scan

_CHUNK = 2**13
_MOVE_OR_BRACKET = re.compile(r"draw|\w\W{0,3}[-‐-―−→]\W{0,3}\w|[][{}<>]", re.IGNORECASE)


def load(path: str | os.PathLike[str]) -> Game:
    return read_record(decode_record(read_bytes(Path(path).expanduser())), stacklevel=4)


def load_quietly(path: Path) -> Game:
    """Like `load`, but with no warnings. It is for other people's files, such as hand-ins."""
    game, _ = read_with_warnings(decode_record(read_bytes(path)))
    return game


def load_all(path: str | os.PathLike[str]) -> Iterator[Game]:
    path = Path(path).expanduser()
    path.stat()  # a wrong path should fail now, and not when the caller's loop starts
    if not path.is_dir():
        return _games_in(path)
    return (game for file in records_in(path) for game in _games_in(file))


def _games_in(path: Path) -> Iterator[Game]:
    try:
        for line, text in _record_texts(path):
            game, record_warnings = read_with_warnings(text, line)
            for warning in record_warnings:
                warnings.warn(f"{path.name}: {warning}", stacklevel=2)
            yield game
    except InvalidRecord as error:
        message = say("records.in_file", name=path.name, error=error)
        raise InvalidRecord(message, error.line) from None


def _record_texts(path: Path) -> Iterator[tuple[int, str]]:
    """The number of each record's first line, and its text."""
    with path.open("rb") as raw:
        encoding = encoding_of(raw.read(_CHUNK))
    line = 1
    with path.open(encoding=encoding, errors=AS_WINDOWS_1252) as file:
        for text in _split_records(file):
            if text.strip():
                yield line, text
            line += text.count("\n")


def _split_records(file: TextIO) -> Iterator[str]:
    text = ""
    while True:
        if end := _start_of_second_record(text):
            yield text[:end].rstrip("\ufeff")  # files that were joined keep their byte order marks
            text = text[end:]
        # Each read is larger than the last, so that a long record is scanned only a few times.
        elif len(text) <= limits.SIZE.most and (more := file.read(max(_CHUNK, 7 * len(text)))):
            text += more
        else:
            yield text
            return


def _start_of_second_record(text: str) -> int:
    """A new record starts at a tag that follows moves, or at a repeated tag. 0 if none does."""
    names, has_moves = set[str](), False
    try:
        for token in scan(text[: limits.SIZE.most]):
            has_moves |= token.kind == "action"
            if token.kind == "tag":
                name = token.words[0].casefold().replace("position", "deal")
                if "deal" in names and (has_moves or name in names):
                    return _start_of_title(text, token.at)
                names.add(name)
    except InvalidRecord:
        pass  # the text may only be cut short. A real error comes again when the record is read.
    return 0


def _start_of_title(text: str, first_tag: int) -> int:
    """The paragraph above a record's tags is its title, if nothing in it looks like a move."""
    before, gap, paragraph = text[:first_tag].rstrip().rpartition("\n\n")
    return len(before) + 1 if gap and not _MOVE_OR_BRACKET.search(paragraph) else first_tag
