"""The search in Pyodide. tools/webassembly.py compiles the kernels to a library for it.

The library works in Python's own memory and calls nothing, so it suits any release of Pyodide.
"""

import ctypes
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any

from ..kernels.registry import FINGERPRINT
from .slices import pause

MODULE = Path(__file__).with_name("search.wasm")
ENTRY = f"run_{FINGERPRINT[:16]}"  # so that no memory is handed to code that maps it otherwise
_PIECE = 4 << 20  # bytes


def load(compiling: Callable[[], None]) -> None:
    _entry()


def allocate(cells: int) -> tuple[memoryview, Callable[..., int]]:
    """Zeroed piece by piece, since a proof's memory would hold a board up for a quarter second."""
    unzeroed = ctypes.PYFUNCTYPE(ctypes.py_object, ctypes.c_void_p, ctypes.c_ssize_t)(
        ("PyByteArray_FromStringAndSize", ctypes.pythonapi)
    )
    size = 8 * cells
    memory = (ctypes.c_int64 * cells).from_buffer(unzeroed(None, size))
    for start in range(0, size, _PIECE):
        pause.get()()
        ctypes.memset(ctypes.addressof(memory) + start, 0, min(_PIECE, size - start))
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
