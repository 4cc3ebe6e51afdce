"""The files of an autosave folder. None is replaced unless it is as we last saw it."""

from __future__ import annotations

import os
import tempfile
import threading
import time
import warnings
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar
from weakref import WeakKeyDictionary, WeakValueDictionary

from ...engine import Game, GameError
from ..files import decode, read_bytes, save
from ..reader import read
from .stamps import Stamp, checksum, read_stamp, stamped, take_stamp

if TYPE_CHECKING:
    from filelock import BaseFileLock

# Waiting for the disk can be nine tenths of a save, so a script's long loop does not.
_LOOP_SAVES = 100
_LOOP_PAUSE = 0.05  # seconds
_LOCK_WAIT = 2.0  # seconds; a write takes milliseconds


@dataclass(slots=True)
class Slot:
    """A game's place in the folder, and what was last read from it or written to it."""

    name: str = ""
    data: bytes | None = None  # None for a file that is not ours to replace
    text: str = ""  # without autosave's tags
    started: int = 0
    won: bool = False  # an undo does not take a win back


class Folder:
    """What is known of one folder. The boards of a process share it, and take `lock` to use it."""

    _open: ClassVar[WeakValueDictionary[Path, Folder]] = WeakValueDictionary()

    def __init__(self, path: Path) -> None:
        self.path = path
        self.lock = threading.RLock()
        self.slots: WeakKeyDictionary[Game, Slot] = WeakKeyDictionary()
        self.stamps: dict[str, Stamp] = {}
        self.unreadable: dict[str, Exception] = {}
        self._versions: dict[str, tuple[int, ...]] = {}
        self._seen: tuple[int, ...] = ()  # the folder's own version after our last write
        self._played = 0
        self._saved_at, self._in_a_row = 0.0, 0

    @classmethod
    def at(cls, path: str | os.PathLike[str]) -> Folder:
        real = Path(os.path.realpath(Path(path).expanduser()))
        return cls._open.setdefault(real, cls(real))

    def scan(self) -> None:
        """Bring `stamps` and `unreadable` up to date, reading only the files that have changed."""
        versions = {}
        with suppress(FileNotFoundError), os.scandir(self.path) as entries:
            for entry in entries:
                if entry.name.lower().endswith(".ft") and not entry.name.startswith("._"):
                    with suppress(OSError):  # it went as we looked
                        if entry.is_file():
                            versions[entry.name] = _version(entry.stat())
        for name in self._versions.keys() - versions.keys():
            self._forget(name)
        for name in sorted(name for name in versions if versions[name] != self._versions.get(name)):
            self._forget(name)
            try:
                self.stamps[name] = read_stamp(read_bytes(self.path / name))
            except GameError as error:
                self.unreadable[name] = error.with_traceback(None)
            except OSError as error:
                self.unreadable[name], versions[name] = error, ()  # it may pass, so try again
        self._versions = versions
        self._played = max((stamp.played for stamp in self.stamps.values()), default=0)

    def load(self, name: str) -> Game | None:
        """The game in a file, to be saved there from now on. None if it cannot be read."""
        try:
            data = read_bytes(self.path / name)
            game = read(decode(data))
        except (GameError, OSError) as error:
            self._forget(name)
            self.unreadable[name] = error
            return None
        # Writing over a typed file would lose its title, its layout or its encoding.
        ours = game.to_text().encode() == data.replace(b"\r\n", b"\n")
        stamp = take_stamp(game)
        won = stamp.result == "won"
        self.slots[game] = Slot(name, data if ours else None, game.to_text(), stamp.started, won)
        return game

    def slot_with(self, text: str) -> Slot:
        """The place of a file that holds this very record, or else a new place."""
        with suppress(OSError):
            self.scan()
        check = checksum(text)
        for name in [name for name, stamp in self.stamps.items() if stamp.check == check]:
            if (game := self.load(name)) and self.slots[game].text == text:
                return self.slots[game]
        return Slot()

    def write(self, slot: Slot, text: str, deal: int | None, result: str) -> None:
        """Save a record in its slot, which moves to a new file if its own must be left alone."""
        looping = time.monotonic() - self._saved_at < _LOOP_PAUSE
        self._in_a_row = self._in_a_row + 1 if looping else 0
        try:
            undisturbed = self._seen == _version(self.path.stat())
        except FileNotFoundError:
            self.path.mkdir(parents=True, exist_ok=True)
            undisturbed = False
        with self._file_lock().acquire(_LOCK_WAIT, poll_interval=0.001):
            if not (slot.started and undisturbed):
                self.scan()  # another process may have played since
            started = slot.started or 1 + max((s.started for s in self.stamps.values()), default=0)
            self._played += 1
            whole = stamped(text, Stamp(started, self._played, result, checksum(text), deal))
            name = slot.name if self._may_replace(slot) else self._new_name(deal)
            data, saved = whole.encode(), False
            try:
                save(whole, self.path / name, sync=self._in_a_row < _LOOP_SAVES)
                saved = True
            finally:  # an interrupt may come just after the file is replaced
                if saved or self._holds(name, data):
                    slot.name, slot.data, slot.text, slot.started = name, data, text, started
        self._seen, self._saved_at = _version(self.path.stat()), time.monotonic()

    def _file_lock(self) -> BaseFileLock:
        """Makes a user's processes take turns. It lies elsewhere, so the folder has only games.

        Made anew for each write, since filelock refuses a lock that has come through a fork.
        """
        with warnings.catch_warnings(action="ignore"):  # in Pyodide, that its lock is a plain file
            from filelock import FileLock

        name = checksum(ascii((os.environ.get("HOME"), str(self.path))))
        return FileLock(Path(tempfile.gettempdir(), f"ft_widget-{name}.lock"))

    def _may_replace(self, slot: Slot) -> bool:
        path = self.path / slot.name
        if slot.data is None:
            return False
        if self._holds(slot.name, slot.data):
            return os.access(path, os.W_OK)
        return not os.path.lexists(path)

    def _holds(self, name: str, data: bytes) -> bool:
        try:
            return read_bytes(self.path / name) == data
        except OSError:
            return False

    def _new_name(self, deal: int | None) -> str:
        stem = f"deal-{deal}" if deal else "position"
        names = (f"{stem}-{number}.ft" if number > 1 else f"{stem}.ft" for number in count(1))
        return next(name for name in names if not os.path.lexists(self.path / name))

    def _forget(self, name: str) -> None:
        self.stamps.pop(name, None)
        self.unreadable.pop(name, None)


def _version(status: os.stat_result) -> tuple[int, ...]:
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
