"""Thinking that must not hold up a move."""

from __future__ import annotations

import contextlib
import threading
from collections.abc import Callable
from functools import partial
from typing import Any, Generic, TypeVar

from .. import search

T = TypeVar("T")

_GLANCE = 0.03  # seconds; a result this quick is worth waiting for
_warming: threading.Thread | None = None


class Cancelled(Exception):
    """Ends work that nobody waits for any more."""


class Job(Generic[T]):
    """Runs `work` on a thread of its own. `done` or `failed` runs on the thread that polls.

    Where there are no threads the first poll does the work, so the page has been told of it.
    """

    def __init__(
        self,
        work: Callable[[Job[T]], T],
        done: Callable[[T], None],
        failed: Callable[[BaseException], None],
    ) -> None:
        self.active = True
        self.progress: Any = None
        self.follows: AnyJob | None = None  # it does not start while that one runs
        self._work, self._done, self._failed = work, done, failed
        self._thread = threading.Thread(target=self._run, name="ft_widget job", daemon=True)
        self._outcome: Callable[[], None] | None = None

    @property
    def running(self) -> bool:
        return self._thread.is_alive()

    def start(self) -> None:
        if self._may_start and _start(self._thread):
            self._thread.join(_GLANCE)
            self.poll()

    def poll(self) -> None:
        if self._may_start and not _start(self._thread):
            self._run()
        if self.active and self._outcome:
            self.active = False
            self._outcome()

    def cancel(self) -> None:
        self.active = False

    def report(self, progress: object = None) -> None:
        """Called by the work as it goes. This is where a cancelled job ends."""
        if not self.active:
            raise Cancelled
        self.progress = progress

    def await_search(self) -> None:
        await_search(lambda: not self.active)
        self.report()

    @property
    def _may_start(self) -> bool:
        waits = self.follows and self.follows.running
        return self.active and self._thread.ident is None and not waits

    def _run(self) -> None:
        try:
            self._outcome = partial(self._done, self._work(self))
        except BaseException as error:  # a student's strategy may even call exit()
            self._outcome = partial(self._failed, error)


AnyJob = Job[Any]


def await_search(give_up: Callable[[], bool]) -> bool:
    """Wait for the compiled search until `give_up` says so, and say whether it is ready."""
    global _warming
    if search.ready():
        return True
    if not (_warming and _warming.is_alive()):  # one thread serves every board
        thread = threading.Thread(target=search.warm_up, name="ft_widget warm-up", daemon=True)
        _start(thread)
        _warming = thread
    while _warming.is_alive() and not give_up():
        _warming.join(_GLANCE)
    return not _warming.is_alive()


def _start(thread: threading.Thread) -> bool:
    with contextlib.suppress(RuntimeError):  # Pyodide has no threads
        thread.start()
    return thread.ident is not None
