"""The planner's plans for a turn, and how they do on shuffles of the unseen cards."""

import random
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from ...engine import DRAW, Line, Move, Rules, Table, View, position_of, table_of, turn_of
from ..kernels.memory import WON
from ..kernels.turn import IDLE, most_nodes
from ..lines import spell_turn
from ..runtimes.workspace import Node, Workspace
from ..weights import judges

PATIENCE = 1000  # the planner leaves a turn after so many nodes in a row that are no better

# With the patience that each has room for, and the rules of the games that it remembers.
_idle = deque[tuple[int, Rules, Workspace]](maxlen=3)


class Future(NamedTuple):
    """How the planner's game went on one shuffle."""

    won: bool
    tables: tuple[Table, ...]  # at the stops that were asked for
    nodes: int


def plans(view: View, count: int) -> list[Line]:
    """Up to `count` plans for this turn which differ in what cannot be taken back.

    The planner's own is first, without the moves that can wait. Each ends in a draw. With an
    empty stock each gets a card home or out of the waste, so there may be none.
    """
    with workspace(PATIENCE, view.rules) as space:
        ends = _ends(space, view, count, PATIENCE)
        ends = list(dict.fromkeys([*map(space.put_off, ends[:1]), *ends]))[:count]
        return list(dict.fromkeys(_spell(space, view, end) for end in ends))


def candidates(view: View, count: int, patience: int, margin: int) -> dict[Line, int]:
    """The best plans, each without the moves that can wait, and how far behind each is in merit."""
    with workspace(patience, view.rules) as space:
        merits = {end: space.merit(end) for end in _ends(space, view, 2 * count, patience)}
        best, stops, found = max(merits.values(), default=0), dict[Node, int](), dict[Line, int]()
        for end in sorted(merits, key=merits.__getitem__, reverse=True):
            if best - merits[end] <= margin and len(stops) < count:
                stops.setdefault(space.put_off(end), best - merits[end])
        for stop, behind in stops.items():
            found.setdefault(_spell(space, view, stop), behind)
        return found


def futures(
    view: View, line: Line, shuffles: range, stops: Sequence[int] = (), patience: int = PATIENCE
) -> list[Future]:
    """The planner's games after a whole turn's `line`, with the table after so many draws.

    The shuffles depend on the unseen cards and the seed alone, so lines meet the same ones.
    A lower `patience` makes the play quicker and weaker.
    """
    found = []
    with workspace(patience, view.rules) as space:
        base = _load_turn(space, view, line)
        for number in shuffles:
            space.shuffle(base + number)
            before, drawn, end, tables = space.searched, 0, 0, list[Table]()
            for stop in (*stops, view.stock_count):
                if drawn < view.stock_count or not view.stock_count:
                    end, drawn = space.play_on(patience, stop - drawn), stop
                if len(tables) < len(stops):
                    tables.append(space.table(space.here))
            found.append(Future(end == WON, tuple(tables), space.searched - before))
    return found


def outlooks(
    view: View, line: Sequence[Move], shuffles: range, patience: int, draws: int
) -> list[int]:
    """How things stand after a whole turn's `line` and `draws` more turns, on each shuffle."""
    with workspace(patience, view.rules) as space:
        base = _load_turn(space, view, line)
        return [space.roll_out(patience, draws, base + number) for number in shuffles]


@contextmanager
def workspace(patience: int, rules: Rules) -> Iterator[Workspace]:
    """One that is large enough for `patience`, and that no other work uses meanwhile."""
    if patience < 1:  # the kernels check no bounds
        raise ValueError(f"The patience must be 1 or more, not {patience}")
    try:
        room, last_rules, space = _idle.pop()
    except IndexError:
        room = 0
    if room < patience or last_rules != rules:
        room, space = patience, Workspace(most_nodes(patience))
        space.weigh(*judges("planner"))
    try:
        yield space
    finally:
        _idle.append((room, rules, space))


def _ends(space: Workspace, view: View, count: int, patience: int) -> list[Node]:
    space.load(table_of(view), view.unseen)
    ends = space.search_turn(patience, count)
    return [end for end in ends if space.value(end) > IDLE // 2 and view.home < 104]


def _spell(space: Workspace, view: View, end: Node) -> Line:
    position = position_of(table_of(view)._replace(stock_count=0), ())
    return spell_turn(position, space.steps_to(end)) + ((DRAW,) if view.stock_count else ())


def _load_turn(space: Workspace, view: View, line: Sequence[Move]) -> int:
    """Load the table at the end of a turn. Gives the number from which its shuffles count."""
    ends_in_draw = bool(line) and line[-1] == DRAW
    end = view.after(line[:-1] if ends_in_draw else line)
    space.load(table_of(end), end.unseen)
    return random.Random(f"{turn_of(view).seed} {''.join(view.unseen)}").getrandbits(60)
