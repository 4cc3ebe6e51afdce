"""Loading the core, when it is first needed."""

import os
import sys
import threading
from importlib import import_module

from ...engine import GameError
from ...texts import say
from .instance import Instance

_HOST = ".browser" if sys.platform == "emscripten" else ".desktop"

_lock = threading.Lock()
if hasattr(os, "register_at_fork"):
    # A fork waits for the loading to end. Else the child would wait for a thread that it lacks.
    os.register_at_fork(
        before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_lock.release
    )


class SearchUnavailable(GameError):
    """The core cannot run here."""


def new_instance() -> Instance:
    with _lock:
        try:
            instance: Instance = import_module(_HOST, __package__).Core()
        except Exception as error:
            cause = f"{type(error).__name__}: {error}".partition("\n")[0].rstrip(".")
            text = say("search.unavailable", cause=cause, name=say("strategies.cautious"))
            raise SearchUnavailable(text) from error
    return instance


def is_loading() -> bool:
    return _lock.locked()
