"""Long work in slices, so that a board can take a move between two of them.

Work of seconds is a generator, which any Python can leave and resume. Within it, and in shorter
work, `pause` comes before each call of the core.
"""

from collections.abc import Callable, Generator
from contextlib import closing
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

Slices = Generator[float, None, T]  # it yields the share that is done

# What this thread or task does at a pause. It may wait, or raise to end the work.
pause: ContextVar[Callable[[], None]] = ContextVar("pause", default=lambda: None)


def complete(work: Slices[T], progress: Callable[[float], None] = lambda _: None) -> T:
    results = []

    def kept() -> Slices[None]:
        results.append((yield from work))

    with closing(work):  # at once, so that its threads end with an interrupt
        for share in kept():
            progress(share)
    return results[0]


def part(work: Slices[T], first: float, last: float) -> Slices[T]:
    """Work that takes the whole from the share `first` to `last`."""
    while True:
        try:
            share = next(work)
        except StopIteration as end:
            result: T = end.value
            return result
        yield first + (last - first) * min(share, 1)
