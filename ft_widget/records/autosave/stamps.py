"""Autosave's own tags: the order of games, and enough to count a record without replaying it."""

import zlib
from typing import NamedTuple

from ...engine import Game, history_of, limits, read_deal
from ..files import decode
from ..reader import read, read_tags
from ..writer import write, write_tags

_NAMES = ("AutosaveStarted", "AutosavePlayed", "AutosaveResult", "AutosaveCheck")
_ROOM = 140  # characters that these tags may take


class Stamp(NamedTuple):
    started: int  # 1 for the folder's first game, and so on; 0 if autosave never wrote it
    played: int  # the highest is the game last played
    result: str  # "won", "lost", "playing", or "new" before any move
    check: str  # of the rest of the record
    deal: int | None


def result_of(game: Game) -> str:
    if not history_of(game).length:
        return "new"
    return "lost" if game.status == "stuck" else game.status


def bare_text(game: Game) -> str:
    """The record without our tags, which a game has if it was loaded from such a folder."""
    ours = {name.casefold() for name in _NAMES}
    return write(game, {name: game.tags[name] for name in game.tags if name.casefold() not in ours})


def checksum(text: str) -> str:
    return f"{zlib.crc32(text.encode()):08x}"


def stamped(text: str, stamp: Stamp) -> str:
    end = text.find("\n\n") + 1 or len(text)
    return text[:end] + _lines(stamp) + text[end:]


def check_room(game: Game) -> None:
    """Our tags must not take the record past what can be read back."""
    limits.TAGS.check(_ROOM + sum(len(name) + len(value) for name, value in game.tags.items()))


def read_stamp(data: bytes) -> Stamp:
    """Quick for a file that is as autosave left it. Any other is replayed, and may be refused."""
    text = decode(data).replace("\r\n", "\n")  # git on Windows changes nothing else
    tags = read_tags(text)
    started, played, result, check = (tags.get(name.casefold(), "") for name in _NAMES)
    stamp = Stamp(_number(started), _number(played), result, check, None)
    if checksum(text.replace(_lines(stamp), "", 1)) != check:
        return take_stamp(read(text))
    return stamp._replace(deal=read_deal(tags["deal"])) if "deal" in tags else stamp


def take_stamp(game: Game) -> Stamp:
    """Take our tags off a game that has just been read."""
    started, played, claimed, _ = (game.tags.pop(name, "") for name in _NAMES)
    won = claimed == "won" if claimed else history_of(game).line[-1].position.home == 104
    result = "won" if won and game.moves else result_of(game)
    return Stamp(_number(started), _number(played), result, checksum(game.to_text()), game.deal)


def _number(text: str) -> int:
    return int(text) if text.isascii() and text.isdecimal() and len(text) <= 15 else 0


def _lines(stamp: Stamp) -> str:
    return write_tags(dict(zip(_NAMES, map(str, stamp), strict=False)))
