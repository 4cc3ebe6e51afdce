"""Keeps the practice log in its file. A file that we cannot read is never written over."""

from __future__ import annotations

import atexit
import os
import threading
from contextlib import suppress
from datetime import date
from itertools import count
from pathlib import Path
from typing import ClassVar
from weakref import WeakValueDictionary

from ..files import save
from .locks import lock_folder
from .notices import Notices
from .practice_log import NewerFormat, PracticeLog

_FILE = ".practice.json"
_NOTHING = PracticeLog()


class PracticeMemory:
    """One board's way to the log, in a folder or in memory. Errors go to `notices`."""

    def __init__(self, folder: Path | None, notices: Notices) -> None:
        self._file = _PracticeFile.at(folder) if folder else _PracticeFile(None)
        self._notices = notices
        self._is_failing = False

    @property
    def is_kept(self) -> bool:
        """Does what is added now outlast the board?"""
        return self._file.folder is not None and not self._is_failing

    @staticmethod
    def today() -> date:
        return date.today()

    @property
    def last_read(self) -> PracticeLog:
        """The log with no look at its file, so it may lack another kernel's latest tries."""
        return self._file.log

    def read(self) -> PracticeLog:
        """The log as it is now, with what has not been written."""
        self._catch_up()
        return self._file.log

    def add(self, news: PracticeLog) -> None:
        """Note something, for `flush` to write."""
        self._file.add(news)

    def flush(self) -> None:
        if self._file.has_news or self._is_failing:  # another board may have saved it since
            self._catch_up()

    def _catch_up(self) -> None:
        try:
            self._file.catch_up(self._notices)
        except (OSError, NewerFormat) as error:
            self._is_failing = True
            self._notices.practice_saved(_FILE, error)
        else:
            self._is_failing = False
            self._notices.practice_saved(_FILE, None)


class _PracticeFile:
    """All boards in a process share a folder's, with what could not be written yet."""

    _open: ClassVar[WeakValueDictionary[Path, _PracticeFile]] = WeakValueDictionary()

    def __init__(self, folder: Path | None) -> None:
        self.folder = folder
        self._lock = threading.RLock()
        self._stored = self._news = _NOTHING
        self._bytes: bytes | None = None  # from which `_stored` was read

    @classmethod
    def at(cls, folder: Path) -> _PracticeFile:
        return cls._open.setdefault(folder, cls(folder))

    @property
    def log(self) -> PracticeLog:
        with self._lock:
            return self._stored + self._news

    @property
    def has_news(self) -> bool:
        return self._news is not _NOTHING

    def add(self, news: PracticeLog) -> None:
        with self._lock:
            self._news += news

    def catch_up(self, notices: Notices) -> None:
        """Read what other kernels have added, and write our news after that."""
        if self.folder is None:
            return
        with self._lock:
            try:
                if not self._read(self.folder / _FILE) or self.has_news:
                    self._write(self.folder, notices)
            finally:
                # This also keeps the news alive after their board is gone.
                atexit.unregister(self._write_at_exit)
                if self.has_news:
                    atexit.register(self._write_at_exit)

    def _read(self, path: Path) -> bool:
        """False if the file is damaged."""
        try:
            if (data := path.read_bytes()) != self._bytes:
                self._stored, self._bytes = PracticeLog.from_json(data), data
        except FileNotFoundError:
            self._stored, self._bytes = _NOTHING, None
        except ValueError:
            return False
        return True

    def _write(self, folder: Path, notices: Notices) -> None:
        path = folder / _FILE
        folder.mkdir(parents=True, exist_ok=True)
        with lock_folder(folder):
            if not self._read(path):
                names = (f"practice-damaged-{number}.json" for number in count(1))
                name = next(it for it in names if not os.path.lexists(folder / it))
                path.rename(folder / name)
                notices.practice_damaged(_FILE, name)
                # What this kernel has read before the damage goes into the new file.
                self._stored, self._news, self._bytes = _NOTHING, self.log, None
            log = self.log
            save(data := log.to_json().encode(), path)
            self._stored, self._news, self._bytes = log, _NOTHING, data

    def _write_at_exit(self) -> None:
        with self._lock, suppress(OSError, NewerFormat):
            if self.folder:
                self._write(self.folder, Notices(""))
