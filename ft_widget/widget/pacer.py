"""Holds back frames made in a loop, since Jupyter drops messages past 1,000 a second."""

import contextlib
import threading
import time
from collections.abc import Callable

Lock = contextlib.AbstractContextManager[object]

_PAUSE = 0.05  # seconds between the frames of a long loop
_BURST = 1.0  # seconds of pauses that a short loop may skip
_SHARE = 0.2  # of a loop's time that its frames may take, however long the game


class Pacer:
    """Calls `send(more, asked)`. With `more` the page asks again, so the last frame is not lost."""

    def __init__(self, send: Callable[[bool, bool], None], lock: Callable[[], Lock]) -> None:
        self._send, self._lock = send, lock
        self._free_at = 0.0
        self._warned = False
        self._timer: threading.Timer | None = None

    def soon(self) -> None:
        wait = self._free_at - time.monotonic()
        if wait <= 0 or not self._warned:
            self._frame(more=wait > -_BURST / 2)
        elif not self._timer:
            # The page's question waits while a cell runs, so a timer is quicker where there is one.
            self._timer = threading.Timer(wait + _PAUSE, self._ring)
            self._timer.daemon = True
            with contextlib.suppress(RuntimeError):  # Pyodide has no threads
                self._timer.start()

    def now(self) -> None:
        self._frame(more=False, asked=True)

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _ring(self) -> None:
        with self._lock():
            if self._timer is threading.current_thread():
                self._frame(more=True)

    def _frame(self, *, more: bool, asked: bool = False) -> None:
        self.stop()
        start = time.monotonic()
        self._warned = more
        self._send(more, asked)
        pause = max(_PAUSE, (time.monotonic() - start) / _SHARE)
        self._free_at = max(min(self._free_at, start), start - _BURST) + pause
