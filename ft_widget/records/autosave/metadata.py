"""The tags that autosave adds to a record, so that a game can be counted without a replay."""

import hashlib
import re
import zlib
from collections.abc import Container
from itertools import islice
from typing import NamedTuple

from ...engine import Game, Rules, finish, is_helped, limits
from ..files import decode_record
from ..head import read_head
from ..writer import write_record, write_tags

LESSON_TAG = "Lesson"  # names the lesson that a game is a try at

_TAGS = [f"Autosave{n}" for n in ("Started", "Played", "Result", "Check", "Assisted", "Left")]
_FORMAT_AND_STEP = re.compile(r"\A.*\n(.*\n)(?:\[Step .*\n)?")  # a record's first and third lines
_TAGS_SIZE = 140  # the most characters that those tags can take


class SaveMetadata(NamedTuple):
    """How a game has gone. Undo and redo change none of it."""

    start_order: int = 0  # 1 for the first game, and so on; 0 for a record copied into the folder
    play_order: int = 0  # highest for the game with the latest move; 0 if no move was made here
    result: str = "new"  # or "playing", "won", "lost", or "finish" if only moves home are left
    # How many of the result's moves the solver or a strategy made: "", "some" or "all". Records
    # from before `ft 3` say "yes", and not which moves, so that stays whatever is played later.
    # So does "link", for a game that came in one.
    assisted: str = ""
    abandoned: bool = False  # only in records from before `ft 3`: it was left for a new game

    @property
    def is_shared(self) -> bool:
        return self.assisted == "link"

    def with_result(self, result: str, assisted: str) -> "SaveMetadata":
        """The player's win stays, and so does the fact that the player has played."""
        if assisted == "all" and self.result != "new" and self.assisted != "all":
            assisted = "some"
        if self.assisted in ("yes", "link"):
            assisted = self.assisted
        is_own_win = result == "won" and not assisted
        if self.result == "won" and self.assisted != "all" and not is_own_win:
            return self
        return self._replace(result=result, assisted=assisted)


class RecordHeader(NamedTuple):
    """What a record's tags say about its game."""

    metadata: SaveMetadata
    deal: int | None
    rules: Rules
    is_lesson: bool
    intact: bool = True  # the checksum matches. If not, only a replay can tell the result.
    fingerprint: str = ""  # of the file. It changes whenever the record does.

    @property
    def deal_and_rules(self) -> tuple[int | None, Rules]:
        return self.deal, self.rules

    @property
    def recency(self) -> tuple[int, int]:
        """A sort key that puts the last played game last."""
        return self.metadata.play_order, self.metadata.start_order


def is_lesson(tags: Container[str], metadata: SaveMetadata) -> bool:
    """Is it a try at a lesson, or a lesson's file? A game that was played here may have a goal."""
    return LESSON_TAG.casefold() in tags or ("goal" in tags and not metadata.play_order)


def is_unplayed(game: Game) -> bool:
    """Has its line no move, except of safe cards that went home by themselves?"""
    return all(node.by == "auto" for node in islice(game.nodes, 1, None))


def result_of(game: Game) -> tuple[str, str]:
    """The `result` of the current line, and whether it is `assisted`."""
    if is_unplayed(game):
        return "new", ""
    line, end, assisted = game.nodes[1:], game.nodes[-1].position, ""
    if is_helped(line):
        assisted = "some" if any(node.by in ("player", "hint") for node in line) else "all"
    if game.tags.get("AutosaveAssisted") in ("yes", "link"):  # a copy of such a record
        assisted = game.tags["AutosaveAssisted"]
    if end.status == "playing":
        return "finish" if finish(end) else "playing", assisted
    return "won" if end.status == "won" else "lost", assisted


def own_tags(game: Game) -> dict[str, str]:
    """Its tags without autosave's, which `Game.load` leaves on a game from the folder."""
    ours = {name.casefold() for name in _TAGS}
    return {name: value for name, value in game.tags.items() if name.casefold() not in ours}


def record_without_metadata(game: Game) -> str:
    return write_record(game, own_tags(game))


def content_of(record: str) -> str:
    """Two records of one game may differ in their format and their cursor."""
    return _FORMAT_AND_STEP.sub(r"\1", record)


def add_metadata(record: str, metadata: SaveMetadata) -> str:
    end_of_tags = record.index("\n\n") + 1 if "\n\n" in record else len(record)
    return record[:end_of_tags] + _tag_lines(metadata, checksum(record)) + record[end_of_tags:]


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
    metadata = SaveMetadata(_number(started), _number(played), result, assisted, bool(left))
    intact = checksum(text.replace(_tag_lines(metadata, check), "", 1)) == check
    fingerprint = hashlib.sha256(data).hexdigest()[:16]
    return RecordHeader(metadata, deal, rules, is_lesson(tags, metadata), intact, fingerprint)


def checksum(text: str) -> str:
    return f"{zlib.crc32(text.encode()):08x}"


def _number(text: str) -> int:
    return int(text) if text.isascii() and text.isdecimal() and len(text) <= 15 else 0


def _tag_lines(metadata: SaveMetadata, check: str) -> str:
    started, played, result, assisted, abandoned = metadata
    values = str(started), str(played), result, check, assisted, "yes" if abandoned else ""
    return write_tags({name: value for name, value in zip(_TAGS, values, strict=True) if value})
