"""The files of an autosave folder. None is replaced unless it is as we last saw it."""

from __future__ import annotations

import atexit
import os
import tempfile
import time
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar
from weakref import WeakValueDictionary

from ...engine import FORTY_THIEVES, Game, GameError
from ..files import decode, read_bytes, save
from ..reader import read_with_warnings
from .board_file import BoardFile
from .contents import Contents, Version, version_of
from .shelf import SOON, Entry, GameStore
from .stamps import (
    SaveMetadata,
    Stamp,
    bare_text,
    check_room,
    checksum,
    read_stamp,
    stamped,
    unstamp,
)
from .summaries import result_of, with_result

if TYPE_CHECKING:
    from filelock import BaseFileLock

# Waiting for the disk can be nine tenths of a save, so a script's long loop does not.
_LOOP_SAVES = 100
_LOOP_PAUSE = 0.05  # seconds
_LOCK_WAIT = 2.0  # seconds; a write takes milliseconds


class Folder(GameStore):
    """What is known of one folder. The boards of a process share it, unsaved games included."""

    _open: ClassVar[WeakValueDictionary[Path, Folder]] = WeakValueDictionary()

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.path = path
        self.board_file = BoardFile(path)
        self.shown: Game | None = None  # on a board, while the disk does not know it yet
        self._to_name = False  # `shown` must be named, since it may not be the last played
        self._contents = Contents(path)
        self.unreadable = self._contents.unreadable
        self._seen: Version = ()  # the folder's own version after our last write
        self._played = 0
        self._saved_at, self._in_a_row = 0.0, 0

    @classmethod
    def at(cls, path: str | os.PathLike[str]) -> Folder:
        real = Path(os.path.realpath(Path(path).expanduser()))
        return cls._open.setdefault(real, cls(real))

    def stamps(self) -> dict[str, Stamp]:
        outdated = {self.entries[game].name for game in self.held.values()}
        on_disk = {
            name: stamp for name, stamp in self._contents.stamps.items() if name not in outdated
        }
        return on_disk | super().stamps()

    def scan(self) -> None:
        for name in self._contents.scan():
            self.summaries.pop(name, None)
        stamps = self._contents.stamps.values()
        self._played = max((stamp.metadata.played for stamp in stamps), default=0)

    def load(self, key: str) -> Game | None:
        """A game from a file is saved there from now on."""
        if key not in self._contents.stamps:
            return super().load(key)
        try:
            data = read_bytes(self.path / key)
            (game, _), (metadata, *_, intact) = read_with_warnings(decode(data)), read_stamp(data)
        except (GameError, OSError) as error:
            self._contents.refuse(key, error)
            return None
        # Writing over a typed file would lose its title, its layout or its encoding.
        ours = game.to_text().encode() == data.replace(b"\r\n", b"\n")
        unstamp(game)
        metadata, text = (
            metadata if intact else with_result(metadata, result_of(game)),
            game.to_text(),
        )
        entry = Entry(metadata, game.nodes[-1], kept=True, name=key, text=text)
        entry.saved, entry.data = (text, metadata), data if ours else None
        self.entries[game] = entry
        return game

    def update(self, game: Game) -> None:
        entry = self.entries[game]
        entry.text = bare_text(game)
        if (entry.text, entry.metadata) != entry.saved:
            self.hold(game)
            self.shown = game

    def amend(self, game: Game, metadata: SaveMetadata) -> None:
        entry = self.entries[game]
        # If the file has changed, someone else has the game in hand.
        if entry.key in self.held or self._holds(entry.name, entry.data):
            entry.metadata = metadata
            self.hold(game)

    def show(self, game: Game) -> None:
        """This is the game that the next board opens with. The caller holds its lock."""
        if not (entry := self.entries[game]).kept:
            entry.text = bare_text(game)
        self.shown, self._to_name = game, True

    def flush(self) -> Iterator[tuple[str, str]]:
        try:
            yield from self._write_games()
        except (GameError, OSError):
            atexit.unregister(self._last_try)
            atexit.register(self._last_try)  # which also keeps the games once their board is gone
            raise
        with suppress(OSError):  # no game is at stake, and the first that is will say why
            self._write_board()

    def _last_try(self) -> None:
        with self.lock, suppress(GameError, OSError):
            list(self._write_games())
            self._write_board()

    def _write_games(self) -> Iterator[tuple[str, str]]:
        refusal = None
        for game in sorted(self.held.values(), key=lambda game: self.entries[game].metadata.played):
            entry = self.entries[game]
            old = entry.name
            try:
                check_room(game)
            except GameError as error:
                refusal = error
                continue
            if (entry.text, entry.metadata) != entry.saved:
                self._write(entry, game)
            self._to_name |= entry.name != old
            del self.held[entry.key]
            if old and old != entry.name:
                yield old, entry.name
        if refusal:
            raise refusal

    def _write_board(self) -> None:
        if self.board_file.unsaved or (self.shown and self._to_name):
            with self._turn():
                if self.shown and self._to_name:
                    entry = self.entries[self.shown]
                    self.board_file.unsaved |= {
                        "file": entry.name,
                        "record": "" if entry.name else entry.text,
                        "played": self._played,
                        "seconds": entry.seconds,
                    }
                self.board_file.write()
        self.shown, self._to_name = None, False

    def _write(self, entry: Entry, game: Game) -> None:
        """Save a record in its slot, which moves to a new file if its own must be left alone."""
        looping = time.monotonic() - self._saved_at < _LOOP_PAUSE
        self._in_a_row = self._in_a_row + 1 if looping else 0
        with self._turn():
            metadata = self._numbered(entry.metadata)
            whole = stamped(entry.text, metadata)
            name = entry.name if self._may_replace(entry) else self._new_name(game)
            was, data = (entry.name, entry.data, entry.metadata, entry.saved), whole.encode()
            try:
                entry.name, entry.data, entry.metadata, entry.saved = (
                    name,
                    data,
                    metadata,
                    (entry.text, metadata),
                )
                save(whole, self.path / name, sync=self._in_a_row < _LOOP_SAVES)
            except BaseException:
                if not self._holds(name, data):  # an interrupt may come just after the write
                    entry.name, entry.data, entry.metadata, entry.saved = was
                raise
        self._saved_at = time.monotonic()

    def _numbered(self, metadata: SaveMetadata) -> SaveMetadata:
        if metadata.started >= SOON:
            self.scan()
            latest = max(
                (stamp.metadata.started for stamp in self._contents.stamps.values()), default=0
            )
            metadata = metadata._replace(started=latest + 1)
        if metadata.played >= SOON:
            self._played += 1
            metadata = metadata._replace(played=self._played)
        return metadata

    @contextmanager
    def _turn(self) -> Iterator[None]:
        """The folder, up to date and for this process alone."""
        try:
            undisturbed = self._seen == version_of(self.path.stat())
        except FileNotFoundError:
            self.path.mkdir(parents=True, exist_ok=True)
            undisturbed = False
        with self._file_lock().acquire(_LOCK_WAIT, poll_interval=0.001):
            if not undisturbed:
                self.scan()
            yield
            self._seen = version_of(self.path.stat())

    def _file_lock(self) -> BaseFileLock:
        """Makes a user's processes take turns. It lies elsewhere, so the folder has only games.

        Made anew for each write, since filelock refuses a lock that has come through a fork.
        """
        with warnings.catch_warnings(action="ignore"):  # in Pyodide, that its lock is a plain file
            from filelock import FileLock

        name = checksum(ascii((os.environ.get("HOME"), str(self.path))))
        return FileLock(Path(tempfile.gettempdir(), f"ft_widget-{name}.lock"))

    def _may_replace(self, entry: Entry) -> bool:
        path = self.path / entry.name
        if entry.data is None:
            return False
        if self._holds(entry.name, entry.data):
            return os.access(path, os.W_OK)
        return not os.path.lexists(path)

    def _holds(self, name: str, data: bytes | None) -> bool:
        try:
            return read_bytes(self.path / name) == data
        except OSError:
            return False

    def _new_name(self, game: Game) -> str:
        kind = "deal" if game.rules == FORTY_THIEVES else str(game.rules).replace(" ", "-")
        stem = f"{kind}-{game.deal}" if game.deal else "position"
        names = (f"{stem}-{number}.ft" if number > 1 else f"{stem}.ft" for number in count(1))
        return next(name for name in names if not os.path.lexists(self.path / name))
