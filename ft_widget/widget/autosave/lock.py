"""One writer at a time in a folder. The system frees the lock of a process that is killed."""

from __future__ import annotations

import errno
import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

_PATIENCE = 2.0  # seconds; a write takes milliseconds


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    deadline = time.monotonic() + _PATIENCE
    while True:
        with ExitStack() as held:
            if _take(folder, held):
                yield
                return
        if time.monotonic() > deadline:
            raise OSError(errno.EBUSY, os.strerror(errno.EBUSY))
        time.sleep(0.001)


def _take(folder: Path, held: ExitStack) -> bool:
    """False while another writer has the lock."""
    try:
        if sys.platform == "win32":
            flags = os.O_CREAT | os.O_EXCL | os.O_TEMPORARY  # the file goes when it is closed
            held.callback(os.close, os.open(folder / ".ft-lock", flags))
        else:
            from fcntl import LOCK_EX, LOCK_NB, flock  # JupyterLite's module is empty

            held.callback(os.close, handle := os.open(folder, os.O_RDONLY))
            flock(handle, LOCK_EX | LOCK_NB)
    except (BlockingIOError, FileExistsError):
        return False
    except (ImportError, OSError):
        pass  # Pyodide and some network drives have no locks; saving without one beats not saving
    return True
