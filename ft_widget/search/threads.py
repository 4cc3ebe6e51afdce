"""Work side by side, on several cores. The core runs without the GIL, so threads are enough."""

import math
import os
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Generic, TypeVar

from .slices import Slices, pause

T = TypeVar("T")

_MOST_THREADS = 8  # each has a workspace, and the Python between the calls cannot keep more busy
_GLANCE = 0.02  # seconds between two chances to give up waiting

thread_number = ContextVar("thread_number", default=0)  # the caller's is 0
_limit = ContextVar("limit", default=_MOST_THREADS)


@cache
def count_cores() -> int:
    """That this process may use. loky's count cannot be imported after the main thread ends."""
    if sys.platform != "linux":
        return 1 if sys.platform == "emscripten" else os.cpu_count() or 1
    cores = len(os.sched_getaffinity(0))
    with suppress(OSError, ValueError):  # a container with no quota has the word "max" for it
        quota, period = map(int, Path("/sys/fs/cgroup/cpu.max").read_text().split())
        return min(cores, math.ceil(quota / period))
    return cores


def count_threads() -> int:
    """The workers of joblib, Dask and `compare` are told their share by OpenMP's variable."""
    share = os.environ.get("OMP_NUM_THREADS", "")
    return min(count_cores(), _limit.get(), (share.isdecimal() and int(share)) or _MOST_THREADS)


@contextmanager
def one_thread() -> Iterator[None]:
    """For a caller that shares the machine with others like it."""
    before = _limit.set(1)
    try:
        yield
    finally:
        _limit.reset(before)


def spread(
    works: Sequence[Slices[T]], is_last: Callable[[T], bool] = lambda _: False
) -> Slices[list[T]]:
    """The results that the works would give one after another, as far as one that `is_last`.

    Its threads end with it, so none is left to get in the way of a fork.
    """
    queue, helpers = _Queue(works, is_last), []
    try:
        with suppress(RuntimeError):  # with no more threads to be had, the caller does the rest
            for number in range(1, min(count_threads(), len(works))):
                helper = threading.Thread(target=queue.help, args=[number], daemon=True)
                helper.start()
                helpers.append(helper)
        yield from queue.work(0)
        for helper in helpers:
            helper.join(_GLANCE)
            while helper.is_alive():
                yield queue.share
                pause.get()()
                helper.join(_GLANCE)
        return queue.results()
    finally:
        queue.stop()
        for helper in helpers:
            helper.join()


class _Queue(Generic[T]):
    """Each change to it is a single call of a list or a dict, so it needs no lock."""

    def __init__(self, works: Sequence[Slices[T]], is_last: Callable[[T], bool]) -> None:
        self._waiting, self._is_last, self._count = dict(enumerate(works)), is_last, len(works)
        self._done: dict[int, T] = {}
        self._ends = [len(works)]  # no work from the least of these on is wanted
        self._faults: list[BaseException] = []

    @property
    def share(self) -> float:
        return len(self._done) / self._count

    def work(self, thread: int) -> Slices[None]:
        """A thread starts with the work of its own number, and so meets its own memories again."""
        for index in (thread, *range(self._count)):
            if index < min(self._ends) and (work := self._waiting.pop(index, None)):
                with closing(work):
                    while index < min(self._ends) and index not in self._done:
                        self._advance(index, work)
                        yield self.share

    def help(self, thread: int) -> None:
        thread_number.set(thread)
        try:
            for _ in self.work(thread):
                pass
        except BaseException as fault:
            self._faults.append(fault)
            self.stop()

    def stop(self) -> None:
        self._ends.append(0)

    def results(self) -> list[T]:
        if self._faults:
            raise self._faults[0]
        return [self._done[index] for index in range(min(self._ends))]

    def _advance(self, index: int, work: Slices[T]) -> None:
        try:
            next(work)
        except StopIteration as end:
            self._done[index] = end.value
            if self._is_last(end.value):
                self._ends.append(index + 1)
