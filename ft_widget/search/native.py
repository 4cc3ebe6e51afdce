"""Running the search's functions: compiled by Numba where it is installed, else as they are.

A kernel is a plain function of whole numbers and of `m`, the flat memory that `layout` maps.
It allocates nothing and never overflows 64 bits but in a masked product, so it gives the same
answers either way.
"""

from __future__ import annotations

import hashlib
import os
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, TypeVar

Memory = list[int]  # when compiled, a pointer to 64-bit integers
Kernel = TypeVar("Kernel", bound=Callable[..., Any])

KERNELS: list[Callable[..., Any]] = []

# Numba notices a change to one file only, so its cache is named after them all. They are read
# now, as the kernels are imported, since an upgrade may replace them under a running Python.
_SOURCES = sorted(Path(__file__).parent.glob("*.py"))
FINGERPRINT = hashlib.sha256(b"".join(map(Path.read_bytes, _SOURCES))).hexdigest()

_loaded = threading.Event()
_compiling = threading.Event()
_loading = threading.Lock()


def kernel(function: Kernel) -> Kernel:
    """Mark a function as one that compiled code may call. It stays plain Python."""
    KERNELS.append(function)
    return function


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


def warm_up() -> None:
    """Wait until the search is ready. Other threads run freely meanwhile."""
    with _loading:
        if ready():
            return
        from . import compiler

        if compiler.needs_compiling():
            _compiling.set()
            _compile_elsewhere()
        compiler.load()
        _loaded.set()


def _compile_elsewhere() -> None:
    """Fill Numba's cache from another process, since compiling holds Python's lock."""
    folder = str(Path(__file__).parents[2])
    code = f"import sys; sys.path[:] = sys.argv[1:]; import {__package__}.compiler as c; c.load()"
    # If that fails, `load` compiles in this process, and reports any error.
    with suppress(OSError):
        subprocess.run(
            [sys.executable, "-c", code, folder, *map(str, sys.path)],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            check=False,
        )
