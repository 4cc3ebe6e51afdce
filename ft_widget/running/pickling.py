"""Pickling a strategy for another process, even if a notebook defines it with cached helpers."""

import functools
import io
from collections.abc import Callable
from typing import Any

import cloudpickle

_CACHED_FUNCTION = type(functools.cache(int))


def dumps(value: object) -> bytes:
    """The standard library's `pickle.loads` reads the result."""
    file = io.BytesIO()
    _StrategyPickler(file).dump(value)
    return file.getvalue()


class _StrategyPickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, value: Any) -> Any:
        # cloudpickle sends a cached function by name, but no other process can import these.
        if type(value) is _CACHED_FUNCTION and (
            value.__module__ == "__main__" or "<locals>" in value.__qualname__
        ):
            return _add_cache, (value.__wrapped__, value.cache_parameters())
        return super().reducer_override(value)


def _add_cache(function: Callable[..., Any], parameters: dict[str, Any]) -> object:
    return functools.lru_cache(**parameters)(function)
