"""Games and their facts, in memory. A Folder is a Shelf that writes them down."""

import threading
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from weakref import WeakKeyDictionary

from ...engine import Game, Node
from .stamps import SaveMetadata, Stamp
from .summaries import Summary, summary_of

SOON = 10**15  # numbers from here on stand in, until a folder gives the real ones
_numbers = count(SOON)


def next_number() -> int:
    return next(_numbers)


@dataclass(slots=True)
class Entry:
    """A game's place on a shelf."""

    metadata: SaveMetadata
    end: Node  # of the line that the facts are about
    kept: bool = False  # a deal that was only looked at is not
    seconds: int = 0  # on the clock
    key: str = field(default_factory=lambda: f"#{next_number()}")
    name: str = ""  # of its file
    text: str = ""  # its record, without autosave's tags
    saved: tuple[str, SaveMetadata] | None = None  # what the file holds
    data: bytes | None = None  # the file as we last saw it, if it is ours to replace


class GameStore:
    """Whoever uses it takes `lock`. A game is known by a key: its slot's, or its file's name."""

    def __init__(self) -> None:
        self.lock = threading.RLock()
        self.entries: WeakKeyDictionary[Game, Entry] = WeakKeyDictionary()
        self.held: dict[str, Game] = {}  # those that no file has as they are now
        self.summaries: dict[str, Summary] = {}
        self.unreadable: dict[str, Exception] = {}

    def stamps(self) -> dict[str, Stamp]:
        held = self.held.items()
        return {
            key: Stamp(self.entries[game].metadata, game.deal, game.rules) for key, game in held
        }

    def load(self, key: str) -> Game | None:
        return self.held.get(key)

    def summary(self, key: str) -> Summary | None:
        """None if the game cannot be read."""
        if key not in self.summaries and (game := self.load(key)):
            self.summaries[key] = summary_of(game)
        return self.summaries.get(key)

    def update(self, game: Game) -> None:
        """The game has changed. The caller holds its lock."""
        self.hold(game)

    def amend(self, game: Game, metadata: SaveMetadata) -> None:
        """The facts of a game that is on no board have changed."""
        self.entries[game].metadata = metadata

    def hold(self, game: Game) -> None:
        key = self.entries[game].key
        self.summaries.pop(key, None)
        self.held[key] = game

    def scan(self) -> None:
        """Catch up with what others have done to the files."""

    def flush(self) -> Iterator[tuple[str, str]]:
        """Write what is held. Gives the old and the new name of each game that had to move."""
        return iter(())
