"""What a runtime compiles.

A kernel is a plain function of whole numbers and of `m`, the flat memory that `memory` maps.
It allocates nothing and never overflows 64 bits but in a masked product, so it gives the same
answers compiled or not.
"""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

Memory = list[int]  # when compiled, a pointer to 64-bit integers
Kernel = TypeVar("Kernel", bound=Callable[..., Any])

KERNELS: list[Callable[..., Any]] = []

# Compiled code is named after its sources. They are read now, as the kernels are imported,
# since an upgrade may replace them under a running Python.
_SOURCES = sorted(Path(__file__).parent.rglob("[!.]*.py"))
_TEXT = "".join(source.read_text("utf-8") for source in _SOURCES)  # whatever ends git gave a line
FINGERPRINT = hashlib.sha256(_TEXT.encode()).hexdigest()


def kernel(function: Kernel) -> Kernel:
    """Mark a function as one that compiled code may call. It stays plain Python."""
    KERNELS.append(function)
    return function
