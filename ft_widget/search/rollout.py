"""Rollouts: the planner plays on after a turn, on numbered shuffles of the unseen cards."""

import math
import random
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, Self, TypeVar

from ..engine import DRAW, Move, Table, View
from .messages import POINT, PackedPosition, Rollout
from .planner import PATIENCE
from .slices import Slices, count_threads, spread
from .workspace import Workspace, borrow_workspace

T = TypeVar("T")


class RolloutStart(NamedTuple):
    """The position at the end of a turn, and the number from which its shuffles count.

    That number depends only on the unseen cards and the view's seed, so all the plans of a turn
    get the same shuffles.
    """

    position: PackedPosition
    first_shuffle: int

    @classmethod
    def of(cls, view: View, line: Sequence[Move]) -> Self:
        end = view.after(line[:-1] if line and line[-1] == DRAW else line)
        rng = random.Random(f"{view.seed} {''.join(view.unseen)}")
        return cls(PackedPosition.of(end), rng.getrandbits(60))


def roll_out(starts: Sequence[RolloutStart], shuffles: range) -> Slices[list[list[Rollout]]]:
    """For each start and shuffle: how `planner` fares from there."""
    job = partial(Workspace.roll_out_games, patience=250, draws=104)
    found = yield from _spread(job, starts, shuffles)
    return [[Rollout(chance_of(end), nodes) for end, nodes in row] for row in found]


def tables_after(
    starts: Sequence[RolloutStart], shuffles: range, stops: Sequence[int]
) -> Slices[list[list[tuple[Table, ...]]]]:
    """For each start and shuffle: `planner`'s table after each of these numbers of draws."""
    job = partial(Workspace.play_games, patience=250, stops=stops)
    return [[it.tables for it in row] for row in (yield from _spread(job, starts, shuffles))]


def play_to_the_end(start: RolloutStart, shuffles: range) -> Slices[list[bool]]:
    """Whether `planner` wins on each shuffle. It is slower than rollouts, but has no bias."""

    def job(workspace: Workspace, position: PackedPosition, shuffles: range) -> list[bool]:
        games = workspace.play_games(position, PATIENCE, shuffles, [position.stock_count + 1])
        return [game.tables[0].home == 104 for game in games]

    return (yield from _spread(job, [start], shuffles))[0]


def estimate(table: Table) -> float:
    """The network's chance of winning, for a table at the end of a turn."""
    with borrow_workspace("planner") as workspace:
        return chance_of(workspace.trace_game(PackedPosition.of(table), 1, 0)[0][0])


def _spread(
    job: Callable[..., Sequence[T]], starts: Sequence[RolloutStart], shuffles: range
) -> Slices[list[list[T]]]:
    """Do the job for each start and shuffle, on all cores.

    One thread plays a shuffle from all the starts, because those games often reach the same
    position, and its workspace then has the result cached.
    """

    def work(own_shuffles: range) -> Slices[list[list[T]]]:
        found = []
        for start in starts:
            found.append((yield from _on_shuffles(job, start, own_shuffles)))
        return found

    threads = count_threads()
    shares = yield from spread([work(shuffles[first::threads]) for first in range(threads)])
    return [
        [shares[at % threads][start][at // threads] for at in range(len(shuffles))]
        for start in range(len(starts))
    ]


def chance_of(log_odds: int) -> float:
    """The network's log-odds as a chance of winning."""
    return 0.5 + 0.5 * math.tanh(log_odds / POINT / 2)


def _on_shuffles(
    job: Callable[..., Sequence[T]], start: RolloutStart, shuffles: range
) -> Slices[list[T]]:
    """Call the job until it has done every shuffle. One call does as many as it has time for."""
    position, first = start
    numbers, found = range(first + shuffles.start, first + shuffles.stop, shuffles.step), list[T]()
    while len(found) < len(numbers):
        if found:
            yield len(found) / len(numbers)
        with borrow_workspace("planner") as workspace:
            found += job(workspace, position, shuffles=numbers[len(found) :])
    return found
