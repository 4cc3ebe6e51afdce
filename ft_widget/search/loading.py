"""Loads the core when it is first needed, in the WebAssembly engine that this Python has."""

import os
import sys
import threading

from ..engine import GameError
from ..texts import say
from .messages import Instance

_lock = threading.Lock()
if hasattr(os, "register_at_fork"):
    # A fork waits for loading to end. Otherwise the child would wait for a thread that it lacks.
    os.register_at_fork(
        before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_lock.release
    )


class SearchUnavailable(GameError):
    """The core cannot run here."""


def new_instance() -> Instance:
    with _lock:
        try:
            if sys.platform == "emscripten":
                from .browser import BrowserInstance

                return BrowserInstance()
            from .desktop import DesktopInstance

            return DesktopInstance()
        except Exception as error:
            cause = f"{type(error).__name__}: {error}".partition("\n")[0].rstrip(".")
            text = say("search.unavailable", cause=cause, name=say("strategies.cautious"))
            raise SearchUnavailable(text) from error


def is_loading() -> bool:
    return _lock.locked()
