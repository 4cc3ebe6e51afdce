"""The lock that one user's processes hold while they write to a folder."""

from __future__ import annotations

import os
import tempfile
import warnings
import zlib
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from filelock import BaseFileLock

_LOCK_WAIT = 2.0  # seconds; a write takes milliseconds
_LOCK_FILES = 64  # the most that one user has


def lock_folder(folder: Path) -> AbstractContextManager[object]:
    return _file_lock(folder).acquire(_LOCK_WAIT, poll_interval=0.001)


def _file_lock(folder: Path) -> BaseFileLock:
    """Its file lies in the temporary folder, out of the player's way.

    Deleting a lock file could let two processes in at once, so the files stay, and all folders
    share a fixed number of them. The object is made anew for each write, because filelock refuses
    one that came through a fork.
    """
    with warnings.catch_warnings(action="ignore"):  # filelock warns that Pyodide has no flock
        from filelock import FileLock

    user = os.getuid() if hasattr(os, "getuid") else 0  # on Windows the folder is the user's own
    number = zlib.crc32(os.fsencode(folder)) % _LOCK_FILES
    return FileLock(Path(tempfile.gettempdir(), f"ft_widget-{user}-{number}.lock"))
