"""Three strategies to copy and improve. They use nothing but a View's public members."""

from __future__ import annotations

from functools import lru_cache
from itertools import pairwise

from ..engine.cards import Card
from ..engine.moves import Move
from ..engine.view import View
from .hints import Hint

LOOKS = 30  # how many positions `cautious` tries moves from


def random(view: View) -> Move:
    """Any move that leads somewhere new."""
    return view.rng.choice(view.fresh_moves() or view.legal_moves())


def greedy(view: View) -> Move:
    """By the book: send home, build, and draw only when no useful move is left."""

    def urge(move: Move) -> int:
        if move == "draw":
            return 1
        if move.target == "f":
            return 4
        if not view.pile(move.target):  # a space is filled from the waste
            return 2 if move.source == "w" else 0
        return 3 if move.source == "w" or not in_sequence(view.pile(move.source)) else 0

    return max(view.fresh_moves() or view.legal_moves(), key=urge)


def cautious(view: View) -> Hint:
    """The usual advice, followed a few moves ahead: go to the tidiest table in sight."""
    lines: dict[View, list[Move]] = {view: []}
    scores = {view: tidiness(view)}
    waiting = [view]
    for _ in range(LOOKS):
        if not waiting:
            break
        waiting.remove(here := max(waiting, key=scores.__getitem__))
        for move in worth_trying(here):
            if (there := here.after(move)) not in lines:
                lines[there], scores[there] = [*lines[here], move], tidiness(there)
                waiting.append(there)
    if not view.stock_count and len(lines) > 1:
        del lines[view]  # with nothing to draw, something has to move
    line = lines[max(lines, key=scores.__getitem__)] or view.legal_moves()[-1:]
    return Hint(line[0], line)


def worth_trying(view: View) -> list[Move]:
    """One empty column is as good as another, and a column's twin goes before the waste's."""
    spaces = [str(number) for number, column in enumerate(view.tableau, 1) if not column]
    moves = [m for m in view.fresh_moves() if m != "draw" and m.target not in spaces[1:]]
    twins = {m.target for m in moves if m.source != "w" and view.top(m.source) == view.top("w")}
    return [m for m in moves if m.source != "w" or m.target in spaces or m.target not in twins]


def tidiness(view: View) -> float:
    """Cards home and empty columns are good. Buried cards are bad, and low ones are worst."""
    waste = sum(19 - card.rank for card in view.waste) / 2
    return 2 * view.home + 10 * view.tableau.count(()) - waste - 2 * sum(map(mess, view.tableau))


@lru_cache(maxsize=1000)
def mess(column: tuple[Card, ...]) -> int:
    """One for each card out of sequence, and one for each that buries a lower card."""
    breaks = sum(not in_sequence(pair) for pair in pairwise(column))
    return breaks + sum(
        any(c.rank < card.rank for c in column[:i]) for i, card in enumerate(column)
    )


def in_sequence(pile: tuple[Card, ...]) -> bool:
    """Does the top card lie on the next higher card of its suit?"""
    return len(pile) > 1 and (pile[-2].suit, pile[-2].rank) == (pile[-1].suit, pile[-1].rank + 1)
