"""The worker's end: it does one task at a time, and tells its owner how far it has come."""

import io
import os
import pickle
import signal
import sys
import threading
import time
import traceback
from pathlib import Path
from typing import IO, Any, NoReturn

from .. import search
from ..engine import View
from ..strategies import PLANNERS
from ..texts import reworded, say
from .game_run import GameRun, GameSetup, PrintCapture
from .interpreter import COPY, Interpreter
from .messages import GREETING, Heartbeat, LoadFunction, Open, Reply, TakeStrategy, Task
from .program import Cell
from .results import GameResult

_HEARTBEAT_SECONDS = 0.05
_BUFFER = 2**20  # holds any reply whole, so that an interrupt cannot cut one in two


def serve(own_path: list[str], folder: str) -> NoReturn:
    """`own_path` is where this Python finds modules when its owner adds nothing.

    `folder` is the temporary one that the keeper has made.
    """
    sys.stdout.flush()
    tasks, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb", _BUFFER)
    null, sys.stdin = os.open(os.devnull, os.O_RDWR), _NoInput()
    for standard_stream in range(3):
        os.dup2(null, standard_stream)
    worker = _Worker(replies, own_path, Path(folder).resolve())
    signal.signal(signal.SIGINT, worker.interrupt)
    threading.Thread(target=worker.send_heartbeats, daemon=True).start()
    try:
        replies.write(b"\n%s%d\n" % (GREETING, os.getpid()))
        replies.flush()
        while True:
            worker.handle(*pickle.load(tasks))
    finally:
        os._exit(1)  # without waiting for a strategy's threads


class _NoInput(io.TextIOBase):
    def readline(self, _: int = -1, /) -> NoReturn:  # type: ignore[override]
        raise EOFError(say("running.no_input"))


class _Worker:
    _interpreter: Interpreter

    def __init__(self, replies: IO[bytes], own_path: list[str], folder: Path) -> None:
        self._replies, self._own_path, self._lock = replies, own_path, threading.RLock()
        self._id, self._folder = os.getpid(), folder
        self._strategies: dict[str, Any] = {}
        self._prints: dict[str, PrintCapture] = {}
        self._nowhere = PrintCapture(lambda _: None).stream
        self._hand_in_file = ""
        self._run: GameRun | None = None

    def handle(self, name: str, task: Task) -> None:
        if isinstance(task, Open):
            self._hand_in_file = task.path.name
        if name not in self._prints:
            # Prints are sent at once, since the last one before a crash says most.
            self._prints[name] = PrintCapture(self._send)
        sys.stdout = self._prints[name].stream
        # A cell's progress bars and warnings go to stderr, and are of no use to a teacher.
        sys.stderr = self._nowhere if isinstance(task, Open | Cell) else sys.stdout
        run = GameRun(self._prints[name], self._hand_in_file)
        try:
            self._run = run
            result = run.catch_errors(lambda: self._do(run, name, task))
        except KeyboardInterrupt:
            result = GameResult("interrupted")
        if os.getpid() != self._id:
            raise SystemExit  # the strategy has forked, and this is the child
        with self._lock:  # no heartbeat may follow the result
            self._run = None
            self._send(self._without_copy_path(result) if result.error else result)

    def interrupt(self, *_: object) -> None:
        if self._run:
            raise KeyboardInterrupt

    def send_heartbeats(self) -> NoReturn:
        while True:
            run = self._run
            time.sleep(_HEARTBEAT_SECONDS)
            with self._lock:
                if run and run is self._run:  # a quick task needs no heartbeat
                    self._send(_heartbeat_of(run))

    def _do(self, run: GameRun, name: str, task: Task) -> GameResult:
        match task:
            case GameSetup():
                return run.play(self._strategies[name], task)
            case View():
                return run.answer(self._strategies[name], task)
            case Open():
                self._interpreter = Interpreter(
                    task, self._folder, self._own_path, self._note_install
                )
                return run.result("done")
            case Cell():
                self._interpreter.run(task)
                return run.result("done")
            case TakeStrategy():
                self._strategies[name] = self._interpreter.strategy
            case LoadFunction(pickled):
                self._strategies[name] = pickle.loads(pickled)
        if isinstance(self._strategies[name], str) and self._strategies[name] in PLANNERS:
            search.warm_up()
        return run.result("loaded")

    def _note_install(self) -> None:
        if self._run:
            self._run.skipped_install = True

    def _without_copy_path(self, result: GameResult) -> GameResult:
        """The copy has another path each time, which would make equal errors differ."""

        def shorten(text: str) -> str:
            return text.replace(f"{self._folder / COPY}{os.sep}", "")

        error, trace = reworded(result.error, shorten), shorten(result.traceback)
        return result._replace(error=error, traceback=trace)

    def _send(self, reply: Reply) -> None:
        if os.getpid() == self._id:  # a pool's process prints too, and must not share the pipe
            with self._lock:
                self._replies.write(pickle.dumps(reply))
                self._replies.flush()


def _heartbeat_of(run: GameRun) -> Heartbeat:
    frame = sys._current_frames()[threading.main_thread().ident or 0]  # noqa: SLF001
    location = run.location._replace(frames=traceback.extract_stack(frame))
    stack = "".join(location.user_stack.format())
    return Heartbeat(run.result(), location.words, stack, search.is_loading())
