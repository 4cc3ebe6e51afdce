"""Looking a few moves ahead, as a person does, for the table that scores highest."""

from collections.abc import Callable
from heapq import heappop, heappush
from math import inf

from ..engine import DRAW, Line, View
from .answers import Hint, Player
from .simple import worth_trying

Score = Callable[[View], float]


def look_ahead(score: Score, tables: int = 60) -> Player:
    """A strategy that goes to the table which `score` likes best, of so many in a turn."""

    def strategy(view: View) -> Hint:
        best_line: Line = ()
        best = score(view) if view.stock_count else -inf
        waiting: list[tuple[float, int, Line, View]] = [(0, 0, (), view)]
        seen = {view.shape}
        while waiting and len(seen) < tables:
            _, _, line, here = heappop(waiting)
            for move in worth_trying(here):
                if (there := here.after(move)).shape not in seen and len(seen) < tables:
                    seen.add(there.shape)
                    heappush(waiting, (-(points := score(there)), len(seen), (*line, move), there))
                    if points > best:
                        best, best_line = points, (*line, move)
        line = (*best_line, DRAW) if view.stock_count else best_line or (view.legal_moves()[0],)
        return Hint(line[0], line)

    return strategy
