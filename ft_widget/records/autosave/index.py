"""Which records a folder has, and what their tags say."""

import os
from contextlib import suppress
from pathlib import Path

from ...engine import GameError
from ..files import read_bytes, record_stem
from .metadata import RecordHeader, read_header

FileVersion = tuple[int, ...]  # it changes whenever the file does


class FolderIndex:
    """The header of each record in a folder. A scan reads only the files that have changed."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.headers: dict[str, RecordHeader] = {}
        self.unreadable: dict[str, Exception] = {}
        self._versions: dict[str, FileVersion] = {}

    def scan(self) -> list[str]:
        """Returns the names of the files that are new, changed or gone."""
        old, new = self._versions, self._list_versions()
        changed = sorted(name for name in old | new if old.get(name) != new.get(name))
        for name in changed:
            self.headers.pop(name, None)
            self.unreadable.pop(name, None)
            try:
                if name in new:
                    self.headers[name] = read_header(read_bytes(self._folder / name))
            except GameError as error:
                self.mark_unreadable(name, error)
            except OSError as error:
                self.mark_unreadable(name, error)
                new[name] = ()  # the error may be temporary, so the next scan tries again
        self._versions = new
        return changed

    def mark_unreadable(self, name: str, error: Exception) -> None:
        self.headers.pop(name, None)
        self.unreadable[name] = error.with_traceback(None)

    def _list_versions(self) -> dict[str, FileVersion]:
        versions = {}
        with suppress(FileNotFoundError), os.scandir(self._folder) as entries:
            for entry in entries:
                if record_stem(entry.name):
                    with suppress(OSError):  # the file may have been deleted just now
                        if entry.is_file():
                            versions[entry.name] = version_of(entry.stat())
        return versions


def version_of(status: os.stat_result) -> FileVersion:
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
