"""Which records a folder holds. Only files that have changed are read, and only their tags."""

import os
from contextlib import suppress
from pathlib import Path

from ...engine import GameError
from ..files import read_bytes
from .stamps import Stamp, read_stamp

Version = tuple[int, ...]


class Contents:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.stamps: dict[str, Stamp] = {}
        self.unreadable: dict[str, Exception] = {}
        self._versions: dict[str, Version] = {}

    def scan(self) -> list[str]:
        """Gives the names of the files that are new, changed or gone."""
        old, new = self._versions, self._list()
        changed = sorted(name for name in old | new if old.get(name) != new.get(name))
        for name in changed:
            self.stamps.pop(name, None)
            self.unreadable.pop(name, None)
            try:
                if name in new:
                    self.stamps[name] = read_stamp(read_bytes(self._folder / name))
            except GameError as error:
                self.refuse(name, error)
            except OSError as error:
                self.refuse(name, error)
                new[name] = ()  # it may pass, so try again
        self._versions = new
        return changed

    def refuse(self, name: str, error: Exception) -> None:
        self.stamps.pop(name, None)
        self.unreadable[name] = error.with_traceback(None)

    def _list(self) -> dict[str, Version]:
        versions = {}
        with suppress(FileNotFoundError), os.scandir(self._folder) as entries:
            for entry in entries:
                if entry.name.lower().endswith(".ft") and not entry.name.startswith("._"):
                    with suppress(OSError):  # it went as we looked
                        if entry.is_file():
                            versions[entry.name] = version_of(entry.stat())
        return versions


def version_of(status: os.stat_result) -> Version:
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
