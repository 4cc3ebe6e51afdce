"""What each system needs before a file is safely in its place."""

import os
import sys
import time
from contextlib import suppress
from pathlib import Path

_SYSTEM = sys.platform
_WAITS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4)  # seconds
_F_FULLFSYNC = 51  # Python names it only on macOS


def sync_file(descriptor: int) -> None:
    os.fsync(descriptor)
    if _SYSTEM == "darwin":  # whose fsync leaves the data in the drive's own cache
        import fcntl

        with suppress(OSError):  # a network share has no such call
            fcntl.fcntl(descriptor, _F_FULLFSYNC)


def sync_folder(folder: Path) -> None:
    """A file's new name is kept in its folder. Windows and browsers cannot sync one."""
    if _SYSTEM not in ("win32", "emscripten"):
        with suppress(OSError):  # the file is in its place all the same
            descriptor = os.open(folder, os.O_RDONLY)
            try:
                sync_file(descriptor)
            finally:
                os.close(descriptor)


def replace(draft: Path, target: Path) -> None:
    """Windows refuses while an antivirus or OneDrive has either file open, which soon ends."""
    for wait in _WAITS if _SYSTEM == "win32" else ():
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(wait)
    draft.replace(target)
