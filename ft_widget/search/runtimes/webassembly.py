"""The search in Pyodide. tools/webassembly.py compiles the kernels to a library for it.

The library works in Python's own memory and calls nothing, so it suits any release of Pyodide.
"""

import ctypes
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any

from ..kernels.registry import FINGERPRINT

MODULE = Path(__file__).with_name("search.wasm")
ENTRY = f"run_{FINGERPRINT[:16]}"  # so that no memory is handed to code that maps it otherwise


def load(compiling: Callable[[], None]) -> None:
    _entry()


def allocate(cells: int) -> tuple[memoryview, Callable[..., int]]:
    memory = (ctypes.c_int64 * cells)()
    return memoryview(memory).cast("B").cast("q"), partial(_entry(), memory)


def is_fresh() -> bool:
    return ENTRY.encode() in MODULE.read_bytes()


@cache
def _entry() -> Any:
    if not is_fresh():
        raise ImportError(f"{MODULE.name} is stale: run 'make webassembly'")
    run = ctypes.CDLL(str(MODULE))[ENTRY]
    run.argtypes, run.restype = [ctypes.c_void_p, *[ctypes.c_int64] * 4], ctypes.c_int64
    return run
