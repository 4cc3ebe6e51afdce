"""The strategies that look ahead. `planner` searches the turn, and `expert` also plays on."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

from .. import search
from ..engine import DRAW, Line, Table, View
from .analysis import AnalysedPlan
from .answers import Hint

_CACHE_SIZE = 256  # plans are cached, since each hint of a turn asks for the same one
_LONGEST_DETOUR = 200  # no plan has so many moves in a row between columns


def planner(view: View) -> Hint | None:
    """The best position that can be reached without a draw, by a weighted count of terms."""
    return _hint(planner_line(view))


def expert(view: View) -> Hint | None:
    """Of the planner's best plans, the one that does best on shuffles of the unseen cards."""
    return _hint(expert_line(view))


def planner_line(view: View) -> Line:
    """The planner's moves for the rest of the turn. There are none once the game is over."""
    return _follow(view, _plans, lambda start: _plans(start)[0])


def expert_line(view: View, effort: int = search.THOROUGH) -> Line:
    """The expert's moves for the rest of the turn. There are none once the game is over."""
    return _follow(
        view,
        lambda start: search.assess(start).contenders,
        lambda start: search.complete(search.assess(start).leader(effort)),
    )


def _hint(line: Line) -> Hint | None:
    return Hint(line[0], line) if line else None


def _follow(
    view: View, candidates: Callable[[View], Iterable[Line]], choose: Callable[[View], Line]
) -> Line:
    """The rest of the oldest plan that the player has kept to, which may be one made now.

    Planning afresh after each move could go round in circles, since a search is not complete.
    """
    tables = [*view.earlier, view]
    for index in _starts(tables):
        start, since = View(tables[index], seed=view.seed), tables[index:]
        # Choosing is slow, so first see whether any choice would do.
        may_be_kept = any(_rest_of(line, since) for line in candidates(start))
        if may_be_kept and (rest := _rest_of(choose(start), since)):
            return rest
    # The stock is empty and the search found no plan. The game may not be lost, so try a move.
    return tuple(view.fresh_moves() or view.legal_moves())[:1] if view.status == "playing" else ()


def _starts(tables: Sequence[Table]) -> list[int]:
    """The indices of the tables from which the current plan may have been made.

    Those are the turn's start, and each table since a card last went home or left the waste.
    """
    now = tables[-1]
    recent = range(max(1, len(tables) - _LONGEST_DETOUR), len(tables))
    return [0, *(i for i in recent if (tables[i].home, tables[i].waste) == (now.home, now.waste))]


def _rest_of(line: Line, tables: Sequence[Table]) -> Line:
    """What is left of a line after play through these tables. Nothing, if the play has left it.

    The player may have made its moves in another order, or used another space.
    """
    for before, after in pairwise(tables):
        if not line:
            break
        if line[0] is not DRAW and before.after(line[0]) == after:
            line = line[1:]
        else:
            moves = (it for it in before.legal_moves() if it is not DRAW)
            move = next((it for it in moves if before.after(it) == after), DRAW)
            line = AnalysedPlan(before, line).rest_after((move,)) or ()
    return line


@lru_cache(_CACHE_SIZE)
def _plans(start: View) -> list[Line]:
    return search.plans(start, 1)
