"""The planner's plans for a turn, and how they do on shuffles of the unseen cards."""

import random
import threading
from collections.abc import Sequence
from typing import NamedTuple

from ...engine import DRAW, Line, Move, Table, View, position_of, table_of, turn_of
from ..kernels.turn import IDLE, WON, most_nodes
from ..lines import spell_turn
from ..runtimes.workspace import Workspace
from ..weights import pack, read_weights

PATIENCE = 1000  # the planner leaves a turn after so many nodes in a row that are no better

_threads = threading.local()


class Candidate(NamedTuple):
    line: Line
    value: int


class Future(NamedTuple):
    """How the planner's game went on one shuffle."""

    won: bool
    tables: tuple[Table, ...]  # at the stops that were asked for
    nodes: int


def plans(view: View, count: int) -> list[Line]:
    """Up to `count` plans for this turn which differ in what cannot be taken back.

    The planner's own is first. Each ends in a draw. With an empty stock each gets a card home
    or out of the waste, so there may be none.
    """
    return [candidate.line for candidate in candidates(view, count)]


def candidates(view: View, count: int, patience: int = PATIENCE) -> list[Candidate]:
    """As `plans`, with the value of the table that each leads to."""
    space = _load(view, patience)
    position = position_of(table_of(view)._replace(stock_count=0), ())
    ending = (DRAW,) if view.stock_count else ()
    return [
        Candidate(spell_turn(position, space.steps_to(node)) + ending, space.value(node))
        for node in space.search_turn(patience, count)
        if space.value(node) > IDLE // 2 and view.home < 104
    ]


def wins(
    view: View, line: Sequence[Move], first: int, count: int, *, patience: int = PATIENCE
) -> list[bool]:
    """Whether the planner wins after `line`, on each of `count` shuffles from number `first` on.

    The shuffles depend on the unseen cards and the seed alone, so lines meet the same ones.
    A line that does not end in a draw leaves the rest of its turn to the planner. A lower
    `patience` makes the play quicker and weaker.
    """
    if DRAW not in line and view.stock_count:
        line = (*line, *plans(view.after(line), 1)[0])
    shuffles = range(first, first + count)
    return [end == WON for end in outlooks(view, line, shuffles, patience, view.stock_count)]


def futures(
    view: View, line: Line, shuffles: range, stops: Sequence[int] = (), patience: int = PATIENCE
) -> list[Future]:
    """The games of `wins`, after a whole turn's `line`, with the table after so many draws."""
    space, base = _load_turn(view, line, patience)
    found = []
    for number in shuffles:
        space.shuffle(base + number)
        before, drawn, end, tables = space.searched, 0, 0, list[Table]()
        for stop in (*stops, view.stock_count):
            if drawn < view.stock_count:
                end, drawn = space.play_on(patience, stop - drawn), stop
            if len(tables) < len(stops):
                tables.append(space.table(space.here))
        found.append(Future(end == WON, tuple(tables), space.searched - before))
    return found


def outlooks(
    view: View, line: Sequence[Move], shuffles: range, patience: int, draws: int
) -> list[int]:
    """How things stand after a whole turn's `line` and `draws` more turns, on each shuffle."""
    space, base = _load_turn(view, line, patience)
    return [space.roll_out(patience, draws, base + number) for number in shuffles]


def workspace(patience: int) -> Workspace:
    """This thread's own, large enough for `patience`."""
    if patience < 1:  # the kernels check no bounds
        raise ValueError(f"The patience must be 1 or more, not {patience}")
    if patience > getattr(_threads, "patience", 0):
        space = Workspace(most_nodes(patience))
        space.weigh(pack(read_weights("planner")), pack(read_weights("outlook")))
        _threads.space, _threads.patience = space, patience
    kept: Workspace = _threads.space
    return kept


def _load_turn(view: View, line: Sequence[Move], patience: int) -> tuple[Workspace, int]:
    """The table at the end of a turn, and the number from which its shuffles count."""
    ends_in_draw = bool(line) and line[-1] == DRAW
    space = _load(view.after(line[:-1] if ends_in_draw else line), patience)
    return space, random.Random(f"{turn_of(view).seed} {''.join(view.unseen)}").getrandbits(60)


def _load(view: View, patience: int) -> Workspace:
    space = workspace(patience)
    space.load(table_of(view), view.unseen)
    return space
