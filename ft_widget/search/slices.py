"""Long work, cut into slices so that it can be paused, cancelled or spread over several cores.

Work that takes seconds is written as a generator, and each `yield` ends a slice. A board can take
a move between two slices, even where Python has no threads. All work also calls `pause` before
each call of the core.
"""

import math
import os
import sys
import threading
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Any, Generic, TypeVar

T = TypeVar("T")
U = TypeVar("U")

Slices = Generator[float, None, T]  # yields the share of the work that is done, from 0 to 1

# Each thread needs a workspace, and the Python between the core's calls cannot keep more busy.
_MOST_THREADS = 8
_POLL_SECONDS = 0.02  # how often the caller pauses while it waits for the other threads

# The function that this thread or task calls at a pause. It may wait, or raise to end the work.
pause: ContextVar[Callable[[], None]] = ContextVar("pause", default=lambda: None)
thread_number = ContextVar("thread_number", default=0)  # the caller of `spread` has number 0
_thread_limit = ContextVar("thread_limit", default=_MOST_THREADS)


def complete(work: Slices[T], progress: Callable[[float], None] = lambda _: None) -> T:
    """Run all the slices, and return the work's result."""
    results: list[T] = []
    with closing(work):  # so that an interrupt ends the work's threads at once
        for share in _keeping_result(work, results):
            progress(share)
    return results[0]


def _keeping_result(work: Slices[T], results: list[T]) -> Slices[None]:
    results.append((yield from work))


def scale_progress(work: Slices[T], first: float, last: float) -> Slices[T]:
    """Run `work` as part of a larger work, whose progress goes from `first` to `last` meanwhile."""
    while True:
        try:
            share = next(work)
        except StopIteration as end:
            result: T = end.value
            return result
        yield first + (last - first) * min(share, 1)


@cache
def count_cores() -> int:
    """How many cores this process may use.

    loky can count them too, but it cannot be imported after the main thread has ended.
    """
    if sys.platform != "linux":
        return 1 if sys.platform == "emscripten" else os.cpu_count() or 1
    cores = len(os.sched_getaffinity(0))
    with suppress(OSError, ValueError):  # in a container with no quota, the file says "max"
        quota, period = map(int, Path("/sys/fs/cgroup/cpu.max").read_text().split())
        return min(cores, math.ceil(quota / period))
    return cores


def count_threads() -> int:
    """How many threads to use. joblib, Dask and `compare` limit a worker by OMP_NUM_THREADS."""
    setting = os.environ.get("OMP_NUM_THREADS", "")
    allowed = (setting.isdecimal() and int(setting)) or _MOST_THREADS
    return min(count_cores(), _thread_limit.get(), allowed)


@contextmanager
def one_thread() -> Iterator[None]:
    """Search on the caller's thread alone, because other workers are using the other cores."""
    before = _thread_limit.set(1)
    try:
        yield
    finally:
        _thread_limit.reset(before)


def spread(
    works: Sequence[Slices[T]], is_last: Callable[[T], bool] = lambda _: False
) -> Slices[list[T]]:
    """Run the works on several threads, and return their results in order.

    The list ends with the first result that `is_last`. Threads are enough, because the core runs
    without the GIL. They all end before this does, so none is left to get in the way of a fork.
    """
    queue, threads = _WorkQueue(works, is_last), []
    try:
        with suppress(RuntimeError):  # if no more threads can start, the caller does the rest
            for number in range(1, min(count_threads(), len(works))):
                thread = threading.Thread(target=queue.run_thread, args=[number], daemon=True)
                thread.start()
                threads.append(thread)
        yield from queue.run(0)
        for thread in threads:
            thread.join(_POLL_SECONDS)
            while thread.is_alive():
                yield queue.share
                pause.get()()
                thread.join(_POLL_SECONDS)
        return queue.results()
    finally:
        queue.stop()
        for thread in threads:
            thread.join()


def alongside(main: Slices[T], other: Slices[U]) -> Slices[tuple[T, U]]:
    """Run `other` on a second core, or afterwards if there is none. The progress is `main`'s."""
    shares, results = [0.0], list[Any]()

    def followed() -> Slices[None]:
        for share in _keeping_result(main, results):
            shares[0] = share
            yield share

    works: list[Slices[Any]] = [followed(), other]
    with closing(_keeping_result(spread(works), results)) as both:
        for _ in both:
            yield shares[0]
    return results[0], results[1][1]


class _WorkQueue(Generic[T]):
    """The works of a `spread`. It needs no lock, since each change is one list or dict call."""

    def __init__(self, works: Sequence[Slices[T]], is_last: Callable[[T], bool]) -> None:
        self._waiting, self._is_last, self._count = dict(enumerate(works)), is_last, len(works)
        self._done: dict[int, T] = {}
        self._ends = [len(works)]  # only the works before the smallest of these are wanted
        self._errors: list[BaseException] = []

    @property
    def share(self) -> float:
        return len(self._done) / self._count

    def run(self, thread: int) -> Slices[None]:
        """Take works and run them, until none is left.

        Thread n starts with work n. So in repeated calls it gets the same shuffles, whose rollouts
        its workspace has cached.
        """
        for index in (thread, *range(1, self._count)):
            if index < min(self._ends) and (work := self._waiting.pop(index, None)):
                with closing(work):
                    while index < min(self._ends) and index not in self._done:
                        self._advance(index, work)
                        yield self.share

    def run_thread(self, thread: int) -> None:
        thread_number.set(thread)
        try:
            for _ in self.run(thread):
                pass
        except BaseException as error:
            self._errors.append(error)
            self.stop()

    def stop(self) -> None:
        self._ends.append(0)

    def results(self) -> list[T]:
        if self._errors:
            raise self._errors[0]
        return [self._done[index] for index in range(min(self._ends))]

    def _advance(self, index: int, work: Slices[T]) -> None:
        try:
            next(work)
        except StopIteration as end:
            self._done[index] = end.value
            if self._is_last(end.value):
                self._ends.append(index + 1)
