"""Thinking that must not hold up a move: on a thread, or in slices where there are none."""

from __future__ import annotations

import asyncio
import threading
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from functools import partial
from importlib import import_module
from typing import Any, Generic, TypeVar

from .. import search

T = TypeVar("T")

MOMENT = 0.03  # seconds; a result this quick is worth waiting for
# With no threads, work runs for a slice and then rests, so that the page's messages get through.
_SLICE, _REST = 0.04, 0.005  # seconds. After a shorter rest, Chromium leaves messages waiting.


class Cancelled(BaseException):
    """Ends work that nobody waits for any more."""


class Job(Generic[T]):
    """Runs `work` beside the board. `done` or `failed` runs on the thread that polls."""

    def __init__(
        self,
        work: Callable[[Job[T]], T | search.Slices[T]],
        done: Callable[[T], None],
        failed: Callable[[BaseException], None],
    ) -> None:
        self.active = True  # its result is still wanted
        self.share_done = 0.0  # of the work, if it comes in slices
        self.found: Any = None  # what the work has to show so far
        self.waits_for: AnyJob | None = None  # it does not start while that one runs
        self._work, self._done, self._failed = work, done, failed
        self._runner: threading.Thread | asyncio.Task[None] | None = None
        self._ended = threading.Event()
        self._rested_at = 0.0
        self._outcome: Callable[[], None] | None = None

    @property
    def running(self) -> bool:
        return self._runner is not None and not self._ended.is_set()

    def start(self, wait: float = MOMENT) -> None:
        if self._launch() and isinstance(self._runner, threading.Thread):
            self._ended.wait(wait)
            self.poll()

    def poll(self) -> None:
        if self._may_start and not self._launch():
            self._run()  # there is neither a thread nor an event loop to be had
        if self.active and self._outcome:
            self.active = False
            self._outcome()

    def cancel(self) -> None:
        self.active = False

    @property
    def _may_start(self) -> bool:
        waits = self.waits_for and self.waits_for.running
        return self.active and self._runner is None and not waits

    def _launch(self) -> bool:
        if self._may_start:
            thread = threading.Thread(target=self._run, name="ft_widget job", daemon=True)
            try:
                thread.start()
                self._runner = thread
            except RuntimeError:  # Pyodide has no threads
                with suppress(RuntimeError):
                    self._runner = asyncio.get_running_loop().create_task(self._run_with_rests())
            return self._runner is not None
        return False

    def _run(self) -> None:
        for _ in self._slices(self._raise_if_cancelled):
            pass

    async def _run_with_rests(self) -> None:
        self._rested_at = time.monotonic()
        for _ in self._slices(self._pause):
            if self._is_due_to_rest:
                await self._rest()

    def _slices(self, pause: Callable[[], None]) -> Iterator[None]:
        before = search.pause.set(pause)
        try:
            self._raise_if_cancelled()
            result = self._work(self)
            while isinstance(result, Generator):  # work in slices, whose result comes at its end
                try:
                    self.share_done = next(result)
                except StopIteration as end:
                    result = end.value
                else:
                    yield
                    self._raise_if_cancelled()
            self._outcome = partial(self._done, result)
        except Cancelled:
            pass  # not stored, since its traceback would hold on to the search's memory
        except BaseException as error:  # a student's strategy may even call exit()
            self._outcome = partial(self._failed, error)
        finally:
            search.pause.reset(before)
            self._ended.set()

    def _pause(self) -> None:
        """In a browser with JSPI, as most have, work can also rest in the middle of a slice."""
        if self._is_due_to_rest:
            with suppress(ImportError):
                if (ffi := import_module("pyodide.ffi")).can_run_sync():
                    ffi.run_sync(self._rest())
        self._raise_if_cancelled()

    @property
    def _is_due_to_rest(self) -> bool:
        return time.monotonic() - self._rested_at > _SLICE

    async def _rest(self) -> None:
        await asyncio.sleep(_REST)
        self._rested_at = time.monotonic()

    def _raise_if_cancelled(self) -> None:
        if not self.active:
            raise Cancelled


AnyJob = Job[Any]
