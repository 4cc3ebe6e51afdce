"""What a strategy may answer, and how the engine checks it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ..engine import (
    COLUMNS,
    GameError,
    IllegalMove,
    InvalidNotation,
    Line,
    Mark,
    Move,
    Moves,
    Table,
    View,
    find_move,
    quote,
    split_moves,
)
from ..texts import say

_NO_CARDS = Table(((),) * len(COLUMNS), (), (0,) * 8, 0)


@dataclass(frozen=True, init=False)
class Hint:
    """A move, the whole plan from that move on, and why: `Hint("3-f", reason="It is safe.")`."""

    move: Move
    line: tuple[Move, ...]
    reason: str

    def __init__(self, move: str, line: Moves = (), reason: str = "") -> None:
        first = _spelt(move)
        if len(first) != 1:
            raise InvalidNotation(say("hints.one_move", value=quote(move)))
        if not isinstance(reason, str):
            raise TypeError(f"A hint's reason must be text, not {quote(reason)}")
        try:
            plan = _spelt(line)
        except InvalidNotation as error:
            raise InvalidNotation(say("hints.no_line", value=quote(line))) from error
        vars(self).update(move=first[0], line=plan or first, reason=reason)

    def arrows(self, table: Table) -> list[Mark]:
        """The first stage of its plan, as a picture of this table shows it."""
        from ..coach import arrows_of

        return arrows_of(table, self.line)

    def __getstate__(self) -> dict[str, object]:
        return {name: getattr(self, name) for name in (*vars(self), "reason") if name[0] != "_"}

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), "reason"})

    if not TYPE_CHECKING:  # so that type checkers still catch a misspelt name

        def __getattr__(self, name):
            if name != "reason":
                raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")
            return vars(self).setdefault("reason", self._explain())


def lazy_hint(line: Line, explain: Callable[[], str]) -> Hint:
    """A hint of checked moves, whose reason is worked out when it is first read."""
    hint = Hint.__new__(Hint)
    vars(hint).update(move=line[0], line=line, _explain=explain)
    return hint


def given_reason(hint: Hint) -> str:
    """Its reason, if that takes no work."""
    return str(vars(hint).get("reason", ""))


Player = Callable[[View], Hint | str | None]
Strategy = str | Player


def ask(player: Player, view: View) -> Hint | None:
    """A strategy's answer as a Hint whose moves the engine has checked."""
    answer = player(view)
    if answer is None:
        return None
    if not isinstance(answer, Hint | str):
        raise GameError(say("hints.bad_answer", value=quote(answer)))
    advice = answer if isinstance(answer, Hint) else Hint(answer)
    table = view
    first, line = table.read_move(advice.move), table.read_turn(advice.line)
    if line[0] is not first:
        raise GameError(say("hints.bad_line", move=first, first=line[0]))
    checked = lazy_hint(line, lambda: advice.reason)
    if given_reason(advice):
        vars(checked)["reason"] = advice.reason
    return checked


def _spelt(moves: Moves) -> tuple[str, ...]:
    """Moves, but for those that name cards: they stay text until there is a table to read on."""
    words = tuple(find_move(word) or word for word in split_moves(moves))
    for word in words:
        with suppress(IllegalMove):  # only the spelling can be checked
            _NO_CARDS.read_move(word)
    return words
