"""The tags that autosave adds to a record, so that a game can be counted without a replay."""

import zlib
from typing import NamedTuple

from ...engine import Game, Rules, finish, limits
from ..files import decode_record
from ..head import read_head
from ..writer import write_record, write_tags

_TAGS = [f"Autosave{n}" for n in ("Started", "Played", "Result", "Check", "Assisted", "Left")]
_TAGS_SIZE = 140  # the most characters that those tags can take


class SaveMetadata(NamedTuple):
    """How a game has gone. Undo and redo change none of it."""

    start_order: int = 0  # 1 for the first game, and so on; 0 for a record copied into the folder
    play_order: int = 0  # highest for the game with the latest move; 0 if no move was made here
    result: str = "new"  # or "playing", "won", "lost", or "finish" if only moves home are left
    assisted: bool = False
    abandoned: bool = False  # the player has started a new game since this one's latest move

    def with_result(self, result: str) -> "SaveMetadata":
        """A game that has been won stays won."""
        return self if self.result == "won" else self._replace(result=result)


class RecordHeader(NamedTuple):
    """What a record's tags say about its game."""

    metadata: SaveMetadata
    deal: int | None
    rules: Rules
    intact: bool = True  # the checksum matches. If not, only a replay can tell the result.

    @property
    def deal_and_rules(self) -> tuple[int | None, Rules]:
        return self.deal, self.rules

    @property
    def recency(self) -> tuple[int, int]:
        """A sort key that puts the last played game last."""
        return self.metadata.play_order, self.metadata.start_order


def result_of(game: Game) -> str:
    """How the current line ends."""
    end = game.nodes[-1].position
    if not game.length:
        return "new"
    if end.status == "playing":
        return "finish" if finish(end) else "playing"
    return "won" if end.status == "won" else "lost"


def record_without_metadata(game: Game) -> str:
    """The record without autosave's tags, which `Game.load` leaves on a game from the folder."""
    ours = {name.casefold() for name in _TAGS}
    return write_record(game, {k: v for k, v in game.tags.items() if k.casefold() not in ours})


def add_metadata(record: str, metadata: SaveMetadata) -> str:
    end_of_tags = record.index("\n\n") + 1 if "\n\n" in record else len(record)
    return record[:end_of_tags] + _tag_lines(metadata, _checksum(record)) + record[end_of_tags:]


def remove_metadata(game: Game) -> None:
    for name in _TAGS:
        game.tags.pop(name, None)


def size_of_tags(game: Game) -> int:
    return sum(len(name) + len(value) for name, value in game.tags.items())


def check_room_for_metadata(tags_size: int) -> None:
    """With autosave's tags added, the record must still be small enough to be read."""
    limits.TAGS.check(tags_size + _TAGS_SIZE)


def read_header(data: bytes) -> RecordHeader:
    """No move is replayed."""
    text = decode_record(data).replace("\r\n", "\n")  # git on Windows changes the line ends
    tags, deal, rules = read_head(text)
    started, played, result, check, assisted, left = (tags.get(n.casefold(), "") for n in _TAGS)
    metadata = SaveMetadata(_number(started), _number(played), result, bool(assisted), bool(left))
    intact = _checksum(text.replace(_tag_lines(metadata, check), "", 1)) == check
    return RecordHeader(metadata, deal, rules, intact)


def _checksum(text: str) -> str:
    return f"{zlib.crc32(text.encode()):08x}"


def _number(text: str) -> int:
    return int(text) if text.isascii() and text.isdecimal() and len(text) <= 15 else 0


def _tag_lines(metadata: SaveMetadata, check: str) -> str:
    flags = ("yes" if flag else "" for flag in (metadata.assisted, metadata.abandoned))
    values = (str(metadata.start_order), str(metadata.play_order), metadata.result, check, *flags)
    return write_tags({name: value for name, value in zip(_TAGS, values, strict=True) if value})
