"""Loading the core, when it is first needed."""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Protocol

from ...engine import GameError
from ...texts import say
from .instance import Instance

_lock = threading.Lock()
if hasattr(os, "register_at_fork"):
    # A fork waits for the loading to end. Else the child would wait for a thread that it lacks.
    os.register_at_fork(
        before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_lock.release
    )


class SearchUnavailable(GameError):
    """The core cannot run here."""


class _Host(Protocol):
    CORES: int

    def Core(self) -> Instance: ...


def new_instance() -> Instance:
    with _host() as host:
        return host.Core()


def count_cores() -> int:
    with _host() as host:
        return host.CORES


def is_loading() -> bool:
    return _lock.locked()


@contextmanager
def _host() -> Iterator[_Host]:
    with _lock:
        try:
            yield import_module(
                ".browser" if sys.platform == "emscripten" else ".desktop", __package__
            )
        except Exception as error:
            cause = f"{type(error).__name__}: {error}".partition("\n")[0].rstrip(".")
            raise SearchUnavailable(say("search.unavailable", cause=cause)) from error
