"""Cutting needless moves from a line, so that it is pleasant to watch.

A line is read as what each move is for: this very card goes on that one, to a space, or home.
Such errands still make sense when one is left out, and those that have become void drop out too.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..engine import COLUMNS, DRAW, HOME, STOCK, WASTE, Card, Move, Position, between, run_length

_Piles = dict[str, list[int]]  # by name; cards are numbered, since twins must be told apart


class _Errand(NamedTuple):
    card: int  # of a run, the highest
    move: Move
    onto: int | None = None  # the card that it is built on


class _Layout(NamedTuple):
    """What no move changes."""

    faces: list[Card]
    sources: tuple[str, ...]  # the columns and the waste
    runs: bool

    def shown(self, piles: _Piles) -> list[list[Card]]:
        return [[self.faces[card] for card in piles[name]] for name in self.sources]

    def find(self, piles: _Piles, card: int, likely: str) -> tuple[str | None, int]:
        """If a card can move: its pile, and how many cards would go."""
        for name in (likely, *self.sources):
            if card in (pile := piles[name]):
                if (count := len(pile) - pile.index(card)) == 1:
                    return name, count
                if self.runs and name != WASTE:
                    length = run_length(tuple(self.faces[each] for each in pile))
                    return (name, count) if count <= length else (None, 0)
                break
        return None, 0


def shorten(position: Position, line: Sequence[Move]) -> list[Move]:
    """A line to the same position, from which no card's move or stop on the way can be cut."""
    if {move.target for move in line[:-1]}.isdisjoint(move.source for move in line[1:]):
        return list(line)  # no card moves twice
    start: _Piles = {}
    layout = _Layout([], tuple(position.sources), position.rules.runs)
    for name in (*layout.sources, STOCK):
        pile = position.pile(name)
        start[name] = list(range(len(layout.faces), len(layout.faces) + len(pile)))
        layout.faces.extend(pile)
    start[HOME] = []
    end, errands = _copy(start), []
    for move in line:
        onto = end[move.target][-1] if move.target in COLUMNS and end[move.target] else None
        errands.append(_Errand(_play(end, move), move, onto))

    goal, length = layout.shown(end), None
    while length != (length := len(errands)):
        piles, index = _copy(start), 0
        while index < len(errands):
            for variant in _variants(errands[index:]):
                shorter = _run(layout, trial := _copy(piles), variant)
                if shorter is not None and layout.shown(trial) == goal:
                    errands[index:] = shorter
                    break
            else:
                _play(piles, errands[index].move)
                index += 1
    return [errand.move for errand in errands]


def _variants(errands: list[_Errand]) -> Iterator[list[_Errand]]:
    """The errands without the first one's stop: its card stays put, or goes on at once."""
    first, *rest = errands
    if first.move.target in COLUMNS:
        for index, errand in enumerate(rest):
            if errand.card == first.card:
                yield rest
                if errand.move.target != HOME:  # cards go home in their old order, which is legal
                    yield [errand, *rest[:index], *rest[index + 1 :]]
                return


def _run(layout: _Layout, piles: _Piles, errands: list[_Errand]) -> list[_Errand] | None:
    """Play those errands that can be played. None if a card cannot go home in its turn."""
    done = []
    for card, move, onto in errands:
        if move is not DRAW:
            source, count = layout.find(piles, card, move.source)
            if onto is None:
                target, depth = _place(piles, move), 1
            else:
                target, depth = layout.find(piles, onto, move.target)
            is_there = source == move.target and count == len(piles[source])
            is_barred = depth > 1 or target == WASTE or (target == HOME and count > 1)
            if source is None or target is None or is_there or is_barred:
                if move.target == HOME:
                    return None
                continue
            move = between(source, target, count)
        _play(piles, move)
        done.append(_Errand(card, move, onto))
    return done


def _place(piles: _Piles, move: Move) -> str | None:
    """Home, or else the move's own space or another."""
    if move.target == HOME:
        return HOME
    return next((name for name in (move.target, *COLUMNS) if piles.get(name) == []), None)


def _play(piles: _Piles, move: Move) -> int:
    source, count = piles[move.source], move.count
    piles[move.target] += (cards := source[-count:])
    del source[-count:]
    return cards[0]


def _copy(piles: _Piles) -> _Piles:
    return {name: pile.copy() for name, pile in piles.items()}
