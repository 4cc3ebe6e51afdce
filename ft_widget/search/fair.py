"""What the search can say about a view. The stock's order never comes in here."""

from __future__ import annotations

import random
import threading
from collections.abc import Sequence
from typing import NamedTuple

from ..engine.moves import DRAW, Move
from ..engine.position import Position
from ..engine.view import View
from . import jobs, weights
from . import layout as at
from .evaluation import evaluate
from .lines import Line, spell_out
from .turn import IDLE, WON, most_nodes
from .workspace import Workspace

PATIENCE = 1000  # the planner leaves a turn after so many nodes in a row that are no better

_threads = threading.local()


class Plan(NamedTuple):
    line: Line
    value: int


def plans(view: View, count: int) -> list[Line]:
    """Up to `count` plans for this turn that differ in substance, the planner's own first.

    Each ends in a draw. With an empty stock each gets a card home or out of the waste, so
    there may be none.
    """
    return [plan.line for plan in valued_plans(view, count)]


def valued_plans(view: View, count: int, patience: int = PATIENCE) -> list[Plan]:
    space = _load(view, patience)
    position = Position._of(view._piles, ())
    ending = (DRAW,) if view.stock_count else ()
    return [
        Plan(spell_out(position, space.steps_to(node)) + ending, space[node + at.VALUE])
        for node in space.outputs(space.run(jobs.PLAN, patience, count))
        if space[node + at.VALUE] > IDLE // 2 and view.home < at.CARDS_IN_PLAY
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


def outlooks(
    view: View, line: Sequence[Move], shuffles: range, patience: int, draws: int
) -> list[int]:
    """How things stand after a whole turn's `line` and `draws` more turns, on each shuffle."""
    ends_in_draw = bool(line) and line[-1] == DRAW
    space = _load(view.after(line[:-1] if ends_in_draw else line), patience)
    base = random.Random(f"{view._seed} {''.join(view.unseen)}").getrandbits(60)
    return [space.run(jobs.ROLL_OUT, patience, draws, base + number) for number in shuffles]


def terms(view: View) -> dict[str, float]:
    """The points that the planner gives a position, by each term that gives any."""
    packed = weights.pack(weights.read("planner"))
    return {
        name: weights.blend(count * weight, view.stock_count) / weights.POINT
        for name, weight, count in zip(weights.NAMES, packed, count_terms(view), strict=True)
        if count and weight
    }


def count_terms(view: View) -> list[int]:
    """What each term counts in a position."""
    # With powers of a large base for weights, the counts are the digits of the score.
    bits = 16
    space = Workspace(0, native=False)
    space.write(at.WEIGHTS, [1 << bits * index for index in range(weights.TERMS)])
    space.load(view, view.unseen)
    score = evaluate(space.memory, at.START, at.PLAY)
    return [(score >> bits * index) % (1 << bits) for index in range(weights.TERMS)]


def _load(view: View, patience: int) -> Workspace:
    """This thread's workspace, large enough for `patience`, with the view in it."""
    if patience < 1:  # the kernels check no bounds
        raise ValueError(f"The patience must be 1 or more, not {patience}")
    if patience > getattr(_threads, "patience", 0):
        space = Workspace(most_nodes(patience))
        space.weigh(at.PLAY, weights.read("planner"))
        space.weigh(at.OUTLOOK, weights.read("outlook"))
        _threads.space, _threads.patience = space, patience
    loaded: Workspace = _threads.space
    loaded.load(view, view.unseen)
    return loaded
