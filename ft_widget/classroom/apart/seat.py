"""A process for strategies to play in. It is ended if a task takes too much time or memory."""

import math
import os
import time
from collections.abc import Callable
from contextlib import suppress

import psutil
from loky.backend import get_context
from loky.backend.utils import kill_process_tree

from ..outcomes import Outcome
from .worker import BEAT, Load, News, Task, serve

MOST_MEMORY = 2 * 2**30
_LEAST_TO_LOAD = 10  # seconds, since Python and a library or two must start
# Sets come in the same order in every process, a seat takes one core, and no plot opens a window.
_SETTINGS = {"PYTHONHASHSEED": "0", "OMP_NUM_THREADS": "1", "MPLBACKEND": "agg"}


class Seat:
    def __init__(self) -> None:
        # loky's processes, unlike the standard library's, do not run the user's script again.
        context = get_context("loky")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(
            target=serve, args=(theirs, os.getpid()), daemon=True, env=_SETTINGS
        )
        self._process.start()
        theirs.close()
        self.loaded: set[str] = set()

    @property
    def is_open(self) -> bool:
        return not self._pipe.closed

    @property
    def memory(self) -> int:
        with suppress(psutil.Error):
            return psutil.Process(self._process.pid).memory_info().rss
        return 0

    def load(self, name: str, task: Load, limit: float, stop: Callable[[], bool] = bool) -> Outcome:
        outcome = self.run(name, task, max(limit, _LEAST_TO_LOAD), stop)
        if outcome.ending == "loaded":
            self.loaded.add(name)
        return outcome

    def run(self, name: str, task: Task, limit: float, stop: Callable[[], bool] = bool) -> Outcome:
        """With a `limit` in seconds comes one on memory. The seat is closed if it ends the task."""
        news, printed, spent, looked = News(Outcome()), "", 0.0, time.monotonic()

        def ended(ending: str, cause: str) -> Outcome:
            self.close()
            error = f"{cause} ({news.outcome.error})" if news.outcome.error else cause
            return news.outcome._replace(ending=ending, error=error, seconds=spent, prints=printed)

        try:
            self._pipe.send((name, task))
            while True:
                waited = news.waits
                if self._pipe.poll(BEAT):
                    told = self._pipe.recv()
                    if isinstance(told, str):
                        printed += told
                    else:
                        news = told
                if limit < math.inf and self.memory > MOST_MEMORY:
                    return ended("crashed", f"It used more than {MOST_MEMORY >> 30} GB of memory")
                if news.outcome.ending:
                    return news.outcome
                looked, before = time.monotonic(), looked
                spent += 0 if waited or news.waits else looked - before
                if spent > limit:
                    return ended("timeout", f"It took more than {limit:g} s")
                if stop():
                    return ended("skipped", "")
                if not self._process.is_alive() and not self._pipe.poll():
                    raise EOFError  # a process that it started holds the pipe open
        except (EOFError, OSError):
            self._process.join(1)
            # The last place that it told of need not be where it died.
            news = News(news.outcome._replace(error="", traceback=""))
            return ended("crashed", f"Its process died, with exit code {self._process.exitcode}")

    def close(self) -> None:
        if self.is_open:
            self._pipe.close()
            if self._process.is_alive():
                kill_process_tree(self._process)
