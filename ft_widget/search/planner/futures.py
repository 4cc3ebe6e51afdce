"""How the planner goes on after a turn, on numbered shuffles of the unseen cards."""

import math
import random
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from ...engine import DRAW, Move, View
from ..core.messages import Start
from ..core.workspace import Rollout, Workspace
from ..slices import Slices, complete
from ..threads import count_threads, spread
from ..workspaces import workspace
from .plans import PATIENCE

T = TypeVar("T")

_BATCHES_PER_THREAD = 8  # games differ in length, so small batches keep all threads busy


class RolloutStart(NamedTuple):
    """The game after a whole turn.

    Its shuffles depend on the unseen cards and the seed alone, so a turn's lines meet the same.
    """

    start: Start
    first_shuffle: int

    @classmethod
    def of(cls, view: View, line: Sequence[Move]) -> "RolloutStart":
        end = view.after(line[:-1] if line and line[-1] == DRAW else line)
        chance = random.Random(f"{view.seed} {''.join(view.unseen)}")
        return cls(Start.of(end), chance.getrandbits(60))


class RolloutBatch(NamedTuple):
    """The planner's games that are wanted. A lower `patience` makes them quicker and weaker."""

    sequel: RolloutStart
    shuffles: range
    stops: Sequence[int] = ()  # the draws after which to look at the table
    patience: int = PATIENCE


def rollouts(view: View, line: Sequence[Move], shuffles: range) -> list[Rollout]:
    """The planner's games after a whole turn's `line`."""
    return complete(run_rollouts([RolloutBatch(RolloutStart.of(view, line), shuffles)]))[0]


def run_rollouts(wanted: Sequence[RolloutBatch]) -> Slices[list[list[Rollout]]]:
    total = sum(len(games.shuffles) for games in wanted)
    size = max(math.ceil(total / count_threads() / _BATCHES_PER_THREAD), 1)
    owners, works = [], []
    for index, (sequel, shuffles, stops, patience) in enumerate(wanted):
        job = partial(Workspace.play_games, patience=patience, stops=stops)
        for first in range(0, len(shuffles), size):
            owners.append(index)
            works.append(_on_shuffles(job, sequel, shuffles[first : first + size]))
    found: list[list[Rollout]] = [[] for _ in wanted]
    for index, batch in zip(owners, (yield from spread(works)), strict=True):
        found[index] += batch
    return found


def outlooks(
    sequels: Sequence[RolloutStart], shuffles: range, patience: int, draws: int
) -> list[list[int]]:
    """How things stand in each sequel after so many more turns, on each shuffle.

    One thread takes a shuffle for all sequels, since their games often join.
    """
    job = partial(Workspace.roll_out, patience=patience, draws=draws)

    def work(some: range) -> Slices[list[list[int]]]:
        found = []
        for sequel in sequels:
            found.append((yield from _on_shuffles(job, sequel, some)))
        return found

    threads, ends = count_threads(), [[0] * len(shuffles) for _ in sequels]
    works = [work(shuffles[first::threads]) for first in range(threads)]
    for first, found in enumerate(complete(spread(works))):
        for row, some in zip(ends, found, strict=True):
            row[first::threads] = some
    return ends


def _on_shuffles(
    job: Callable[..., Sequence[T]], sequel: RolloutStart, shuffles: range
) -> Slices[list[T]]:
    """A call does as many as it has time for."""
    start, first = sequel
    numbers, found = range(first + shuffles.start, first + shuffles.stop, shuffles.step), list[T]()
    while len(found) < len(numbers):
        if found:
            yield len(found) / len(numbers)
        with workspace("planner") as space:
            found += job(space, start, shuffles=numbers[len(found) :])
    return found
