"""Rollouts: the planner plays on after a turn, on numbered shuffles of the unseen cards."""

import math
import random
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, Self, TypeVar

from ..engine import DRAW, Move, View
from .messages import POINT, PackedPosition, Rollout
from .planner import PATIENCE
from .slices import Slices, complete, count_threads, spread
from .workspace import Workspace, borrow_workspace

T = TypeVar("T")

_WORKS_PER_THREAD = 8  # games differ in length, so it takes small works to keep all threads busy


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


class RolloutBatch(NamedTuple):
    """A request for rollouts from one start. A lower `patience` makes them quicker and weaker."""

    start: RolloutStart
    shuffles: range
    stops: Sequence[int] = ()  # after each of these numbers of draws, the table is recorded
    patience: int = PATIENCE


def rollouts(view: View, line: Sequence[Move], shuffles: range) -> list[Rollout]:
    """The planner's games after `line`, which is a whole turn."""
    return complete(run_rollouts([RolloutBatch(RolloutStart.of(view, line), shuffles)]))[0]


def run_rollouts(batches: Sequence[RolloutBatch]) -> Slices[list[list[Rollout]]]:
    """Play the games of each batch to their end, on all cores."""
    total = sum(len(batch.shuffles) for batch in batches)
    size = max(math.ceil(total / count_threads() / _WORKS_PER_THREAD), 1)
    batch_of_work, works = [], []
    for index, (start, shuffles, stops, patience) in enumerate(batches):
        job = partial(Workspace.play_games, patience=patience, stops=stops)
        for first in range(0, len(shuffles), size):
            batch_of_work.append(index)
            works.append(_on_shuffles(job, start, shuffles[first : first + size]))
    found: list[list[Rollout]] = [[] for _ in batches]
    for index, games in zip(batch_of_work, (yield from spread(works)), strict=True):
        found[index] += games
    return found


def rollout_chances(
    starts: Sequence[RolloutStart], shuffles: range, patience: int, draws: int
) -> list[list[float]]:
    """For each start and shuffle: the network's chance of winning, after so many more draws.

    One thread plays a shuffle from all the starts, because those games often reach the same
    position, and its workspace then has the result cached.
    """
    job = partial(Workspace.roll_out_games, patience=patience, draws=draws)

    def work(own_shuffles: range) -> Slices[list[list[int]]]:
        found = []
        for start in starts:
            found.append((yield from _on_shuffles(job, start, own_shuffles)))
        return found

    threads, chances = count_threads(), [[0.0] * len(shuffles) for _ in starts]
    works = [work(shuffles[first::threads]) for first in range(threads)]
    for first, found in enumerate(complete(spread(works))):
        for row, log_odds in zip(chances, found, strict=True):
            row[first::threads] = map(chance_of, log_odds)
    return chances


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
