"""Which runtime there is, and getting it ready without holding up other threads."""

import os
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from ..kernels import entry

_loaded = threading.Event()
_compiling = threading.Event()
_loading = threading.Lock()


@cache
def compiled() -> bool:
    """Is Numba there to compile the search?"""
    if os.environ.get("NUMBA_DISABLE_JIT", "0") != "0":
        return False
    try:
        return find_spec("numba") is not None
    except ImportError:
        return False


def ready() -> bool:
    """Can a search start at once, with nothing to compile or load first?"""
    return _loaded.is_set() or not compiled()


def compiling() -> bool:
    """Has `warm_up` found the cache empty, so that the wait will be a long one?"""
    return _compiling.is_set() and not ready()


def loading() -> bool:
    """Is a thread waiting in `warm_up`?"""
    return _loading.locked() and not ready()


def warm_up() -> None:
    """Wait until the search is ready. Other threads run freely meanwhile."""
    with _loading:
        if ready():
            return
        from . import numba_compiler

        if numba_compiler.needs_compiling():
            _compiling.set()
            _compile_elsewhere()
        numba_compiler.load()
        _loaded.set()


def allocate(cells: int, *, plain: bool = False) -> tuple[Any, Callable[..., int]]:
    """Zeroed memory and the function that runs jobs in it. Python is fastest on a plain list."""
    if plain or not compiled():
        return [0] * cells, entry.run
    warm_up()
    import numpy as np

    from . import numba_compiler

    return np.zeros(cells, np.int64), numba_compiler.run


def _compile_elsewhere() -> None:
    """Fill Numba's cache from another process, since compiling holds Python's lock."""
    folder = str(Path(__file__).parents[3])
    module = f"{__package__}.numba_compiler"
    code = f"import sys; sys.path[:] = sys.argv[1:]; import {module} as it; it.load()"
    # If that fails, `load` compiles in this process, and reports any error.
    with suppress(OSError):
        subprocess.run(
            [sys.executable, "-c", code, folder, *map(str, sys.path)],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            check=False,
        )
