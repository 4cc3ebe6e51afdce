"""Three strategies to copy and improve. They use nothing but a View's public members."""

from functools import lru_cache
from heapq import heappop, heappush
from itertools import pairwise
from math import inf

from ..engine import Card, Move, View
from .answers import Hint

MOST_POSITIONS = 25  # how many positions `cautious` tries moves from


def random(view: View) -> Move:
    """Any move that leads somewhere new."""
    return view.rng.choice(view.fresh_moves() or view.legal_moves())


def greedy(view: View) -> Move:
    """By the book: send home, build, and draw only when no useful move is left."""

    def priority(move: Move) -> int:
        if move == "draw":
            return 1
        if move.target == "f":
            return 4
        if not view.pile(move.target):  # a space is filled from the waste
            return 2 if move.source == "w" else 0
        pile = view.pile(move.source)
        is_built_already = in_sequence(pile[: len(pile) - move.count + 1])
        return 3 if move.source == "w" or not is_built_already else 0

    return max(view.fresh_moves() or view.legal_moves(), key=priority)


def cautious(view: View) -> Hint:
    """The usual advice, followed a few moves ahead: go to the tidiest table in sight."""
    best_line = view.legal_moves()[-1:]  # the draw, while there is one
    best = tidiness(view) if view.stock_count else -inf
    waiting: list[tuple[float, int, list[Move], View]] = [(0, 0, [], view)]
    seen = set()
    for _ in range(MOST_POSITIONS):
        if not waiting:
            break
        _, _, line, here = heappop(waiting)  # the tidiest, and among equals the first found
        for move in worth_trying(here):
            there = here.after(move)
            if (shape := (there.waste, *sorted(there.tableau))) not in seen:
                seen.add(shape)
                score = tidiness(there)
                heappush(waiting, (-score, len(seen), [*line, move], there))
                if score > best:
                    best, best_line = score, [*line, move]
    return Hint(best_line[0], best_line)


def worth_trying(view: View) -> list[Move]:
    """Try one space only. If a column and the waste show the same card, play the column's."""
    spaces = [str(number) for number, column in enumerate(view.tableau, 1) if not column]
    moves = [m for m in view.fresh_moves() if m != "draw" and m.target not in spaces[1:]]
    taken = {m.target for m in moves if m.source != "w" and view.top(m.source) == view.top("w")}
    return [m for m in moves if m.source != "w" or m.target in spaces or m.target not in taken]


def tidiness(view: View) -> float:
    """Empty columns and cards home are good. Buried cards are bad, and low ones are worst."""
    waste = 0.7 * sum(18 - card.rank for card in view.waste)  # 17 for an ace, 5 for a king
    return 10 * view.tableau.count(()) + 2.5 * view.home - waste - sum(map(mess, view.tableau))


@lru_cache(maxsize=1000)
def mess(column: tuple[Card, ...]) -> int:
    """Two points for each card out of sequence, and three for each that buries a lower one."""
    breaks = sum(not in_sequence(pair) for pair in pairwise(column))
    buries = sum(any(low.rank < card.rank for low in column[:i]) for i, card in enumerate(column))
    return 2 * breaks + 3 * buries


def in_sequence(pile: tuple[Card, ...]) -> bool:
    """Does the top card lie on the next higher card of its suit?"""
    return len(pile) > 1 and (pile[-2].suit, pile[-2].rank) == (pile[-1].suit, pile[-1].rank + 1)
