"""A plan's moves as a player makes them: one drag, or one arrow, at a time."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from ..engine import HOME, WASTE, Line, Mark, Pile, Spot, Table, home_spot, longest_run, top_spot


class Gesture(NamedTuple):
    """What one arrow shows: the move of a card or a run, or several cards going home."""

    tables: list[Table]  # before its first move, and after each move
    line: Line  # a run may take several moves, through spaces
    cards: Pile  # a run's highest card comes first
    target: str

    @property
    def before(self) -> Table:
        return self.tables[0]

    @property
    def after(self) -> Table:
        return self.tables[-1]

    @property
    def source(self) -> str:
        """The pile that its first move takes from."""
        return self.line[0].source

    @property
    def arrow(self) -> Mark:
        table, goes_home = self.before, self.target == HOME
        depth = len(table.pile(self.source)) - (1 if goes_home else len(self.cards))
        head = home_spot(self.cards[0], table) if goes_home else top_spot(self.target, table)
        return Spot(self.source, depth), head


def moves_of(gestures: Sequence[Gesture]) -> Line:
    return tuple(move for gesture in gestures for move in gesture.line)


def join_cards_going_home(steps: list[Gesture]) -> list[Gesture]:
    found: list[Gesture] = []
    for goes_home, group in groupby(steps, lambda it: it.target == HOME):
        each = list(group)
        if goes_home:  # cards that go home one after another share an arrow
            along = [each[0].before, *(it.after for it in each)]
            each = [Gesture(along, moves_of(each), tuple(it.cards[0] for it in each), HOME)]
        found += each
    return found


def cards_and_runs(tables: list[Table], line: Line) -> Iterator[Gesture]:
    """A gesture for each move, except that moves which only carry a run make one gesture."""
    start = 0
    while start < len(tables) - 1:
        move = line[start]
        cards = tables[start].pile(move.source)[-move.count :]
        gesture = Gesture(tables[start : start + 2], (move,), cards, move.target)
        for end in range(start + 1, len(tables)):
            if line[end - 1].source == WASTE or line[end - 1].target == HOME:
                break
            gesture = _as_run(tables[start : end + 1], line[start:end]) or gesture
        yield gesture
        start += len(gesture.line)


def _as_run(tables: list[Table], line: Line) -> Gesture | None:
    """The moves as one gesture, if they only move a run that the board could move in one drag."""
    before, after, source = tables[0], tables[-1], line[0].source
    cards = before.pile(source)[len(after.pile(source)) :]
    changed = [
        it for it in before.column_names if it != source and before.pile(it) != after.pile(it)
    ]
    if len(cards) > 1 and len(changed) == 1:
        (target,) = changed
        room = longest_run(before, target)
        if after.pile(target) == before.pile(target) + cards and len(cards) <= room:
            return Gesture(tables, line, cards, target)
    return None
