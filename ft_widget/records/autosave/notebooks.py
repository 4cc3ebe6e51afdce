"""Which notebook and which process a board is in, as far as its host tells."""

import os
import re
import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from .board_file import Bookmark


class Notebook(NamedTuple):
    """All is empty where the host does not say.

    Jupyter tells a kernel its notebook's path only as it starts. After a rename, the notebook is
    known by its kernel, whose id outlives a restart, or else by its cells.
    """

    is_named: bool = False
    path: str = ""  # from the folder, so that the two can move together; empty while it is untitled
    kernel: str = ""
    cell: str = ""  # the id of the cell that made the board
    run: str = ""  # the id of this run of that cell

    @classmethod
    def of_this_board(cls, folder: Path) -> "Notebook":
        shell = _shell()
        request = getattr(shell, "parent_header", None) or {}
        cell, run = request.get("metadata", {}).get("cellId", ""), request.get("msg_id", "")
        in_vs_code = getattr(shell, "user_ns", {}).get("__vsc_ipynb_file__")
        if not (path := str(in_vs_code or os.environ.get("JPY_SESSION_NAME", ""))):
            return cls(cell=cell, run=run)
        connection = getattr(shell, "config", {}).get("IPKernelApp", {}).get("connection_file", "")
        if connection and re.fullmatch(r"Untitled\d*", Path(path).stem):
            path = ""  # the next new notebook will have this name too
        elif Path(path).is_absolute():
            with suppress(ValueError):  # on Windows the two may be on different drives
                path = Path(os.path.relpath(os.path.realpath(path), folder)).as_posix()
        return cls(True, path, Path(connection).stem, cell, run)

    def key_among(self, bookmarks: Mapping[str, Bookmark], folder: Path) -> str:
        """The key of its bookmark and its holds. All notebooks with no name share ""."""

        def likeness(key: str) -> tuple[bool, ...]:
            old = bookmarks[key]
            is_same = self.kernel == old.kernel != "", self.path == old.path != ""
            return *is_same, not any(is_same) and self._is_renamed(old, folder)

        if not self.is_named:
            return ""
        known = (key for key in bookmarks if key and any(likeness(key)))
        return max(known, key=likeness, default=self.kernel or self.path)

    def _is_renamed(self, old: Bookmark, folder: Path) -> bool:
        """Does it have the bookmark's cell? So does a copy, so the original must be gone."""

        def file(path: str) -> Path:
            return Path(os.path.normpath(folder / path))

        with suppress(OSError, ValueError):
            if old.cell and not (old.path and file(old.path).exists()):
                quoted = f'"{old.cell}"'.encode()
                has_cell = old.cell == self.cell or quoted in file(self.path).read_bytes()
                return has_cell and not is_running_elsewhere(old.process)
        return False


def this_process() -> int:
    return os.getpid()


def is_running_elsewhere(process: int) -> bool:
    if process in (0, this_process()) or sys.platform == "emscripten":
        return False
    import psutil

    return bool(psutil.pid_exists(process))


def _shell() -> Any:
    return (ipython := sys.modules.get("IPython")) and ipython.get_ipython()
