"""The lock that lets a cell and the page's messages use a board from two threads.

All boards share one lock, since two of them can show the same game. Locks are taken in this
order: the boards', a game's, an autosave folder's. Slow work and users' code, such as saving and
observers, wait until the lock has been released.
"""

import threading
from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

_lock: Any = threading.RLock()
_is_held = _lock._is_owned  # noqa: SLF001 (by this thread; there is no public way to ask)


class _Thread(threading.local):
    def __init__(self) -> None:
        self.waiting: list[Callable[[], None]] = []


_thread = _Thread()


def locked(function: Callable[P, T]) -> Callable[P, T]:
    """Run a function under the lock, and then whatever it has put off with `after_unlock`."""

    # Not a context manager: an interrupt could land inside one, and leave the lock held.
    @wraps(function)
    def wrapper(*args: P.args, **keywords: P.kwargs) -> T:
        if _is_held():
            return function(*args, **keywords)
        try:
            with _lock:
                return function(*args, **keywords)
        finally:
            if _is_held():  # an exception from a debugger or tracer can skip the end of `with`
                _lock.release()
            if _thread.waiting:
                _run_waiting()

    return wrapper


def after_unlock(work: Callable[[], None]) -> None:
    """From a `locked` function: do this once, when this thread has released the lock."""
    if work not in _thread.waiting:
        _thread.waiting.append(work)


def _run_waiting() -> None:
    try:
        _thread.waiting.pop(0)()
    finally:  # one board's failing observer must not keep another from saving
        if _thread.waiting:
            _run_waiting()
