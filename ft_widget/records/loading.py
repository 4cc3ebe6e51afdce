"""Loading games: one from a file, or many from a file or a folder, one at a time."""

import math
import os
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from typing import TextIO

from ..engine import Game, InvalidRecord, limits
from ..texts import say
from .files import AS_WINDOWS_1252, decode_record, encoding_of, read_bytes, records_in
from .reader import read_record, read_with_warnings
from .scanner import START_TAGS, Token, scan, start_inside_fence, unquoted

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
    text, is_all = "", False
    while True:
        is_enough = is_all or len(text) > limits.SIZE.most
        if parts := _split_first_record(text, is_enough):
            first, text = parts
            yield first.rstrip("\ufeff")  # files that were joined keep their byte order marks
        elif is_enough:
            yield text
            return
        else:
            # Each read is larger than the last, so that a long record is scanned only a few times.
            more = file.read(max(_CHUNK, 7 * len(text)))
            text, is_all = text + more, not more


def _split_first_record(text: str, is_all: bool) -> tuple[str, str] | None:
    """The first record and the rest, or None if no second record is in sight."""
    if unquoted(text) != text:
        return None
    fence = "```" if start_inside_fence(text) else ""  # the rest must know that it is fenced
    head: list[Token] = []
    names, has_moves = set[str](), False
    tokens = _tokens_so_far(text)
    for token in tokens:
        end = None
        if token.kind == "another record":
            return text[: token.at], text[token.at :]
        if token.kind != "tag":
            has_moves |= token.kind == "action"
        elif has_moves and names:
            end = token.at
        elif "deal" in names and _name(token) in names:
            if (below := _names_below(token, tokens, is_all)) is None:
                return None
            end = _first_tag_of_second(text, [*head, token], below).at
        else:
            names.add(_name(token))
        if end is not None:
            end = _start_of_title(text, end)
            return text[:end], fence + text[end:]
        if not has_moves:
            head.append(token)
    return None


def _tokens_so_far(text: str) -> Iterator[Token]:
    """The text may only be cut short. A real error comes again when its record is read."""
    with suppress(InvalidRecord):
        yield from scan(text[: limits.SIZE.most])


def _name(tag: Token) -> str:
    name = tag.words[0].casefold()
    return "deal" if name in START_TAGS else name


def _names_below(tag: Token, tokens: Iterator[Token], is_all: bool) -> set[str] | None:
    """Of the tags that follow `tag` in its record. None if more text is needed to tell."""
    names = set[str]()
    for token in tokens:
        if token.kind != "tag" or _name(token) == _name(tag):
            return names
        names.add(_name(token))
    return names if is_all else None


def _first_tag_of_second(text: str, head: list[Token], below: set[str]) -> Token:
    """Where two heads meet with no moves between them. `head` ends with the first repeated tag.

    The widest gap parts them. Among equal gaps, a tag goes to the deal that it stands above,
    unless the records are seen to have their tags under the deal, as saved ones have.
    """
    names = [_name(it) if it.kind == "tag" else "" for it in head]
    gaps = [
        (_gap_between(text, before, tag), tag)
        for before, tag in pairwise(head[names.index("deal") :])
        if tag.kind == "tag"
    ]
    widest = max(gap for gap, _ in gaps)
    tags = [tag for gap, tag in gaps if gap == widest]
    starts_with_deal = names[-1] == "deal"
    if starts_with_deal and "format" not in names and below.isdisjoint(map(_name, tags)):
        return tags[0]
    return next((tag for tag in tags if _name(tag) == "format"), tags[-1])


def _gap_between(text: str, before: Token, tag: Token) -> float:
    """In lines. A comment is wider than any."""
    if before.kind != "tag":
        return math.inf
    between = text[before.at : tag.at]
    return between[len(between.rstrip()) :].count("\n")


def _start_of_title(text: str, first_tag: int) -> int:
    """The paragraph above a record's tags is its title, if nothing in it looks like a move."""
    before, gap, paragraph = text[:first_tag].rstrip().rpartition("\n\n")
    return len(before) + 1 if gap and not _MOVE_OR_BRACKET.search(paragraph) else first_tag
