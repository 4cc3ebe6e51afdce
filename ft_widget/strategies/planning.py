"""The strategies that look ahead. `planner` searches the turn, and `expert` also plays on."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

from .. import search
from ..engine import DRAW, Line, Table, View
from .analysis import AnalysedPlan
from .answers import Hint, lazy_hint

_CACHE_SIZE = 256  # plans are cached, since each hint of a turn asks for the same one
_LONGEST_DETOUR = 200  # no plan has so many moves in a row between columns


def planner(view: View) -> Hint | None:
    """The best position that can be reached without a draw, by a weighted count of terms."""
    return _follow(view, _plans, lambda start: _plans(start)[0])


def expert(view: View, effort: int = search.THOROUGH) -> Hint | None:
    """Of the planner's best plans, the one that does best on shuffles of the unseen cards."""
    return _follow(
        view,
        lambda start: search.assess(start).contenders,
        lambda start: search.complete(search.assess(start).leader(effort)),
    )


def planner_line(view: View) -> Line:
    """The planner's moves for the rest of the turn. There are none once the game is over."""
    return found.line if (found := planner(view)) else ()


def expert_line(view: View, effort: int = search.THOROUGH) -> Line:
    """The expert's moves for the rest of the turn. There are none once the game is over."""
    return found.line if (found := expert(view, effort)) else ()


def _follow(
    view: View, candidates: Callable[[View], Iterable[Line]], choose: Callable[[View], Line]
) -> Hint | None:
    """The rest of the oldest plan that the player has kept to, which may be one made now.

    Planning afresh after each move could go round in circles, since a search is not complete.
    """
    tables = [*view.earlier, view]
    for index in _starts(tables):
        start, since = View(tables[index], seed=view.seed), tables[index:]
        # Choosing is slow, so first see whether any choice would do.
        may_be_kept = any(_as_played(line, since) for line in candidates(start))
        if may_be_kept and (line := _as_played(choose(start), since)):
            done = len(since) - 1
            whole = AnalysedPlan(start, line) if done else None
            return lazy_hint(line[done:], lambda: "", whole=whole)
    # The stock is empty and the search found no plan. The game may not be lost, so try a move.
    return Hint((view.fresh_moves() or view.legal_moves())[0]) if view.status == "playing" else None


def _starts(tables: Sequence[Table]) -> list[int]:
    """The indices of the tables from which the current plan may have been made.

    Those are the turn's start, and each table since a card last went home or left the waste.
    """
    now = tables[-1]
    recent = range(max(1, len(tables) - _LONGEST_DETOUR), len(tables))
    return [0, *(i for i in recent if (tables[i].home, tables[i].waste) == (now.home, now.waste))]


def _as_played(line: Line, tables: Sequence[Table]) -> Line:
    """A line that leads through these tables and goes on. Nothing, if the play has left it.

    The player may have made its moves in another order, or used another space, and it then does so.
    """
    for done, (before, after) in enumerate(pairwise(tables)):
        if done == len(line):
            return ()
        if line[done] is DRAW or before.after(line[done]) != after:
            moves = (it for it in before.legal_moves() if it is not DRAW)
            move = next((it for it in moves if before.after(it) == after), DRAW)
            if not (rest := AnalysedPlan(before, line[done:]).rest_after((move,))):
                return ()
            line = (*line[:done], move, *rest)
    return line if len(line) >= len(tables) else ()


@lru_cache(_CACHE_SIZE)
def _plans(start: View) -> list[Line]:
    return search.plans(start, 1)
