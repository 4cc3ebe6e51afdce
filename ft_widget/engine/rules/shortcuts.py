"""Shortcuts for the hand. Each gives the moves that it stands for."""

from collections.abc import Iterator
from functools import cache

from ...texts import say
from ..errors import IllegalMove
from .cards import KING
from .moves import HOME, Move, between
from .table import Table


def longest_run(table: Table, target: str | None = None) -> int:
    """How many cards `move_run` can take to `target`, or else onto another card."""
    return KING if table.rules.runs else 1 << len(set(table.spaces) - {target})


def move_run(table: Table, source: str, target: str, count: int) -> list[Move]:
    """Moves that take the top `count` cards of `source` to `target`, through spaces if need be."""
    table.check_run(source, target, count, together=False)
    table.check(table.pile(source)[-count], source, target)
    if table.rules.runs:
        return [between(source, target, count)]
    spaces = [name for name in table.spaces if name != target]
    needed = (count - 1).bit_length()
    if needed > len(spaces):
        why = "rules.run_needs" if needed > 1 else "rules.run_needs_one"
        raise IllegalMove(say(why, count=count, needed=needed, free=len(spaces)))
    return list(_shuttle(count, source, target, spaces))


def _shuttle(count: int, source: str, target: str, spaces: list[str]) -> Iterator[Move]:
    """Park part of the run in a space, move the rest, and fetch the parked part."""
    if count == 1:
        yield between(source, target)
        return
    parked, (space, *others) = _best_split(count, len(spaces))[1], spaces
    yield from _shuttle(parked, source, space, others)
    yield from _shuttle(count - parked, source, target, others)
    yield from _shuttle(parked, space, target, others)


@cache
def _best_split(count: int, spaces: int) -> tuple[int, int]:
    """The fewest moves that shuttle a run, and how many cards to park first."""
    if count == 1:
        return 1, 0
    most = 2 ** (spaces - 1)
    return min(
        (2 * _best_split(part, spaces - 1)[0] + _best_split(count - part, spaces - 1)[0], part)
        for part in range(max(1, count - most), min(count - 1, most) + 1)
    )


def send_safe_cards_home(table: Table) -> list[Move]:
    """Every safe card's move home, including those that the first ones uncover."""
    line = []
    while move := next(_safe_moves(table), None):
        line.append(move)
        table = table.after(move)
    return line


def _safe_moves(table: Table) -> Iterator[Move]:
    piles = table.sources.items()
    return (between(name, HOME) for name, pile in piles if pile and table.is_safe(pile[-1]))
