"""Loading the core, when it is first needed."""

import logging  # noqa: F401
import os
import sys
import threading
from collections.abc import Callable
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import TypeVar

from ...engine import GameError
from ...texts import say
from .instance import Instance

T = TypeVar("T")

_HOST = ".browser" if sys.platform == "emscripten" else ".desktop"

_lock = threading.Lock()
if hasattr(os, "register_at_fork"):
    # A fork waits for the loading to end. Else the child would wait for a thread that it lacks.
    # The loading needs the lock of `logging`, which is imported first so that a fork takes it last.
    os.register_at_fork(
        before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_lock.release
    )


def new_instance() -> Instance:
    instance: Instance = _from_host(lambda host: host.Core())
    return instance


@cache
def count_cores() -> int:
    return int(_from_host(lambda host: host.CORES))


def is_loading() -> bool:
    return _lock.locked()


def _from_host(take: Callable[[ModuleType], T]) -> T:
    with _lock:
        try:
            return take(import_module(_HOST, __package__))
        except Exception as error:
            cause = f"{type(error).__name__}: {error}".partition("\n")[0].rstrip(".")
            raise GameError(say("search.unavailable", cause=cause)) from error
