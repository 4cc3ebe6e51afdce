"""The strategies that look ahead. `planner` searches the turn, and `expert` also plays on."""

from collections.abc import Callable, Iterable, Iterator, Sequence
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
    for start, since in _starts_kept_to(view, _plans):
        if found := _rest_of(_plans(start)[0], start, since):
            return found
    return _any_move(view)


def expert(view: View) -> Hint | None:
    """Of the planner's best plans, the one that does best on shuffles of the unseen cards."""
    return search.complete(_expert(view, search.THOROUGH))


def planner_line(view: View) -> Line:
    """The planner's moves for the rest of the turn. There are none once the game is over."""
    return found.line if (found := planner(view)) else ()


def expert_line(view: View, effort: int = search.THOROUGH) -> Line:
    """The expert's moves for the rest of the turn. There are none once the game is over."""
    return search.complete(expert_line_in_slices(view, effort))


def expert_line_in_slices(view: View, effort: int = search.THOROUGH) -> search.Slices[Line]:
    return found.line if (found := (yield from _expert(view, effort))) else ()


def _expert(view: View, effort: int) -> search.Slices[Hint | None]:
    for start, since in _starts_kept_to(view, lambda it: search.assess(it).contenders):
        if found := _rest_of((yield from search.assess(start).leader(effort)), start, since):
            return found
    return _any_move(view)


def _starts_kept_to(
    view: View, candidates: Callable[[View], Iterable[Line]]
) -> Iterator[tuple[View, Sequence[Table]]]:
    """Each view since which the player has kept to one of its candidates, with the tables since.

    The oldest comes first, and the last may be this view. Planning afresh after each move could go
    round in circles, since a search is not complete.
    """
    tables = [*view.earlier, view]
    for index in _starts(tables):
        start, since = View(tables[index], seed=view.seed), tables[index:]
        if any(_as_played(line, since) for line in candidates(start)):
            yield start, since


def _rest_of(plan: Line, start: View, since: Sequence[Table]) -> Hint | None:
    """What is left of a plan, if the player has kept to it."""
    if not (line := _as_played(plan, since)):
        return None
    done = len(since) - 1
    return lazy_hint(line[done:], lambda: "", whole=AnalysedPlan(start, line) if done else None)


def _any_move(view: View) -> Hint | None:
    """For an empty stock where the search found no plan. The game may not be lost."""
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
