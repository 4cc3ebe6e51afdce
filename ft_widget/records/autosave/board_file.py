"""What `.board.json` holds: the settings, and where the players are. It holds no move."""

import json
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from .metadata import SaveMetadata

_FORMAT = 2


class Bookmark(NamedTuple):
    """The game that a notebook comes back to."""

    file: str = ""
    game: int = 0  # its `start_order`, which finds it if the file has been renamed
    record: str = ""  # of an untouched deal, which has no file
    process: int = 0
    path: str = ""  # this and the rest tell the notebook again, as in `Notebook`
    kernel: str = ""
    cell: str = ""


class Hold(NamedTuple):
    """A game is in hand, and so does not count as left, while a notebook has a hold on it."""

    game: int = 0
    notebook: str = ""
    process: int = 0  # 0 if it is not known who played the game


class Place(NamedTuple):
    """What has changed in a record's game by looking at it."""

    game: int = 0
    seconds: int = 0
    step: int = 0
    check: str = ""  # the checksum of the record that `step` is meant for


Row = TypeVar("Row", Bookmark, Hold, Place)


@dataclass
class BoardFile:
    settings: dict[str, Any] = field(default_factory=dict)  # the user of these must check them
    bookmarks: dict[str, Bookmark] = field(default_factory=dict)  # by the notebook's key
    holds: set[Hold] = field(default_factory=set)
    places: dict[str, Place] = field(default_factory=dict)  # by file

    @classmethod
    def from_json(cls, data: bytes, latest: SaveMetadata) -> "BoardFile":
        """`latest` is the record with the folder's latest move. What is damaged is left out."""
        try:
            saved = _dict(json.loads(data))
        except (ValueError, RecursionError):
            saved = {}
        played = saved.pop("played", None)
        is_first_format = saved.pop("format", None) is None
        if is_first_format:
            saved |= _from_first_format(saved)
        bookmarks, holds, places = (saved.pop(it, None) for it in ("bookmarks", "holds", "places"))
        found = cls(
            saved,
            {name: _row(Bookmark, it) for name, it in _dict(bookmarks).items()},
            {_row(Hold, it) for it in holds} if isinstance(holds, list) else set(),
            {name: _row(Place, it) for name, it in _dict(places).items()},
        )
        # A move that changes nothing else here is not written here, and a kill may come between.
        has_missed_a_move = not isinstance(played, int) or played < latest.play_order
        if has_missed_a_move:
            found.bookmarks.pop("", None)
        lacks_hold = latest.play_order and latest.start_order not in found.held
        if lacks_hold and not latest.abandoned and (has_missed_a_move or is_first_format):
            found.holds.add(Hold(latest.start_order))
        return found

    def to_json(self, latest: SaveMetadata) -> str:
        saved = {
            "format": _FORMAT,
            **self.settings,
            "played": latest.play_order,
            "bookmarks": {name: it._asdict() for name, it in self.bookmarks.items()},
            "holds": [it._asdict() for it in sorted(self.holds)],
            "places": {name: it._asdict() for name, it in self.places.items()},
        }
        return json.dumps(saved, indent=1) + "\n"

    @property
    def held(self) -> set[int]:
        return {hold.game for hold in self.holds}

    @property
    def highest_game(self) -> int:
        """A new game gets a higher number, so that nothing of a deleted one applies to it."""
        rows: list[Bookmark | Place] = [*self.bookmarks.values(), *self.places.values()]
        return max(self.held | {row.game for row in rows}, default=0)


def _from_first_format(saved: dict[str, Any]) -> dict[str, Any]:
    """It had one bookmark and one clock, among the settings."""
    file, record, seconds = (saved.pop(name, None) for name in ("file", "record", "seconds"))
    return {
        "bookmarks": {"": {"file": file, "record": record}},
        "places": {str(file): {"seconds": seconds}} if file and seconds else {},
    }


def _dict(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _row(kind: type[Row], saved: object) -> Row:
    """A field that is missing or damaged gets its default."""
    values: dict[str, Any] = {}
    for name, default in kind._field_defaults.items():
        value = _dict(saved).get(name)
        if type(value) is type(default) and (isinstance(value, str) or value in range(2**31)):
            values[name] = value
    return kind(**values)
