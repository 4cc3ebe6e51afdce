"""The strategies that look ahead. `planner` searches the turn, and `expert` also plays on."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache

from ..engine.moves import DRAW
from ..engine.table import Piles, Table
from ..engine.view import View
from ..search import fair, race
from ..search.lines import Line
from .hints import Hint
from .reasons import explain

_REMEMBERED = 256  # positions whose plans are kept, since every hint of a turn asks again


def planner(view: View) -> Hint | None:
    """The best position that can be reached without a draw, by a weighted count of terms."""
    return _hint(view, planner_line(view))


def expert(view: View) -> Hint | None:
    """Of the planner's best plans, the one that does best on shuffles of the unseen cards."""
    return _hint(view, expert_line(view))


def planner_line(view: View) -> Line:
    """The planner's moves for the rest of the turn. There are none once the game is over."""
    return _follow(view, 1, lambda start: _candidates(start, 1)[0])


def expert_line(view: View) -> Line:
    """The expert's moves for the rest of the turn. There are none once the game is over."""
    if not view.stock_count:  # nothing is left to chance
        return planner_line(view)
    return _follow(view, race.RUNNERS, lambda start: _winner(start, view._seed))


def _hint(view: View, line: Line) -> Hint | None:
    return Hint(line[0], line, explain(view, line)) if line else None


def _follow(view: View, count: int, choose: Callable[[View], Line]) -> Line:
    """The rest of the oldest plan that the player has kept to, which may be one made now.

    Planning afresh after each move could go round in circles, since a search is not complete.
    """
    tables = (*view._earlier, view)
    for index, table in enumerate(tables):
        start, played = View(table), [each._piles for each in tables[index + 1 :]]
        # Choosing is slow, so first see whether any choice would do.
        if any(_leads_through(start, line, played) for line in _candidates(start, count)):
            line = choose(start)
            if _leads_through(start, line, played):
                return line[len(played) :]
    # With an empty stock the search saw no way forward, but it is not proved that there is none.
    return tuple(view.fresh_moves() or view.legal_moves())[:1] if view.status == "playing" else ()


def _leads_through(table: Table, line: Line, played: list[Piles]) -> bool:
    """Does a line pass through these positions, and go on after them?"""
    for move, piles in zip(line, played, strict=False):
        if move is DRAW or table._piles_after(move) != piles:
            return False
        table = Table(piles, table.stock_count)
    return len(line) > len(played)


@lru_cache(_REMEMBERED)
def _candidates(start: View, count: int) -> list[Line]:
    return race.runners(fair.valued_plans(start, count))


@lru_cache(_REMEMBERED)
def _winner(start: View, seed: int) -> Line:
    return race.race(View(start, seed=seed), _candidates(start, race.RUNNERS))
