"""Cutting needless moves from a line, so that it is pleasant to watch.

A line is read as what each move is for: this very card goes on that one, to a space, or home.
Such errands still make sense when one is left out, and those that have become void drop out too.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..engine import BETWEEN, COLUMNS, DRAW, HOME, STOCK, WASTE, Move, Position

_Piles = dict[str, list[int]]  # by name; cards are numbered, since twins must be told apart


class _Errand(NamedTuple):
    card: int
    move: Move
    onto: int | None = None  # the card that it is built on


def shorten(position: Position, line: Sequence[Move]) -> list[Move]:
    """A line to the same position, from which no card's move or stop on the way can be cut."""
    if len(line) < 2:
        return list(line)
    start: _Piles = {}
    faces: list[str] = []
    for name in (*COLUMNS, WASTE, STOCK):
        pile = position.pile(name)
        start[name] = list(range(len(faces), len(faces) + len(pile)))
        faces += pile
    start[HOME] = []
    end, errands = _copy(start), []
    for move in line:
        onto = end[move.target][-1] if move.target in COLUMNS and end[move.target] else None
        errands.append(_Errand(_play(end, move), move, onto))

    def shown(piles: _Piles) -> list[list[str]]:
        return [[faces[card] for card in piles[name]] for name in (*COLUMNS, WASTE)]

    goal, length = shown(end), None
    while length != (length := len(errands)):
        piles, index = _copy(start), 0
        while index < len(errands):
            for variant in _variants(errands[index:]):
                trial = _copy(piles)
                if (shorter := _run(trial, variant)) is not None and shown(trial) == goal:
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


def _run(piles: _Piles, errands: list[_Errand]) -> list[_Errand] | None:
    """Play those errands that can be played. None if a card cannot go home in its turn."""
    done = []
    tops = {pile[-1]: name for name in (*COLUMNS, WASTE) if (pile := piles[name])}
    for card, move, onto in errands:
        if move is not DRAW:
            source = tops.get(card)
            target = tops.get(onto) if onto is not None else _free_place(piles, move.target)
            if source is None or target in (None, WASTE) or piles[move.target] == [card]:
                if move.target == HOME:
                    return None
                continue
            move = BETWEEN[source, target]
        _play(piles, move)
        tops = {pile[-1]: name for name in (*COLUMNS, WASTE) if (pile := piles[name])}
        done.append(_Errand(card, move, onto))
    return done


def _free_place(piles: _Piles, wish: str) -> str | None:
    if wish == HOME:
        return HOME
    return next((name for name in (wish, *COLUMNS) if not piles[name]), None)


def _play(piles: _Piles, move: Move) -> int:
    piles[move.target].append(card := piles[move.source].pop())
    return card


def _copy(piles: _Piles) -> _Piles:
    return {name: pile.copy() for name, pile in piles.items()}
