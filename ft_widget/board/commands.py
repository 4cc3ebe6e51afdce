"""Commands from the page: how a handler is declared, and how a late or repeated one is caught.

A handler is a method with `@command`, on one of the parts that `BoardState` lists. Its parameters
are the command's fields. They are checked here, and tools/page_types.py gives the page their types.
"""

import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from enum import Enum, auto
from typing import (
    Annotated,
    Any,
    Literal,
    NamedTuple,
    TypeVar,
    get_args,
    get_origin,
    get_type_hints,
)

from ..engine import GameError
from ..texts import say

F = TypeVar("F", bound=Callable[..., None])

_MOST_PAGES = 8  # every reload is a new page; only the latest can still be waiting for an answer


class Needs(Enum):
    """What must be unchanged since the frame on which the page made a command."""

    NOTHING = auto()
    SAME_GAME = auto()  # the table shows the same game
    SAME_LINE = auto()  # no card has moved, except by this page's own earlier commands
    SAME_POSITION = auto()  # no card has moved at all


class Handler(NamedTuple):
    method: Callable[..., None]
    fields: dict[str, Any]  # each with its type
    needs: Needs
    quiet: bool


HANDLERS: dict[str, Handler] = {}


def command(name: str, needs: Needs, *, quiet: bool = False) -> Callable[[F], F]:
    """Make a method the handler of `{do: name}`. With `quiet`, a stale one is simply dropped."""

    def register(method: F) -> F:
        fields = get_type_hints(method, include_extras=True)
        del fields["return"]
        assert name not in HANDLERS, f"The command {name!r} has two handlers"
        HANDLERS[name] = Handler(method, fields, needs, quiet)
        return method

    return register


class StaleCommand(GameError):
    """The refusal of a command that no longer makes sense."""


def stale() -> GameError:
    return StaleCommand(say("play.stale"))


def malformed() -> GameError:
    return GameError(say("play.malformed"))


class _Sender(threading.local):
    page: str | None = None  # whose command this thread is carrying out


class Revisions:
    """Counts the changes of position, and knows who made them: a page, or else code."""

    def __init__(self) -> None:
        self.current = 0
        self.author: str | None = None  # the page that made the last change, or None for code
        self.answered: dict[str, int] = {}  # the number of each page's last command
        self.interruptions = 0  # how often code has used the board. Each time, a replay stops.
        self._sender = _Sender()
        self._replay_at: int | None = None
        self._author_since = self._game_since = 0

    @property
    def is_from_page(self) -> bool:
        """Is this thread carrying out a page's command, or running the observers of one?"""
        return self._sender.page is not None

    @contextmanager
    def sent_by(self, page: str | None) -> Iterator[None]:
        """Count the changes in this block as that page's own, or with None, as made by code."""
        before = self._sender.page
        try:
            self._sender.page = page
            yield
        finally:
            self._sender.page = before

    def advance(self, *, new_game: bool = False) -> None:
        """Count a change of position."""
        if self._sender.page != self.author:
            self._author_since = self.current
        self.current += 1
        self.author = self._sender.page
        if new_game:
            self._game_since = self.current

    def ask_for_replay(self) -> None:
        """Have the page play the line from the cursor on. From then on the replay is the page's."""
        self.advance()
        self._replay_at = self.current

    def interrupt(self) -> None:
        self.interruptions += 1
        self._replay_at = None

    @property
    def wants_replay(self) -> bool:
        return self._replay_at == self.current

    def accept(self, page: str, number: int) -> bool:
        """Note a command as answered. Returns False if it has been answered before."""
        if number <= self.answered.get(page, 0):
            return False
        others = [item for item in self.answered.items() if item[0] != page]
        self.answered = dict([*others, (page, number)][-_MOST_PAGES:])
        return True

    def holds(self, needs: Needs, revision: int) -> bool:
        """Does a command that was made at this revision still have what it needs?"""
        if needs is Needs.NOTHING or revision == self.current:
            return True
        if needs is Needs.SAME_POSITION or not self._game_since <= revision < self.current:
            return False
        is_own = self._sender.page == self.author and self._author_since <= revision
        return needs is Needs.SAME_GAME or is_own


def carry_out(
    message: Mapping[Any, object], parts: Iterable[object], revisions: Revisions, revision: int
) -> None:
    """Check a command, and call its handler on the part that has it."""
    name = message.get("do")
    if not (isinstance(name, str) and (handler := HANDLERS.get(name))):
        raise malformed()
    if not all(_fits(message.get(field), kind) for field, kind in handler.fields.items()):
        raise malformed()
    if revisions.holds(handler.needs, revision):
        method = handler.method
        (part,) = (it for it in parts if getattr(type(it), method.__name__, None) is method)
        method(part, **{field: message[field] for field in handler.fields})
    elif not handler.quiet:
        raise stale()


def _fits(value: object, kind: Any) -> bool:
    """Is a value from JSON of this type? `Annotated[str, names]` is one of those names."""
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Literal or origin is Annotated:
        return value in (parts if origin is Literal else parts[1])
    if origin is list:
        return isinstance(value, list) and all(_fits(item, parts[0]) for item in value)
    if origin is tuple:
        return (
            isinstance(value, list) and len(value) == len(parts) and all(map(_fits, value, parts))
        )
    return type(value) is kind
