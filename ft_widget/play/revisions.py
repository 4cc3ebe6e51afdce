"""Who changed the game when, so that a late or repeated intent does no harm."""

from collections.abc import Iterator
from contextlib import contextmanager

_PAGES = 8  # every reload is a new page; only the latest can still be waiting for an answer


class Revisions:
    def __init__(self) -> None:
        self.current = 0
        self.author: str | None = None  # the page that made the last change, or None for code
        self.answered: dict[str, int] = {}  # the number of each page's last intent
        self.replaying = False  # as far as Python knows
        self._speaker: str | None = None
        self._replay_at: int | None = None
        self._author_since = self._game_since = 0

    def advance(self, *, new_game: bool = False) -> None:
        """Count a change of position."""
        if self._speaker != self.author:
            self._author_since = self.current
        self.current += 1
        self.author = None if new_game else self._speaker
        if new_game:
            self._game_since = self.current

    def ask_for_replay(self) -> None:
        """Have the page play the line from the cursor on."""
        self.advance()
        self._replay_at, self.replaying = self.current, True

    def stop_replay(self) -> None:
        """A page stops at any revision that is not its own."""
        if self.replaying:
            self.replaying = False
            self.advance()

    @property
    def wants_replay(self) -> bool:
        return self._replay_at == self.current

    @property
    def is_answering(self) -> bool:
        return self._speaker is not None

    def is_repeat(self, page: str, number: int) -> bool:
        return number <= self.answered.get(page, 0)

    @contextmanager
    def answering(self, page: str, number: int) -> Iterator[None]:
        """Changes in this block are the page's own."""
        others = [item for item in self.answered.items() if item[0] != page]
        self.answered = dict([*others, (page, number)][-_PAGES:])
        self._speaker = page
        try:
            yield
        finally:
            self._speaker = None

    def is_fresh(self, revision: int) -> bool:
        """Has nothing happened since `revision` but what the speaking page asked for itself?"""
        own = self._speaker == self.author and self._author_since <= revision <= self.current
        return own or revision == self.current

    def is_same_game(self, revision: int) -> bool:
        return self._game_since <= revision <= self.current
