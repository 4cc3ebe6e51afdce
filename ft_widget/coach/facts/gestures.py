"""A line as a hand would play it: a card, a run or a string of cards home at a time."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from itertools import accumulate, groupby, takewhile
from typing import NamedTuple

from ...engine import (
    DRAW,
    HOME,
    WASTE,
    GameError,
    Line,
    Move,
    Pile,
    Table,
    between,
    breaks,
    longest_run,
)


class Gesture(NamedTuple):
    """One arrow. A run may go through spaces. Its highest card is the first of `cards`."""

    before: Table
    after: Table
    line: Line
    cards: Pile
    source: str  # of the first card
    target: str


def tables_along(table: Table, line: Sequence[Move]) -> list[Table]:
    """The table before a line, and after each of its moves up to the first draw."""
    moves = takewhile(lambda move: move is not DRAW, line)
    return list(accumulate(moves, Table.after, initial=table))


def end_of(table: Table, line: Sequence[Move]) -> Table:
    return tables_along(table, line)[-1]


def irreversible_key(table: Table) -> Hashable:
    """What a turn cannot take back. Two plans that agree in this are no real choice."""
    return table.waste, table.heights, *(len(breaks(column)) for column in table.tableau)


def gestures(table: Table, line: Sequence[Move]) -> list[Gesture]:
    """Those of a line, up to its first draw."""
    found: list[Gesture] = []
    for goes_home, group in groupby(_singly(table, tuple(line)), lambda it: it.target == HOME):
        each = list(group)
        moves, cards = tuple(it.line[0] for it in each), tuple(it.cards[0] for it in each)
        string = each[0]._replace(after=each[-1].after, line=moves, cards=cards)
        found += [string] if goes_home else each
    return found


def rest_of(table: Table, line: Line, played: Line) -> Line | None:
    """What is left of a plan after some moves, or None if they have left it.

    They may have used another space than the plan's, or played its moves in another order.
    """
    if DRAW in played:
        return None
    if line[: len(played)] == played:  # first, since a plan may pass one shape twice
        return line[len(played) :]
    along, here = tables_along(table, line), end_of(table, played)
    for done, there in enumerate(along):
        if there.shape == here.shape:
            return _renamed(line[done:], there, here)
    with suppress(ValueError, GameError):
        rest = list(line)
        for move in played:
            rest.remove(move)
        if end_of(here, rest) == along[-1]:
            return tuple(rest)
    return None


def put_off(table: Table, plan: Line, turn: Line) -> Line:
    """A turn that drew too soon, with the plan's moves that the draw leaves to be made.

    A draw covers the waste and nothing else, so all before the plan's next waste card can wait.
    """
    if turn[-1] is not DRAW or not (rest := rest_of(table, plan, turn[:-1])):
        return turn
    waiting = takewhile(lambda move: move is not DRAW and move.source != WASTE, rest)
    return (*turn[:-1], *waiting, DRAW)


def _renamed(line: Line, old: Table, new: Table) -> Line:
    """The same moves on a table with its columns in another order."""
    moved = [name for name in old.column_names if old.pile(name) != new.pile(name)]
    names = dict(zip(sorted(moved, key=old.pile), sorted(moved, key=new.pile), strict=True))
    return tuple(
        between(names.get(it.source, it.source), names.get(it.target, it.target), it.count)
        for it in line
    )


def _singly(table: Table, line: Line) -> Iterator[Gesture]:
    tables, at = tables_along(table, line), 0
    while at < len(tables) - 1:
        here, move = tables[at], line[at]
        cards = here.pile(move.source)[-move.count :]
        gesture = Gesture(here, tables[at + 1], (move,), cards, move.source, move.target)
        for end in range(at + 1, len(tables)):
            if line[end - 1].source == WASTE or line[end - 1].target == HOME:
                break
            gesture = _run_moved(here, tables[end], line[at:end]) or gesture
        yield gesture
        at += len(gesture.line)


def _run_moved(before: Table, after: Table, line: Line) -> Gesture | None:
    """The gesture, if all that differs is that a run has moved, and the board would move it."""
    source = line[0].source
    cards = before.pile(source)[len(after.pile(source)) :]
    others = [
        it for it in before.column_names if it != source and before.pile(it) != after.pile(it)
    ]
    if len(cards) > 1 and len(others) == 1:
        (target,) = others
        room = longest_run(before, target)
        if after.pile(target) == before.pile(target) + cards and len(cards) <= room:
            return Gesture(before, after, line, cards, source, target)
    return None
