"""Looking ahead as a person does: a few dozen tables a turn, by way of the guide's patterns."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator
from heapq import heappop, heappush
from itertools import count, islice
from numbers import Real
from typing import NamedTuple

from ..engine import (
    DRAW,
    HOME,
    NEXT_HIGHER,
    WASTE,
    Card,
    GameError,
    Line,
    Move,
    Table,
    View,
    between,
    check_count,
    longest_run,
    move_run,
    quote,
    run_length,
    send_safe_cards_home,
)
from ..texts import say
from .analysis import irreversible_key
from .answers import Hint, Player

PATTERNS = ("borrow", "switch", "wait")
TABLES = 60

Score = Callable[[View], float]


class Drag(NamedTuple):
    """One move of a card or a run, as a player makes it."""

    card: Card
    source: str
    target: str
    size: int
    doubt: int = 0  # the greater it is, the later the drag is looked at


class Sight(NamedTuple):
    """A table that is looked at, and the way there."""

    view: View
    line: Line
    before: Sight | None


def look_ahead(score: Score, tables: int = TABLES) -> Player:
    """A strategy that goes to the table which `score` likes best, of at most so many in a turn."""
    if not callable(score):
        raise TypeError(f"look_ahead needs a function of a View, not {quote(score)}")
    most = check_count(tables, "tables")

    def strategy(view: View) -> Hint | None:
        return best_turn(view, score, most)

    name = getattr(score, "__name__", "")
    strategy.__name__ = name if name.isidentifier() else "look_ahead"  # its name in a comparison
    return strategy


def best_turn(
    view: View, score: Score, tables: int = TABLES, patterns: Collection[str] = PATTERNS
) -> Hint | None:
    return best_of(view, sights(view, patterns, tables), score, waits="wait" in patterns)


def best_of(view: View, seen: Iterable[Sight], score: Score, *, waits: bool = True) -> Hint | None:
    """The turn that leads to the best table. Of tables that score alike, it takes the first."""
    if not view.stock_count:  # there is no draw, so only a move that gets somewhere ends the look
        seen = (it for it in seen if _gets_somewhere(it, view))
    best = max(seen, key=lambda it: _checked(score(it.view)), default=None)
    if best is None or not view.stock_count:
        return best and Hint(best.line[0], best.line)
    line = (*(wait(best) if waits else best).line, DRAW)
    return Hint(line[0], line)


def wait(end: Sight) -> Sight:
    """Where to stop and draw. The last moves wait, if they take no waste card and make no space."""
    stop = here = end
    while here.before and here.before.view.waste == end.view.waste:
        here = here.before
        if len(here.view.spaces) >= len(end.view.spaces):
            stop = here
    return stop


def sights(
    start: View, patterns: Collection[str] = PATTERNS, tables: int = TABLES
) -> Iterator[Sight]:
    """So many tables that can be reached without a draw, those with the most progress first."""
    return islice(_all_sights(start, patterns), tables)


def _all_sights(start: View, patterns: Collection[str]) -> Iterator[Sight]:
    past = {table.shape for table in start.earlier}
    seen: set[Hashable] = set()
    waiting: list[tuple[int, int, Drag, Sight, list[Drag]]] = []
    order = count()

    def look_at(sight: Sight, drags_before: list[Drag]) -> Iterator[Sight]:
        if (view := sight.view).shape in seen:
            return
        seen.add(view.shape)
        yield sight
        progress = view.home - 2 * len(view.waste) + 3 * len(view.spaces)
        for drag in (options := list(drags(view, patterns))):
            # A drag that the last one made possible follows it up, so it comes sooner.
            rank = drag.doubt + 2 * (drag in drags_before) - progress
            heappush(waiting, (rank, next(order), drag, sight, options))

    yield from look_at(_settled(start, (), None), [])
    while waiting:
        _, _, drag, before, options = heappop(waiting)
        moves = _moves_of(drag, before.view)
        # No plan starts by going back, so even its first moves alone lead in no circle.
        if before.line or not past or start.after(moves[0]).shape not in past:
            line = (*before.line, *moves)
            yield from look_at(_settled(before.view.after(moves), line, before), options)


def drags(table: Table, patterns: Collection[str]) -> Iterator[Drag]:
    """Send a card home, build, switch twins, fill a space from the waste, or borrow one."""
    piles = {name: pile for name, pile in table.sources.items() if pile}
    tops: dict[Card | None, list[str]] = {}
    for name, pile in piles.items():
        if name != WASTE:
            tops.setdefault(pile[-1], []).append(name)
    wanted, longest, space = table.wanted(), longest_run(table), next(iter(table.spaces), "")
    for source, pile in piles.items():
        run = 1 if source == WASTE else run_length(pile)
        if pile[-1] in wanted:
            yield Drag(pile[-1], source, HOME, 1)
        for size in range(1, min(run, longest) + 1):
            for target in tops.get(NEXT_HIGHER.get(pile[-size]), ()):
                if size == run:
                    yield Drag(pile[-size], source, target, size)
                elif "switch" in patterns:
                    yield Drag(pile[-size], source, target, size, doubt=6)
        if space and source == WASTE:
            yield Drag(pile[-1], source, space, 1, doubt=2)
        elif space and (left := pile[:-run]) and "borrow" in patterns:
            frees = left[-1] in wanted or NEXT_HIGHER.get(left[-run_length(left)]) in tops
            if run <= longest_run(table, space):
                yield Drag(pile[-run], source, space, run, doubt=2 if frees else 6)


def _moves_of(drag: Drag, table: Table) -> list[Move]:
    if drag.size == 1:
        return [between(drag.source, drag.target)]
    return move_run(table, drag.source, drag.target, drag.size)


def _settled(view: View, line: Line, before: Sight | None) -> Sight:
    """Safe cards go home at once, with no thought."""
    safe = send_safe_cards_home(view)
    return Sight(view.after(safe) if safe else view, (*line, *safe), before)


def _gets_somewhere(sight: Sight, start: View) -> bool:
    before = sight.before.view if sight.before else start
    return irreversible_key(sight.view) != irreversible_key(before)


def _checked(points: object) -> float:
    if not isinstance(points, Real) or points != points:
        raise GameError(say("hints.bad_score", value=quote(points)))
    return float(points)
