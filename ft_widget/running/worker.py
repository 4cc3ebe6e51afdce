"""The owner's end of a process that strategies run in, with limits on a task's time and memory."""

import math
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import IO, cast

import psutil

from ..texts import number, say
from . import keeper
from .game_run import at
from .messages import GREETING, Heartbeat, Reply, Task
from .results import GameResult

MAX_MEMORY = 2 * 2**30  # bytes
POLL_SECONDS = 0.05
_INTERRUPTS, _SECONDS_TO_STOP = 3, 0.5  # before a task that will not stop is killed
# Sets keep the same order in every process, a worker takes one core, and no plot opens a window.
_ENVIRONMENT = {"PYTHONHASHSEED": "0", "OMP_NUM_THREADS": "1", "MPLBACKEND": "agg"}
_START = f"""import os, sys
own_path, sys.path = sys.path, sys.argv[1:]
from {__package__}.serving import serve
serve(own_path, os.environ["{keeper.FOLDER}"])"""


class WorkerProcess:
    def __init__(self) -> None:
        python = [sys.executable, "-P"]
        worker = [*python, "-c", _START, *map(str, sys.path)]
        self._keeper = subprocess.Popen(
            [*python, keeper.__file__, str(os.getpid()), *worker],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=os.environ | _ENVIRONMENT,
            start_new_session=True,  # Ctrl-C and Jupyter's restart must not reach the keeper
        )
        self._tasks, output = cast(tuple[IO[bytes], ...], (self._keeper.stdin, self._keeper.stdout))
        self._process = psutil.Process(_read_greeting(output))
        self._replies: SimpleQueue[Reply | None] = SimpleQueue()
        threading.Thread(target=_read_replies, args=[output, self._replies], daemon=True).start()
        self.loaded: set[str] = set()  # the names of its strategies

    @property
    def is_open(self) -> bool:
        return not self._tasks.closed

    @property
    def memory(self) -> int:
        with suppress(psutil.Error):
            return self._process.memory_info().rss
        return 0

    def run(
        self, name: str, task: Task, time_limit: float, is_cancelled: Callable[[], bool] = bool
    ) -> GameResult:
        """Have the named strategy do a task. A task with a time limit has a memory limit too.

        The process is closed if the task crashes, is cancelled, takes too much memory, or takes too
        long and cannot be interrupted.
        """
        heartbeat, prints, seconds = Heartbeat(), "", 0.0
        started = last_beat = time.monotonic()

        def cut_off(ending: str, cause: str) -> GameResult:
            if ending != "timeout" or not self._interrupt():
                self.close()
            return heartbeat.result._replace(
                ending=ending,
                error=at(cause, heartbeat.location),
                seconds=seconds,
                prints=prints,
                traceback=heartbeat.traceback,
            )

        try:
            pickle.dump((name, task), self._tasks)
            self._tasks.flush()
            while True:
                reply, now = self._receive(), time.monotonic()
                if isinstance(reply, str):
                    prints += reply
                elif isinstance(reply, Heartbeat):
                    if heartbeat.is_loading_search or reply.is_loading_search:
                        started += now - last_beat
                    heartbeat, last_beat = reply, now
                elif isinstance(reply, GameResult):
                    heartbeat = Heartbeat(reply)
                if time_limit < math.inf and self.memory > MAX_MEMORY:
                    cause = say("running.memory", size=MAX_MEMORY >> 30)
                    return cut_off("crashed", cause)
                if isinstance(reply, GameResult):
                    if reply.ending == "loaded":
                        self.loaded.add(name)
                    return reply
                if (seconds := now - started) > time_limit:
                    cause = say("running.time", seconds=seconds_in_words(time_limit))
                    return cut_off("timeout", cause)
                if is_cancelled():
                    return cut_off("skipped", "")
        except (EOFError, OSError):
            self.close()  # for its exit code
            heartbeat = Heartbeat(heartbeat.result)  # it may have died far from its last location
            return cut_off("crashed", say("running.died", code=self._keeper.returncode))

    def close(self) -> None:
        """When this returns, every process that the worker started is gone."""
        with suppress(psutil.Error):
            self._process.kill()
        with suppress(OSError):
            self._tasks.close()
        self._keeper.wait()

    def _receive(self) -> Reply | None:
        with suppress(Empty):
            if (reply := self._replies.get(timeout=POLL_SECONDS)) is None:
                raise EOFError
            return reply
        return None

    def _interrupt(self) -> bool:
        """Stop the task as Jupyter's stop button does, so that what was loaded stays."""
        with suppress(EOFError, psutil.Error, ValueError):  # Windows cannot send the signal
            for _ in range(_INTERRUPTS):
                self._process.send_signal(signal.SIGINT)
                deadline = time.perf_counter() + _SECONDS_TO_STOP
                while time.perf_counter() < deadline:
                    if isinstance(self._receive(), GameResult):
                        return True
        return False


def seconds_in_words(seconds: float) -> str:
    decimals = len(f"{seconds:f}".rstrip("0").partition(".")[2])
    return number(seconds, decimals)


def _read_greeting(output: IO[bytes]) -> int:
    printed = b""
    for line in output:
        if line.startswith(GREETING):
            return int(line.removeprefix(GREETING))
        printed += line
    raise ChildProcessError(f"A worker could not start: {printed.decode(errors='replace')}")


def _read_replies(output: IO[bytes], replies: SimpleQueue[Reply | None]) -> None:
    """Runs in a thread, since Windows cannot poll a pipe. None says that the worker is gone."""
    with output, suppress(Exception):  # a worker that is killed may leave half a reply
        while True:
            replies.put(pickle.load(output))
    replies.put(None)
