"""Autosave's own tags: the facts of a game, so that it is counted without being replayed."""

import zlib
from typing import NamedTuple

from ...engine import Game, Rules, limits, read_deal
from ..files import decode
from ..reader import read_tags, read_with_warnings
from ..tables.named_rules import split_rules
from ..writer import write_record, write_tags

_NAMES = [f"Autosave{n}" for n in ("Started", "Played", "Result", "Check", "Assisted", "Left")]
_ROOM = 140  # characters that these tags may take


class SaveMetadata(NamedTuple):
    """What a record does not say of its game. Looking through the game changes none of it."""

    started: int = 0  # 1 for the first game, and so on; 0 for a record that was put in the folder
    played: int = 0  # the highest has the latest move; 0 if no move was made here
    result: str = "new"  # or "playing", "finish" where only that is left, "won" or "lost"
    assisted: bool = False
    left: bool = False  # for a new game, since its latest move


class Stamp(NamedTuple):
    metadata: SaveMetadata
    deal: int | None
    rules: Rules
    intact: bool = True  # as autosave left it. Else only a replay can tell the result.

    @property
    def start(self) -> tuple[int | None, Rules]:
        return self.deal, self.rules


def bare_text(game: Game) -> str:
    """The record without our tags, which a game has if it was loaded from such a folder."""
    ours = {name.casefold() for name in _NAMES}
    return write_record(
        game, {name: game.tags[name] for name in game.tags if name.casefold() not in ours}
    )


def checksum(text: str) -> str:
    return f"{zlib.crc32(text.encode()):08x}"


def stamped(text: str, metadata: SaveMetadata) -> str:
    end = text.find("\n\n") + 1 or len(text)
    return text[:end] + _lines(metadata, checksum(text)) + text[end:]


def unstamp(game: Game) -> None:
    for name in _NAMES:
        game.tags.pop(name, None)


def check_room(game: Game) -> None:
    """Our tags must not take the record past what can be read back."""
    limits.TAGS.check(_ROOM + sum(len(name) + len(value) for name, value in game.tags.items()))


def read_stamp(data: bytes) -> Stamp:
    """Reads no move, as long as the record starts with its tags."""
    text = decode(data).replace("\r\n", "\n")  # git on Windows changes nothing else
    tags = read_tags(text)
    started, played, result, check, assisted, left = (tags.get(n.casefold(), "") for n in _NAMES)
    metadata = SaveMetadata(_number(started), _number(played), result, bool(assisted), bool(left))
    intact = checksum(text.replace(_lines(metadata, check), "", 1)) == check
    if "deal" in tags:
        return Stamp(metadata, *read_deal(tags["deal"]), intact)
    if "position" in tags:
        return Stamp(metadata, None, split_rules(tags["position"])[0] or Rules(), intact)
    game, _ = read_with_warnings(text)
    return Stamp(metadata, game.deal, game.rules, intact)


def _number(text: str) -> int:
    return int(text) if text.isascii() and text.isdecimal() and len(text) <= 15 else 0


def _lines(metadata: SaveMetadata, check: str) -> str:
    marks = ("yes" if mark else "" for mark in (metadata.assisted, metadata.left))
    values = (str(metadata.started), str(metadata.played), metadata.result, check, *marks)
    return write_tags({name: value for name, value in zip(_NAMES, values, strict=True) if value})
