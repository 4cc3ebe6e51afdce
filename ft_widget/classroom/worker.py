"""A process that strategies run in, and that is killed if a task takes too much time or memory.

`WorkerProcess` is the parent's end of the pipe, and `_Worker` the child's. The parent sends a task.
The child sends back prints and heartbeats while it works, and then a `GameResult`.
"""

import io
import math
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any, NamedTuple, NoReturn

import psutil
from loky.backend import get_context
from loky.backend.utils import kill_process_tree

from .. import search
from ..engine import View
from ..strategies import PLANNERS, Strategy
from .game_run import GameRun, GameSetup, PrintCapture
from .pickling import dumps
from .results import GameResult

MAX_MEMORY = 2 * 2**30  # bytes
POLL_SECONDS = 0.05
_MIN_LOAD_SECONDS = 10  # Python and a library or two must have time to start
# Sets keep the same order in every process, a worker takes one core, and no plot opens a window.
_ENVIRONMENT = {"PYTHONHASHSEED": "0", "OMP_NUM_THREADS": "1", "MPLBACKEND": "agg"}


class LoadTask:
    """Asks a worker to call `make_strategy`, and to keep the strategy for later tasks."""

    def __init__(self, make_strategy: Callable[[], Strategy], hand_in_file: str = "") -> None:
        # Pickled apart from the task, so that a failure to unpickle counts as the strategy's error.
        self.pickled, self.hand_in_file = dumps(make_strategy), hand_in_file


Task = LoadTask | GameSetup | View  # load a strategy, play a game, or answer one view


class _Heartbeat(NamedTuple):
    """How far a task has come, so that a game's moves are known even if the worker is killed."""

    result: GameResult = GameResult()
    location: str = ""
    traceback: str = ""
    is_loading_search: bool = False  # that time does not count against the strategy


class WorkerProcess:
    def __init__(self) -> None:
        # loky's processes, unlike the standard library's, do not run the user's script again.
        context = get_context("loky")
        self._pipe, child_end = context.Pipe()
        self._process = context.Process(
            target=_serve, args=(child_end, os.getpid()), daemon=True, env=_ENVIRONMENT
        )
        self._process.start()
        child_end.close()
        self.loaded: set[str] = set()  # the names of its strategies

    @property
    def is_open(self) -> bool:
        return not self._pipe.closed

    @property
    def memory(self) -> int:
        with suppress(psutil.Error):
            return psutil.Process(self._process.pid).memory_info().rss
        return 0

    def run(
        self, name: str, task: Task, time_limit: float, is_cancelled: Callable[[], bool] = bool
    ) -> GameResult:
        """Have the named strategy do a task. A task with a time limit has a memory limit too.

        The process is closed if the task passes a limit, is cancelled, or crashes.
        """
        if isinstance(task, LoadTask):
            time_limit = max(time_limit, _MIN_LOAD_SECONDS)
        heartbeat, prints, seconds, last_check = _Heartbeat(), "", 0.0, time.monotonic()

        def abort(ending: str, cause: str) -> GameResult:
            self.close()
            return heartbeat.result._replace(
                ending=ending,
                error=f"{cause} ({heartbeat.location})" if heartbeat.location else cause,
                seconds=seconds,
                prints=prints,
                traceback=heartbeat.traceback,
            )

        try:
            self._pipe.send((name, task))
            while True:
                was_loading_search = heartbeat.is_loading_search
                message = self._pipe.recv() if self._pipe.poll(POLL_SECONDS) else None
                if isinstance(message, str):
                    prints += message
                elif isinstance(message, _Heartbeat):
                    heartbeat = message
                elif isinstance(message, GameResult):
                    heartbeat = _Heartbeat(message)
                if time_limit < math.inf and self.memory > MAX_MEMORY:
                    return abort("crashed", f"It used more than {MAX_MEMORY >> 30} GB of memory")
                if isinstance(message, GameResult):
                    if message.ending == "loaded":
                        self.loaded.add(name)
                    return message
                now = time.monotonic()
                if not (was_loading_search or heartbeat.is_loading_search):
                    seconds += now - last_check
                last_check = now
                if seconds > time_limit:
                    return abort("timeout", f"It took more than {time_limit:g} s")
                if is_cancelled():
                    return abort("skipped", "")
                if not self._process.is_alive() and not self._pipe.poll():
                    raise EOFError  # the worker is dead, but a child of it holds the pipe open
        except (EOFError, OSError):
            self._process.join(1)
            heartbeat = _Heartbeat(heartbeat.result)  # it may have died far from its last location
            return abort("crashed", f"Its process died, with exit code {self._process.exitcode}")

    def close(self) -> None:
        if self.is_open:
            self._pipe.close()
            if self._process.is_alive():
                kill_process_tree(self._process)


def _serve(pipe: Connection, parent_id: int) -> None:
    """The child's main function."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent gets Ctrl-C too, and kills the child
    multiprocessing.current_process().daemon = False  # so that a strategy may start processes
    null, sys.stdin = os.open(os.devnull, os.O_RDWR), _NoInput()
    for standard_stream in range(3):
        os.dup2(null, standard_stream)
    worker, parent = _Worker(pipe), psutil.Process(parent_id)
    threading.Thread(target=worker.send_heartbeats, args=[parent], daemon=True).start()
    while True:
        worker.handle(*pipe.recv())


class _NoInput(io.TextIOBase):
    def readline(self, _: int = -1, /) -> NoReturn:  # type: ignore[override]
        raise EOFError("nobody is there to answer input()")


class _Worker:
    def __init__(self, pipe: Connection) -> None:
        self._pipe, self._lock = pipe, threading.RLock()
        self._strategies: dict[str, Any] = {}
        self._prints: dict[str, PrintCapture] = {}
        self._hand_in_file = ""
        self._run: GameRun | None = None

    def handle(self, name: str, task: Task) -> None:
        if isinstance(task, LoadTask):
            self._hand_in_file = task.hand_in_file
            # Prints are sent at once, since the last one before a crash says most.
            self._prints[name] = PrintCapture(self._send)
        sys.stdout = sys.stderr = self._prints[name].stream
        self._run = run = GameRun(self._prints[name], self._hand_in_file)
        try:
            result = run.catch_errors(lambda: self._do(run, name, task))
        except KeyboardInterrupt:
            result = GameResult("interrupted")
        with self._lock:  # no heartbeat may follow the result
            self._run = None
            self._send(result)

    def send_heartbeats(self, parent: psutil.Process) -> None:
        """Runs in a thread of its own, and ends the process when the parent is gone."""
        while parent.is_running():
            run = self._run
            time.sleep(POLL_SECONDS)
            with self._lock:
                if run and run is self._run:  # a quick task needs no heartbeat
                    self._send(_heartbeat_of(run))
        os._exit(1)

    def _do(self, run: GameRun, name: str, task: Task) -> GameResult:
        if isinstance(task, GameSetup):
            return run.play(self._strategies[name], task)
        if isinstance(task, View):
            return run.answer(self._strategies[name], task)
        self._strategies[name] = pickle.loads(task.pickled)()
        if self._strategies[name] in PLANNERS:
            search.warm_up()
        return run.result("loaded")

    def _send(self, message: str | _Heartbeat | GameResult) -> None:
        with self._lock:
            self._pipe.send(message)


def _heartbeat_of(run: GameRun) -> _Heartbeat:
    frame = sys._current_frames()[threading.main_thread().ident or 0]  # noqa: SLF001
    location = run.location._replace(frames=traceback.extract_stack(frame))
    stack = "".join(location.user_stack.format())
    return _Heartbeat(run.result(), str(location), stack, search.is_loading())
