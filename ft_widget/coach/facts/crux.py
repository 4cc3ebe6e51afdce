"""Of the ways in which a plan differs from ours, the one that is to blame."""

from collections.abc import Hashable
from itertools import accumulate, pairwise
from typing import NamedTuple

from ... import search
from ...engine import DRAW, HOME, Line, View
from .gestures import end_of, gestures, irreversible_key, rest_of
from .parting import Twin, fates, parting
from .prospects import quick_estimate


class Crux(NamedTuple):
    blamed: Twin | None
    played: Line  # the other plan as far as that
    line: Line  # and with the best end that is left


def endings(view: View, best: Line, moves: Line) -> dict[int, Line]:
    """The best end that is left to a turn after each gesture, by the count of moves made.

    Of a string of cards that go home one alone may be at fault, so each counts as a gesture.
    """
    table, sizes = view, []
    for it in gestures(table, moves):
        sizes += [1] * len(it.line) if it.target == HOME else [len(it.line)]
    found = {0: best}
    for start, end in pairwise([0, *accumulate(sizes)]):
        rest = rest_of(end_of(table, moves[:start]), found[start], moves[start:end])
        found[end] = rest or search.plans(view.after(moves[:end]), 1)[0]
    return found


def crux(view: View, ours: Line, other: Line) -> Crux:
    """The gesture at which most is lost, by the expert's quick guess."""
    if search.nothing_hidden(view) or other[-1] is not DRAW:
        return Crux(None, other, other)
    table, guesses = view, dict[Hashable, float]()
    ends = {**endings(view, ours, other), len(other): ()}
    lines = [(other[:made], other[:made] + end) for made, end in ends.items()]
    mine, suspects = fates(table, ours), []
    for (_, before), (played, after) in pairwise(lines):
        *known, new = (irreversible_key(end_of(table, it)) for it in (ours, before, after))
        part = None if new in known else parting(table, before, after)
        if part and part.fate != mine.get(part.spot):
            suspects.append((before, Crux(part.spot, played, after)))

    def guess(line: Line) -> float:
        if (shape := end_of(table, line).shape) not in guesses:
            guesses[shape] = quick_estimate(view, line)
        return guesses[shape]

    if len(suspects) > 1:
        return max(suspects, key=lambda it: guess(it[0]) - guess(it[1].line))[1]
    return suspects[0][1] if suspects else Crux(None, other, other)
