"""Which runtime there is, and getting it ready without holding up other threads."""

import os
import sys
import threading
import warnings
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from importlib import import_module
from importlib.util import find_spec
from typing import Any, Protocol

from ...texts import Phrase, say
from ..kernels import entry

Entry = Callable[[int, int, int, int], int]  # `entry.run`, in one memory


class PlainSearchWarning(UserWarning):
    """The search runs uncompiled."""


class Runtime(Protocol):
    def load(self, compiling: Callable[[], None]) -> None:
        """Get ready. It calls `compiling` first if that will take long."""

    def allocate(self, cells: int) -> tuple[Any, Entry]: ...


_IN_BROWSER = sys.platform == "emscripten"
_DISABLED = "NUMBA_DISABLE_JIT is set"
_GLANCE = 0.03  # seconds between two chances to give up waiting

_loaded, _compiling = threading.Event(), threading.Event()
_loading, _excused = threading.Lock(), threading.Lock()
_runtime: Runtime | None = None
_fault = ""


def compiled() -> bool:
    """Is the search compiled here? Until it is `ready`, a yes is only likely."""
    return not (_lack() or _fault)


def why_plain() -> Phrase:
    return say("search.plain", cause=_lack() or _fault)


def take_excuse() -> Phrase | None:
    """What a user must hear, once, where the search cannot be compiled."""
    if compiled() or _lack() == _DISABLED or not _excused.acquire(blocking=False):
        return None
    return say("search.excuse", why=why_plain())


def warn_if_plain() -> None:
    if excuse := take_excuse():  # no line of code is to blame, so none is named
        warnings.warn_explicit(excuse, PlainSearchWarning, "ft_widget", 0)


def ready() -> bool:
    """Can a search start at once, with nothing to compile or load first?"""
    return _loaded.is_set() or not compiled()


def compiling() -> bool:
    """Has `warm_up` found the cache empty, so that the wait will be a long one?"""
    return _compiling.is_set() and not ready()


def loading() -> bool:
    return _loading.locked() and not ready()


def warm_up(give_up: Callable[[], bool] = lambda: False) -> bool:
    """Wait for the search until `give_up` says so, and say whether it is ready."""
    if not ready():
        try:
            # An interrupt reaches the main thread alone, and would leave Numba half imported.
            threading.Thread(target=_load, name="ft_widget warm-up", daemon=True).start()
        except RuntimeError:  # Pyodide has no threads
            _load()
        while not (_loaded.wait(_GLANCE) or give_up()):
            pass
    return ready()


def allocate(cells: int, *, plain: bool = False) -> tuple[Any, Entry]:
    """Zeroed memory and the function that runs jobs in it. Python is fastest on a plain list."""
    if not plain and warm_up() and compiled() and _runtime:
        return _runtime.allocate(cells)
    warn_if_plain()
    memory = [0] * cells
    return memory, partial(entry.run, memory)


@cache
def _lack() -> str:
    """What is known to be amiss without importing Numba, which takes half a second."""
    if _IN_BROWSER:
        return ""
    if os.environ.get("NUMBA_DISABLE_JIT", "0") != "0":
        return _DISABLED
    with suppress(ImportError):
        if find_spec("numba"):
            return ""
    return "No module named 'numba'"


def _load() -> None:
    global _runtime, _fault
    with _loading:
        try:
            if not ready():
                name = "webassembly" if _IN_BROWSER else "numba_compiler"
                runtime: Runtime = import_module(f"{__package__}.{name}")
                runtime.load(_compiling.set)
                _runtime = runtime
        except Exception as error:  # Numba refuses a NumPy that is newer than itself, for one
            _fault = f"{type(error).__name__}: {error}".partition("\n")[0].rstrip(".")
        _loaded.set()
