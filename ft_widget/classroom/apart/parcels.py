"""A strategy on its way to another process."""

import functools
import io
import pickle
from collections.abc import Callable
from typing import Any

import cloudpickle

_CACHED = type(functools.cache(int))


class _Packer(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, thing: Any) -> Any:
        # A cached function is pickled by its name, which a notebook's does not have elsewhere.
        if type(thing) is _CACHED and (
            thing.__module__ == "__main__" or "<locals>" in thing.__qualname__
        ):
            return _cached, (thing.__wrapped__, thing.cache_parameters())
        return super().reducer_override(thing)


class Parcel:
    """Whoever pickles it, it arrives as the thing inside, packed our way."""

    def __init__(self, thing: object) -> None:
        self._thing = thing

    def __reduce__(self) -> tuple[Any, ...]:
        return unpack, (pack(self._thing),)


def pack(thing: object) -> bytes:
    _Packer(parcel := io.BytesIO()).dump(thing)
    return parcel.getvalue()


def unpack(parcel: bytes) -> Any:
    return pickle.loads(parcel)


def _cached(function: Callable[..., Any], parameters: dict[str, Any]) -> object:
    return functools.lru_cache(**parameters)(function)
