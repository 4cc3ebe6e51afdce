"""Everything that needs Numba: it compiles `entry.run`, and so every kernel."""

# Numba's annotations do not cover its extension API.
# mypy: disable-error-code="arg-type, call-arg, call-overload, no-untyped-call"

import hashlib
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba
from numba import extending, types

from ..kernels import entry
from ..kernels.card_sets import size
from ..kernels.registry import FINGERPRINT, KERNELS

_SIGNATURE = (types.int64[::1], types.int64, types.int64, types.int64, types.int64)
# Kernels allocate nothing, so they need no reference counts, and never divide by zero.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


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
    return entry.run(_pointer(memory), job, a, b, c)


def _dispatcher() -> Any:
    extending.overload(size, jit_options=_OPTIONS)(lambda cards: lambda cards: _count_bits(cards))
    for function in KERNELS:
        extending.register_jitable(**_OPTIONS)(function)
    # With all that makes Numba distrust its cache in the name, a file of that name is usable.
    build = f"{FINGERPRINT} {sys.version} {numba.__version__} {Path(__file__).stat().st_mtime}"
    _run.__qualname__ = f"run_{hashlib.sha256(build.encode()).hexdigest()[:12]}"
    dispatcher = numba.njit(nogil=True, **_OPTIONS)(_run)
    with suppress(RuntimeError):  # no folder can be written, so each process compiles anew
        dispatcher.enable_caching()
    return dispatcher


run = _dispatcher()


def needs_compiling() -> bool:
    """Is there a cache, and does it lack the search?"""
    folder = run.stats.cache_path
    return folder is not None and not any(Path(folder).glob(f"*{_run.__qualname__}*.nbc"))


def load() -> None:
    """Load the search from the cache, or compile it."""
    run.compile(_SIGNATURE)
