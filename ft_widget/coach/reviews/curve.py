"""The odds at each step of a game, and what moved them: the play or the cards."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ...engine import Node
from .findings import Fall, Swing
from .notes import Note
from .turns import Turn

NEAR = 5  # turns to each side whose shuffles count towards a turn's odds
_DRIFT = 4  # a neighbour counts as at most (cards in the stock / distance / this)² games
_LEAST_STOCK = 6  # with fewer, a neighbour does not count
_FLOOR = 0.005  # keeps the network's guess off 0 and 1
_MOST_SWINGS, _LEAST_SWING = 3, 0.15
_GREAT_CHANGE = 20  # points


class Stretch(NamedTuple):
    """A turn's part of the curve."""

    turn: Turn
    chances: list[float]  # at each of its steps
    after: float  # as the card is drawn


def stretch_of(turns: Sequence[Turn], at: int) -> Stretch:
    """The odds through one turn. They depend on the `NEAR` turns to each side, or on its notes."""
    turn = turns[at]
    steps = range(turn.first, turn.last + 1)
    if turn.notes:
        after = turn.figures[-1].other.chance
        noted = [
            (note.step, it.ours.chance) for note, it in zip(turn.notes, turn.figures, strict=True)
        ]
        chances = [next((it for until, it in noted if step <= until), after) for step in steps]
        return Stretch(turn, chances, after)
    after = _chance_after(turns, at)
    before = round(min(max(after - turn.gain, 0.0), 1.0), 2)
    return Stretch(
        turn, [before, *(after if it == turn.last else before for it in steps[1:])], after
    )


def _chance_after(turns: Sequence[Turn], at: int) -> float:
    """The network's guess, with its odds scaled to fit the shuffles of this turn and those near.

    One turn has too few shuffles, and the network errs by about as much in the next, unless
    the stock is nearly out.
    """
    won = lost = 0.0
    for there in range(max(at - NEAR, 0), min(at + NEAR + 1, len(turns))):
        outlook, guess = turns[there].outlook, _guess(turns[there])
        if (stock := turns[there].played.table.stock_count) < _LEAST_STOCK and there != at:
            continue
        drift = (_DRIFT * (there - at) / stock) ** 2
        games = 1 / (1 / outlook.games + drift)
        won += games * outlook.chance * (1 - guess)
        lost += games * (1 - outlook.chance) * guess
    guess = _guess(turns[at])
    return round(won * guess / (won * guess + lost * (1 - guess)), 2)


def _guess(turn: Turn) -> float:
    return min(max(turn.guess, _FLOOR), 1 - _FLOOR)


def greatest_swings(
    nodes: Sequence[Node], stretches: Sequence[Stretch], curve: Sequence[float]
) -> list[Swing]:
    """The draws that changed the odds most, in the order of play."""
    swings = [
        Swing(turn.last, nodes[turn.last + 1].position.waste[-1], change)
        for turn, _, after in stretches
        if turn.last + 1 < len(nodes)
        if abs(change := curve[turn.last + 1] - after) >= _LEAST_SWING
    ]
    return sorted(sorted(swings, key=lambda swing: -abs(swing.change))[:_MOST_SWINGS])


def great_falls(
    curve: Sequence[float], notes: Sequence[Note], slips: Mapping[int, float]
) -> list[Fall]:
    """The great falls of the odds, each divided among the notes, the `slips` and luck."""
    points, found = [round(100 * chance) for chance in curve], []
    for first, last in _peaks_and_troughs(points):
        fall = points[first] - points[last]
        noted = round(100 * sum(note.loss for note in notes if first <= note.step < last))
        small = -round(100 * sum(gain for step, gain in slips.items() if first <= step <= last))
        drew = any(first <= step < last for step in slips)
        small = max(small, 0) if drew else fall - noted
        found.append(Fall(first, last, noted / 100, small / 100, (fall - noted - small) / 100))
    return found


def _peaks_and_troughs(points: Sequence[int]) -> Iterator[tuple[int, int]]:
    """The steps at which each great fall starts and ends. A small rise does not end a fall."""
    peak = trough = 0
    for step, height in enumerate(points):
        has_fallen = points[peak] - points[trough] >= _GREAT_CHANGE
        if has_fallen and height - points[trough] >= _GREAT_CHANGE:
            yield peak, trough
            peak = trough = step
        elif height >= points[peak]:
            peak = trough = step
        elif height < points[trough]:
            trough = step
    if points[peak] - points[trough] >= _GREAT_CHANGE:
        yield peak, trough
