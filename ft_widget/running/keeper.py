"""A script that runs a worker, and cleans up after it: `keeper.py <owner's process id> <command>`.

It is a process of its own, so that it can do so even if the worker crashes or the owner is killed.
"""

import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import suppress

import psutil

FOLDER = "FT_WIDGET_WORKER"  # the variable that holds a worker's temporary folder
_SET_CHILD_SUBREAPER = 36  # of Linux's prctl: orphans become this process's children


def keep(owner: psutil.Process, command: list[str]) -> int:
    """Return the worker's exit code, once its processes and its folder are gone."""
    if sys.platform == "linux":
        import ctypes

        ctypes.CDLL(None).prctl(_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    # A hand-in may start workers too. Their keepers are killed, so their folders go inside its own.
    outer = os.environ.get(FOLDER)
    with tempfile.TemporaryDirectory(prefix="ft-", dir=outer, ignore_cleanup_errors=True) as folder:
        worker = subprocess.Popen(
            command, env={**os.environ, FOLDER: folder}, start_new_session=True
        )
        for number in signal.SIGINT, signal.SIGTERM:
            signal.signal(number, lambda *_: worker.kill())
        threading.Thread(target=_kill_after, args=[owner, worker], daemon=True).start()
        worker.wait()
        # Asked first, multiprocessing's resource tracker frees the others' semaphores, and ends.
        _stop(_processes_of(folder), psutil.Process.terminate)
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(worker.pid, signal.SIGKILL)
        while _stop(_processes_of(folder), psutil.Process.kill):
            pass
    return worker.returncode


def _stop(processes: list[psutil.Process], how: Callable[[psutil.Process], None]) -> bool:
    """Return whether any has ended. Those of another user never do."""
    for process in processes:
        with suppress(psutil.Error):
            how(process)
    return bool(psutil.wait_procs(processes, timeout=1)[0])


def _kill_after(owner: psutil.Process, worker: subprocess.Popen[bytes]) -> None:
    with suppress(psutil.Error):
        while owner.is_running() and owner.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.2)
    worker.kill()


def _processes_of(folder: str) -> list[psutil.Process]:
    """Only Linux hands orphans over. Elsewhere they are known by the variable that they inherit."""
    if sys.platform == "linux":
        return psutil.Process().children(recursive=True)
    everyone = psutil.process_iter(["environ"], ad_value={})
    return [it for it in everyone if it.info["environ"].get(FOLDER, "").startswith(folder)]


if __name__ == "__main__":
    code = keep(psutil.Process(int(sys.argv[1])), sys.argv[2:])
    sys.exit(code if code >= 0 else 128 - code)  # as a shell reports a signal
