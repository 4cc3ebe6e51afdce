"""A game's tags: names and text that travel with its record."""

import re
from collections.abc import Callable, Iterator, MutableMapping
from contextlib import AbstractContextManager

from . import limits
from .errors import GameError, quote

TAG_NAME = r"[^\W\d][\w.-]*+"
RESERVED_TAGS = ("format", "deal", "position", "step")  # written from the game itself
_STANDARD_SPELLING = {name.casefold(): name for name in ("Title", "Ending", "Goal", "Prompt")}


class Tags(MutableMapping[str, str]):
    """A dict that takes only what a record can hold. A name is the same in any letter case."""

    def __init__(self, lock: AbstractContextManager[object], changed: Callable[[], None]) -> None:
        self._tags: dict[str, tuple[str, str]] = {}  # the name as first spelt, and the value
        self._size = 0
        self._lock, self._changed = lock, changed

    def __setitem__(self, name: str, value: str) -> None:
        if not isinstance(name, str) or not re.fullmatch(TAG_NAME, name):
            raise GameError(
                f"A tag's name is one word that starts with a letter or _: {quote(name)}"
            )
        if (key := name.casefold()) in RESERVED_TAGS:
            raise GameError(f"The tag {name} is written from the game itself, and cannot be set")
        if not isinstance(value, str):
            raise GameError(f"The tag {name} must be text, not {quote(value)}")
        with self._lock:
            old_spelling, old_value = old = self._tags.get(key, ("", ""))
            spelling = old_spelling or _STANDARD_SPELLING.get(key, str(name))
            size = self._size + len(spelling + value) - len(old_spelling + old_value)
            new = spelling, str(value)
            limits.TAGS.check(size)
            self._tags[key], self._size = new, size
        if new != old:
            self._changed()

    def __delitem__(self, name: str) -> None:
        with self._lock:
            self._size -= sum(map(len, self._tags.pop(self._key(name))))
        self._changed()

    def __getitem__(self, name: str) -> str:
        return self._tags[self._key(name)][1]

    def _key(self, name: str) -> str:
        if not isinstance(name, str) or name.casefold() not in self._tags:
            raise KeyError(name)
        return name.casefold()

    def __iter__(self) -> Iterator[str]:
        return iter([name for name, _ in self._tags.values()])

    def __len__(self) -> int:
        return len(self._tags)

    def __reduce__(self) -> tuple[object, ...]:
        return dict, (dict(self),)  # a copy belongs to no game

    def __repr__(self) -> str:
        return repr(dict(self))
