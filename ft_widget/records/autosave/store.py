"""A store of games in memory. Its subclass FolderStore also writes them to files."""

import threading
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple
from weakref import WeakKeyDictionary, WeakSet

from ...engine import Game, Node
from .board_file import BoardFile
from .metadata import RecordHeader, SaveMetadata, content_of, is_lesson, result_of

# Other processes number games too, so `start_order` and `play_order` get their real values when
# the game is written. Until then they have temporary ones, higher than any real value.
FIRST_TEMPORARY_NUMBER = 10**15
_temporary_numbers = count(FIRST_TEMPORARY_NUMBER)


def temporary_number() -> int:
    return next(_temporary_numbers)


@dataclass(slots=True)
class StoreEntry:
    """What a store knows about one game."""

    metadata: SaveMetadata
    end: Node  # the last node of the line that `metadata` describes
    edits: int  # the game's, when it was last looked at
    worth_saving: bool = False  # False for an untouched deal, and for an old copy of a stored game
    seconds: int = 0  # on the clock
    key: str = field(default_factory=lambda: f"#{temporary_number()}")

    # Only a FolderStore uses the rest.
    name: str = ""  # the name of the game's file
    text: str = ""  # the record at the last update, without autosave's tags
    step: int = 0  # the cursor at the last update
    tags_size: int = 0  # the characters of the game's tags at the last update
    saved: tuple[str, SaveMetadata] | None = None  # the text and metadata that the file has
    file_bytes: bytes | None = None  # the file as we last saw it; None if we may not replace it
    fingerprint: str = ""  # of the file that the game was loaded from
    has_written: bool = False  # False while the game has only been looked at

    @property
    def is_saved(self) -> bool:
        """The cursor does not matter, since looking at a game never writes its file."""
        if self.saved is None or self.metadata != self.saved[1]:
            return False
        return content_of(self.text) == content_of(self.saved[0])


class GameSummary(NamedTuple):
    """What only a replay can tell about a game. None of it depends on the cursor."""

    result: tuple[str, str]
    title: str
    length: int
    home: int
    winning_length: int  # of a line that wins, or 0
    start: int  # a hash of the first position
    line: int  # a hash of the start, and of the current line's moves and their authors
    lines: frozenset[int]  # such a hash for every line, variations included


def summary_of(game: Game) -> GameSummary:
    start, end = game.nodes[0], game.nodes[-1]
    hashes = {start: hash(game.start)}
    for node in start.descendants():
        assert node.parent
        hashes[node] = hash((hashes[node.parent], node.move, node.by))
    wins = (it for it in (end, *hashes) if not it.children and it.position.status == "won")
    win = next(wins, None)
    return GameSummary(
        result=result_of(game),
        title=game.tags.get("Title", "")[:100],
        length=game.length,
        home=end.position.home,
        winning_length=len(win.moves_since(start)) if win else 0,
        start=hashes[start],
        line=hashes[end],
        lines=frozenset(line for node, line in hashes.items() if not node.children),
    )


class GameStore:
    """The caller holds `lock`. A game's key is its entry's `key`, or the name of its file."""

    def __init__(self) -> None:
        self.lock = threading.RLock()
        self.entries: WeakKeyDictionary[Game, StoreEntry] = WeakKeyDictionary()
        self.unsaved: dict[str, Game] = {}  # the games that no file has in their present state
        self.summaries: dict[str, GameSummary] = {}  # a cache
        self.unreadable: dict[str, Exception] = {}
        self.holders: WeakSet[object] = WeakSet()  # the open boards of this process
        self._board = BoardFile()

    def board(self) -> BoardFile:
        return self._board

    def change(self, key: Hashable, change: Callable[[BoardFile], None]) -> None:
        """Change the board file. This replaces an unwritten change that has the same key."""
        change(self._board)

    def headers(self) -> dict[str, RecordHeader]:
        return {key: self.header_of(game) for key, game in self.unsaved.items()}

    def header_of(self, game: Game) -> RecordHeader:
        metadata = self.entries[game].metadata
        return RecordHeader(metadata, game.deal, game.rules, is_lesson(game.tags, metadata))

    def load(self, key: str) -> Game | None:
        return self.unsaved.get(key)

    def summary(self, key: str) -> GameSummary | None:
        """None if the game cannot be read."""
        if key not in self.summaries and (game := self.load(key)):
            self.summaries[key] = summary_of(game)
        return self.summaries.get(key)

    def update(self, game: Game) -> None:
        """Note that the game may have changed. The caller holds the game's lock too."""
        key = self.entries[game].key
        self.summaries.pop(key, None)
        self.unsaved[key] = game

    def scan(self) -> None:
        """Catch up with what others have done to the files. This store has none."""

    def flush(self) -> Iterator[tuple[str, str]]:
        """Write the unsaved games. Yields the old and new name of each that had to change file."""
        return iter(())
