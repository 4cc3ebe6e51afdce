"""Autosave's own tags: the order of games, and enough to count a record without replaying it."""

from __future__ import annotations

import re
import zlib
from collections.abc import Iterable
from typing import NamedTuple

from ...engine import limits, record
from ...engine.game import Game

_NAMES = ("AutosaveStarted", "AutosavePlayed", "AutosaveResult", "AutosaveCheck")
_LINES = "".join(f'[{name} "%s"]\n' for name in _NAMES)
_NUMBER = "[0-9]{1,15}"
_STAMP = re.compile(re.escape(_LINES) % (f"({_NUMBER})", f"({_NUMBER})", r"(\w+)", r"(\w+)"))
_ANY_LINE = re.compile(rf"^\[(?:{'|'.join(_NAMES)}) .*\n", re.IGNORECASE | re.MULTILINE)
_START = re.compile(rf'\[Format "ft {record.FORMAT}"]\n\[(?:Deal "([0-9]{{1,20}})"|Position )')


class Stamp(NamedTuple):
    started: int  # 1 for the folder's first game, and so on; 0 if autosave never wrote it
    played: int  # the highest is the game last played
    result: str  # "won", "lost", "playing", or "new" before any move
    check: str  # of the rest of the record
    deal: int | None


def result_of(game: Game) -> str:
    if not game._history.moves:
        return "new"
    return "lost" if game.status == "stuck" else game.status


def bare_text(game: Game) -> str:
    """The record without our tags, which a game has if it was loaded from such a folder."""
    head, moves = _split(game.to_text())
    return _ANY_LINE.sub("", head) + moves


def checksum(text: str) -> str:
    return f"{zlib.crc32(text.encode()):08x}"


def stamped(text: str, stamp: Stamp) -> str:
    head, moves = _split(text)
    return head + _LINES % stamp[:4] + moves


def check_room(game: Game) -> None:
    """Our tags must not take the record past what can be read back."""
    limits.TAGS.check(game._tags._size + len(_LINES) + 50)


def read_stamp(data: bytes) -> Stamp:
    """Quick for a file that is as autosave left it. Any other is replayed, and may be refused."""
    text = record.decode(data).replace("\r\n", "\n")  # git on Windows changes nothing else
    start, found = _START.match(text), _STAMP.search(text)
    if start and found and checksum(text[: found.start()] + text[found.end() :]) == found[4]:
        deal = int(start[1]) if start[1] else None
        return Stamp(int(found[1]), int(found[2]), found[3], found[4], deal)
    return take_stamp(record.read(text))


def take_stamp(game: Game) -> Stamp:
    """Take our tags off a game that has just been read."""
    started, played, claimed, _ = (game.tags.pop(name, "") for name in _NAMES)
    won = claimed == "won" if claimed else game._history.line[-1].position.home == 104
    result = "won" if won and game.moves else result_of(game)
    return Stamp(_number(started), _number(played), result, checksum(game.to_text()), game.deal)


def wins(stamps: Iterable[Stamp]) -> list[bool]:
    """Whether each game that counts was won, in the order that they were started."""
    stamps = sorted(stamps, key=lambda stamp: (stamp.started, stamp.played))
    games: dict[object, list[Stamp]] = {}
    for index, stamp in enumerate(stamps):
        # A game that went on in a second file is still one game.
        games.setdefault((stamp.started, stamp.deal) if stamp.started else index, []).append(stamp)
    latest = max((stamp.played for stamp in stamps), default=0)
    counted = []
    for copies in games.values():
        won, last = any(stamp.result == "won" for stamp in copies), copies[-1]
        abandoned = last.result == "playing" and 0 < last.played < latest
        if won or abandoned or last.result == "lost":
            counted.append(won)
    return counted


def _number(text: str) -> int:
    return int(text) if re.fullmatch(_NUMBER, text) else 0


def _split(text: str) -> tuple[str, str]:
    end = text.find("\n\n") + 1 or len(text)
    return text[:end], text[end:]
