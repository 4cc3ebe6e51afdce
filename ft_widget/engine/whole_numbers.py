"""Arguments that must be numbers. NumPy's count, and True does not."""

import math
import operator
from contextlib import suppress
from numbers import Real
from typing import Any

from .errors import GameError, quote


def whole_number(value: Any, least: int, most: float = math.inf) -> int | None:
    """The value as a plain int, or None unless it is a whole number in the range."""
    with suppress(TypeError):
        if type(value).__name__ not in ("bool", "bool_") and least <= operator.index(value) <= most:
            return operator.index(value)
    return None


def check_count(value: object, name: str, least: int = 1) -> int:
    if (count := whole_number(value, least)) is None:
        raise GameError(f"{name} must be a whole number from {least} up, not {quote(value)}")
    return count


def check_positive(value: object, name: str) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or not float(value) > 0:
        raise GameError(f"{name} must be a number above 0, not {quote(value)}")
    return float(value)


def check_seed(seed: int) -> int:
    try:
        return operator.index(seed)
    except TypeError:
        raise TypeError(f"A seed is a whole number, not {quote(seed)}") from None
