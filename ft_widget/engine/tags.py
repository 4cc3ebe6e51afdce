"""A game's tags: names and text that travel with its record."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, MutableMapping

from . import limits
from .errors import GameError, quote

RESERVED = ("Format", "Deal", "Position", "Step")  # written from the game itself
_NAME = re.compile(r"[^\W\d][\w.-]*")


class Tags(MutableMapping[str, str]):
    """A dict that takes only what a record can hold."""

    def __init__(self, changed: Callable[[], None]) -> None:
        self._tags: dict[str, str] = {}
        self._size = 0
        self._changed = changed

    def __setitem__(self, name: str, value: str) -> None:
        if not isinstance(name, str) or not _NAME.fullmatch(name):
            raise GameError(f"A tag's name is one word that starts with a letter: {quote(name)}")
        if name.capitalize() in RESERVED:
            raise GameError(f"The tag {name} is written from the game itself, and cannot be set")
        if not isinstance(value, str):
            raise GameError(f"The tag {name} must be text, not {quote(value)}")
        size = self._size - self._size_of(name) + len(name) + len(value)
        limits.check(size, limits.TAGS, "characters of tags")
        self._tags[name], self._size = str(value), size
        self._changed()

    def __delitem__(self, name: str) -> None:
        self._size -= self._size_of(name)
        del self._tags[name]
        self._changed()

    def _size_of(self, name: str) -> int:
        return len(name) + len(self._tags[name]) if name in self._tags else 0

    def __getitem__(self, name: str) -> str:
        return self._tags[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._tags)

    def __len__(self) -> int:
        return len(self._tags)

    def __repr__(self) -> str:
        return repr(self._tags)
