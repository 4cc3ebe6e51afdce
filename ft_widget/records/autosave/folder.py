"""The files of an autosave folder. A file is replaced only if it is as we last saw it."""

from __future__ import annotations

import atexit
import os
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import ClassVar
from weakref import WeakValueDictionary

from ...engine import FORTY_THIEVES, Game, GameError
from ..files import decode_record, read_bytes, save
from ..reader import read_with_warnings
from .board_file import BoardFile, Place
from .index import FileVersion, FolderIndex, version_of
from .locks import lock_folder
from .metadata import (
    RecordHeader,
    SaveMetadata,
    add_metadata,
    check_room_for_metadata,
    checksum,
    read_header,
    record_without_metadata,
    remove_metadata,
    result_of,
    size_of_tags,
)
from .store import FIRST_TEMPORARY_NUMBER, GameStore, StoreEntry

# Waiting for the disk can be nine tenths of a save, so a script's long loop does not wait. A loop
# is more than _LOOP_SAVES saves, each within _LOOP_PAUSE of the one before.
_LOOP_SAVES = 100
_LOOP_PAUSE = 0.05  # seconds
_BOARD_FILE = ".board.json"


class FolderStore(GameStore):
    """The games of one folder. All boards in a process share it, with its unsaved games.

    `flush` uses only what `update` has copied from a game, and the game's deal and rules, which
    never change. So it needs no game's lock.
    """

    _open: ClassVar[WeakValueDictionary[Path, FolderStore]] = WeakValueDictionary()

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.path = path
        self._index = FolderIndex(path)
        self.unreadable = self._index.unreadable
        self._version: FileVersion = ()  # of the folder itself, after our last write
        self.latest = SaveMetadata()  # of the file that has the latest move
        self._board_bytes = b""  # as we last read or wrote the board file
        self._changes: dict[Hashable, Callable[[BoardFile], None]] = {}  # not yet written
        self._saved_at, self._saves_in_a_row = 0.0, 0

    @classmethod
    def at(cls, path: str | os.PathLike[str]) -> FolderStore:
        real = Path(os.path.realpath(Path(path).expanduser()))
        return cls._open.setdefault(real, cls(real))

    # Reading

    def headers(self) -> dict[str, RecordHeader]:
        outdated = {self.entries[game].name for game in self.unsaved.values()}
        on_disk = {name: it for name, it in self._index.headers.items() if name not in outdated}
        return on_disk | super().headers()

    def scan(self) -> None:
        for name in self._index.scan():
            self.summaries.pop(name, None)
        headers = sorted(self._index.headers.values(), key=lambda header: header.recency)
        self.latest = headers[-1].metadata if headers else SaveMetadata()
        self._read_board_file()

    def board(self) -> BoardFile:
        """The board file as it is now, with the changes that have not been written."""
        self._read_board_file()
        return self._changed_board()

    def key_of(self, entry: StoreEntry) -> str:
        return entry.key if entry.key in self.unsaved else entry.name

    def is_stale(self, entry: StoreEntry) -> bool:
        """Has its file been changed, or removed, by someone else?"""
        return entry.file_bytes is not None and not self._file_has(entry.name, entry.file_bytes)

    def place_of(self, entry: StoreEntry, board: BoardFile) -> Place:
        place = board.places.get(entry.name, Place())
        return place if place.game in (0, entry.metadata.start_order) else Place()

    def load(self, key: str) -> Game | None:
        """A game that is loaded from a file will be saved to that file."""
        if key not in self._index.headers:
            return super().load(key)
        try:
            data = read_bytes(self.path / key)
            game, _ = read_with_warnings(decode_record(data))
            header = read_header(data)
        except (GameError, OSError) as error:
            self._index.mark_unreadable(key, error)
            return None
        # Writing over a file that someone typed would lose its title, its layout or its encoding.
        is_ours = game.to_text().encode() == data.replace(b"\r\n", b"\n")
        remove_metadata(game)
        metadata, text = header.metadata, game.to_text()
        if not header.intact:
            metadata = metadata.with_result(*result_of(game))
        self.entries[game] = StoreEntry(
            metadata,
            game.nodes[-1],
            game.edits,
            worth_saving=True,
            name=key,
            text=text,
            tags_size=size_of_tags(game),
            saved=(text, metadata),
            file_bytes=data if is_ours else None,
            fingerprint=header.fingerprint,
        )
        return game

    # Noting changes in memory

    def update(self, game: Game) -> None:
        entry = self.entries[game]
        entry.text, entry.tags_size = record_without_metadata(game), size_of_tags(game)
        entry.step = game.step
        if not entry.is_saved:
            super().update(game)
        if entry.has_written:
            self.change(("cursor", entry.key), lambda board: self._note_cursor(entry, board))

    def change(self, key: Hashable, change: Callable[[BoardFile], None]) -> None:
        self._changes.pop(key, None)
        self._changes[key] = change

    def note_clock(self, entry: StoreEntry, board: BoardFile) -> None:
        if entry.name and entry.seconds > (place := self.place_of(entry, board)).seconds:
            game = entry.metadata.start_order
            board.places[entry.name] = place._replace(game=game, seconds=entry.seconds)

    def _note_cursor(self, entry: StoreEntry, board: BoardFile) -> None:
        if not (entry.saved and entry.is_saved):
            return
        old = self.place_of(entry, board)
        place = Place(entry.metadata.start_order, old.seconds)
        if entry.text != entry.saved[0]:
            place = place._replace(step=entry.step, check=checksum(entry.saved[0]))
        if (old.check or place.check) and not self.is_stale(entry):
            board.places[entry.name] = place
            if not (place.seconds or place.check):
                del board.places[entry.name]

    # Writing

    def flush(self) -> Iterator[tuple[str, str]]:
        try:
            yield from self._write_games()
        except (GameError, OSError):
            # This also keeps the store and its games alive after their board is gone.
            atexit.unregister(self._flush_at_exit)
            atexit.register(self._flush_at_exit)
            raise
        with suppress(OSError):  # no game is lost, and the next game's save will report the cause
            self._write_board_file()

    def _flush_at_exit(self) -> None:
        with self.lock, suppress(GameError, OSError):
            list(self._write_games())
            self._write_board_file()

    def _write_games(self) -> Iterator[tuple[str, str]]:
        too_large = None
        for game in sorted(
            self.unsaved.values(), key=lambda it: self.entries[it].metadata.play_order
        ):
            entry = self.entries[game]
            try:
                check_room_for_metadata(entry.tags_size)
            except GameError as error:
                too_large = error  # the other games can still be saved
                continue
            old_name = "" if entry.is_saved else self._write_game(game, entry)
            del self.unsaved[entry.key]
            if old_name and old_name != entry.name:
                yield old_name, entry.name
        if too_large:
            raise too_large

    def _write_game(self, game: Game, entry: StoreEntry) -> str:
        """Write to its file, or to a new one if that must be left alone. Returns the old name."""
        is_looping = time.monotonic() - self._saved_at < _LOOP_PAUSE
        self._saves_in_a_row = self._saves_in_a_row + 1 if is_looping else 0
        with self._exclusive_access():
            metadata = self._with_real_numbers(entry.metadata)
            data = add_metadata(entry.text, metadata).encode()
            old_name = entry.name = self._present_name(entry)
            name = entry.name if self._may_replace(entry) else self._new_name(game)
            entry.has_written = True
            before = entry.name, entry.file_bytes, entry.metadata, entry.saved
            try:
                # The entry changes first, because an interrupt may come just after the write.
                entry.name, entry.file_bytes = name, data
                entry.metadata, entry.saved = metadata, (entry.text, metadata)
                save(data, self.path / name, sync=self._saves_in_a_row < _LOOP_SAVES)
            except BaseException:
                if not self._file_has(name, data):
                    entry.name, entry.file_bytes, entry.metadata, entry.saved = before
                raise
        self._saved_at = time.monotonic()
        return old_name

    def _present_name(self, entry: StoreEntry) -> str:
        """The player may have renamed the file."""
        if not (saved := entry.saved) or os.path.lexists(self.path / entry.name):
            return entry.name
        alike = (name for name, it in self._index.headers.items() if it.metadata == saved[1])
        return next((name for name in alike if self._file_has(name, entry.file_bytes)), entry.name)

    def _write_board_file(self) -> None:
        """Our changes are made to the file as it is now, so that another board's changes stay."""
        if not self._changes:
            return
        self._catch_up()
        # Most moves change nothing in it.
        if self._changed_board() != self._stored_board():
            with self._exclusive_access():
                data = self.board().to_json(self.latest).encode()
                save(data, self.path / _BOARD_FILE, sync=False)
                self._board_bytes = data
        self._changes = {}

    def _read_board_file(self) -> None:
        try:
            self._board_bytes = read_bytes(self.path / _BOARD_FILE)
        except OSError:
            self._board_bytes = b""

    def _stored_board(self) -> BoardFile:
        return BoardFile.from_json(self._board_bytes, self.latest)

    def _changed_board(self) -> BoardFile:
        board = self._stored_board()
        for change in self._changes.values():
            change(board)
        return board

    def _with_real_numbers(self, metadata: SaveMetadata) -> SaveMetadata:
        if metadata.start_order >= FIRST_TEMPORARY_NUMBER:
            self.scan()
            numbers = [it.metadata.start_order for it in self._index.headers.values()]
            highest = max([self._stored_board().highest_game, *numbers])
            metadata = metadata._replace(start_order=highest + 1)
        if metadata.play_order >= FIRST_TEMPORARY_NUMBER:
            metadata = self.latest = metadata._replace(play_order=self.latest.play_order + 1)
        return metadata

    def _may_replace(self, entry: StoreEntry) -> bool:
        path = self.path / entry.name
        if entry.file_bytes is None:
            return False
        if self._file_has(entry.name, entry.file_bytes):
            return os.access(path, os.W_OK)
        return not os.path.lexists(path)

    def _file_has(self, name: str, data: bytes | None) -> bool:
        try:
            return read_bytes(self.path / name) == data
        except OSError:
            return False

    def _new_name(self, game: Game) -> str:
        kind = "deal" if game.rules == FORTY_THIEVES else str(game.rules).replace(" ", "-")
        stem = f"{kind}-{game.deal}" if game.deal else "position"
        names = (f"{stem}-{number}.ft" if number > 1 else f"{stem}.ft" for number in count(1))
        return next(name for name in names if not os.path.lexists(self.path / name))

    @contextmanager
    def _exclusive_access(self) -> Iterator[None]:
        """Lock other processes out of the folder, and catch up with what they have written."""
        with lock_folder(self.path):
            self._catch_up()
            yield
            self._version = version_of(self.path.stat())

    def _catch_up(self) -> None:
        """Before a write: scan, unless nothing has happened in the folder since our last one."""
        try:
            if self._version == version_of(self.path.stat()):
                return
        except FileNotFoundError:
            self.path.mkdir(parents=True, exist_ok=True)
        self.scan()
