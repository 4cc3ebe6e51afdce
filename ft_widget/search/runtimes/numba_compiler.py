"""Everything that needs Numba: it compiles `entry.run`, and so every kernel."""

# Numba's annotations do not cover its extension API.
# mypy: disable-error-code="arg-type, call-arg, call-overload, no-untyped-call"

import hashlib
import os
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba import extending, types

from ..kernels import entry
from ..kernels.card_sets import size
from ..kernels.memory import HEAD_SIZE
from ..kernels.registry import FINGERPRINT, KERNELS
from .numba_cache import Cache

_SIGNATURE = (types.int64[::1], types.int64, types.int64, types.int64, types.int64)
# Kernels allocate nothing, so they need no reference counts, and never divide by zero.
OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy"}
_OPTIONS = OPTIONS | {"no_cfunc_wrapper": True}
_CHECKS_BOUNDS = bool(numba.config.BOUNDSCHECK)  # type: ignore[attr-defined]


@extending.intrinsic
def _pointer(_: Any, array: Any) -> Any:
    """An array's bare address, which is far cheaper to pass and to index than the array."""

    def generate(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        return context.make_array(array)(context, builder, arguments[0]).data

    return types.CPointer(array.dtype)(array), generate


@extending.intrinsic
def _count_bits(_: Any, bits: Any) -> Any:
    def generate(_: Any, builder: Any, __: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return types.int64(types.int64), generate


def _run(memory: Any, job: int, a: int, b: int, c: int) -> int:
    if _CHECKS_BOUNDS:  # a pointer has none
        return entry.run(memory, job, a, b, c)
    return entry.run(_pointer(memory), job, a, b, c)


def _dispatcher() -> Any:
    extending.overload(size, jit_options=_OPTIONS)(lambda cards: lambda cards: _count_bits(cards))
    for function in KERNELS:
        extending.register_jitable(**_OPTIONS)(function)
    dispatcher: Any = numba.njit(nogil=True, **_OPTIONS)(_run)
    # With all that makes Numba distrust its cache in the name, a file of that name is usable.
    processor, changed = (
        dispatcher.targetctx.codegen().magic_tuple(),
        Path(__file__).stat().st_mtime,
    )
    build = (
        f"{FINGERPRINT} {sys.version} {numba.__version__} {processor} {changed} {_CHECKS_BOUNDS}"
    )
    _run.__qualname__ = f"run_{hashlib.sha256(build.encode()).hexdigest()[:12]}"
    with suppress(RuntimeError):  # no folder can be written, so each process compiles anew
        dispatcher.enable_caching()
    return dispatcher


run = _dispatcher()
cache = Cache(run.stats.cache_path, _run.__qualname__)


def load(compiling: Callable[[], None]) -> None:
    if not cache.is_sound():
        compiling()
        cache.discard()
        if cache.folder:
            _compile_elsewhere()
    compile_here()
    allocate(HEAD_SIZE)[1](entry.EVALUATE, 0, 0, 0)  # Numba imports more at the first call


def allocate(cells: int) -> tuple[memoryview, Callable[..., int]]:
    memory = np.zeros(cells, np.int64)
    return memory.data.cast("B").cast("q"), partial(run, memory)


def compile_here() -> None:
    """Or load the search, if the cache has it."""
    with suppress(OSError):  # a full disk costs only the cache
        run.compile(_SIGNATURE)
        if run.stats.cache_misses:
            cache.seal()


def _compile_elsewhere() -> None:
    """Fill the cache from another process, since compiling holds Python's lock."""
    folder = str(Path(__file__).parents[3])
    code = f"import sys; sys.path[:] = sys.argv[1:]; import {__name__} as it; it.compile_here()"
    # If that fails, `load` compiles in this process, and reports any error.
    with suppress(OSError):
        subprocess.run(
            [sys.executable, "-c", code, folder, *map(str, sys.path)],
            env=os.environ | {"NUMBA_LOOP_VECTORIZE": "0"},  # costs a tenth, in loops so short
            stdin=subprocess.DEVNULL,
            capture_output=True,
            check=False,
            start_new_session=True,  # out of reach of an interrupt
        )
