"""What runs in a seat's process: it does each task, and tells how far it has come."""

import io
import multiprocessing
import os
import signal
import sys
import threading
import time
import traceback
from multiprocessing.connection import Connection
from typing import Any, NamedTuple, NoReturn

import psutil

from ... import search
from ...engine import View
from ...strategies import PLANNERS
from ..outcomes import Outcome
from ..sitting import Deal, Prints, Sitting
from .parcels import unpack

BEAT = 0.05  # seconds between two looks at a task


class Load(NamedTuple):
    parcel: bytes  # a function that gives the strategy
    file: str  # of a hand-in


Task = Load | Deal | View


class News(NamedTuple):
    outcome: Outcome  # with no ending yet, its `error` is the place that it has reached
    waits: bool = False  # for our search to load, which is not the strategy's time


class _Nobody(io.TextIOBase):
    def readline(self, _: int = -1, /) -> NoReturn:  # type: ignore[override]
        raise EOFError("nobody is there to answer input()")


class _Worker:
    def __init__(self, pipe: Connection) -> None:
        self._pipe, self._lock = pipe, threading.RLock()
        self._strategies: dict[str, Any] = {}
        self._prints: dict[str, Prints] = {}
        self._file = ""
        self._sitting: Sitting | None = None

    def do(self, name: str, task: Task) -> None:
        if isinstance(task, Load):
            self._file, self._prints[name] = task.file, Prints(self._send)
        sys.stdout = sys.stderr = self._prints[name].stream
        self._sitting = sitting = Sitting(self._prints[name], self._file)
        try:
            outcome = sitting.attempt(lambda: self._do(sitting, name, task))
        except KeyboardInterrupt:
            outcome = Outcome("interrupted")
        with self._lock:
            self._sitting = None
            self._pipe.send(News(outcome))

    def _send(self, printed: str) -> None:
        """At once, since the last print before a crash says most."""
        with self._lock:
            self._pipe.send(printed)

    def _tell(self) -> None:
        with self._lock:
            if sitting := self._sitting:
                frame = sys._current_frames()[threading.main_thread().ident or 0]  # noqa: SLF001
                place = sitting.place._replace(frames=traceback.extract_stack(frame))
                lines = "".join(place.stack.format())
                outcome = sitting.outcome()._replace(error=str(place), traceback=lines)
                self._pipe.send(News(outcome, search.is_loading()))

    def watch(self, parent: psutil.Process) -> None:
        while parent.is_running():
            sitting = self._sitting
            time.sleep(BEAT)
            if sitting is self._sitting:
                self._tell()
        os._exit(1)

    def _do(self, sitting: Sitting, name: str, task: Task) -> Outcome:
        if isinstance(task, Deal):
            return sitting.play(self._strategies[name], task)
        if isinstance(task, View):
            return sitting.answer(self._strategies[name], task)
        self._strategies[name] = unpack(task.parcel)()
        if self._strategies[name] in PLANNERS:
            search.warm_up()
        return sitting.outcome("loaded")


def serve(pipe: Connection, parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent hears it too, and ends us
    multiprocessing.current_process().daemon = False  # so that a strategy may have workers
    nowhere, sys.stdin = os.open(os.devnull, os.O_RDWR), _Nobody()
    for stream in range(3):
        os.dup2(nowhere, stream)
    worker = _Worker(pipe)
    threading.Thread(target=worker.watch, args=[psutil.Process(parent)], daemon=True).start()
    while True:
        worker.do(*pipe.recv())
