"""Rollouts: the planner plays on after a turn, on numbered shuffles of the unseen cards."""

import math
import random
from collections.abc import Callable, Sequence
from typing import NamedTuple, Self, TypeVar

from ..engine import DRAW, Move, Table, View
from .messages import CERTAIN, POINT, PackedPosition, Rollout
from .planner import PATIENCE
from .slices import Slices, count_threads, spread
from .workspace import Workspace, borrow_workspace

T = TypeVar("T")

DECIDED = 4 * POINT  # log-odds at which the network's word is taken for the rest of the game
QUICK_PATIENCE, QUICK_DRAWS = 300, 20  # of a short rollout
# Cards to draw when a short rollout stops. With fewer, the network is too rough, so it plays on.
_LEAST_LEFT = 9
LATE_STOCK = 16  # with so few cards to draw, the models miss much, so every rollout is a whole one


class RolloutStart(NamedTuple):
    """The position at the end of a turn, and the number from which its shuffles count.

    That number depends only on the unseen cards and the view's seed, so all the plans of a turn
    get the same shuffles.
    """

    position: PackedPosition
    first_shuffle: int
    # A whole rollout is `planner`'s own game. A short one tells plans apart in a quarter of the
    # time, but its level is some points off.
    is_whole: bool

    @classmethod
    def of(cls, view: View, line: Sequence[Move], *, whole: bool = False) -> Self:
        end = view.after(line[:-1] if line and line[-1] == DRAW else line)
        rng = random.Random(f"{view.seed} {''.join(view.unseen)}")
        return cls(
            PackedPosition.of(end), rng.getrandbits(60), whole or view.stock_count <= LATE_STOCK
        )

    @property
    def patience(self) -> int:
        return PATIENCE if self.is_whole else QUICK_PATIENCE

    @property
    def is_cut_short(self) -> bool:
        return not self.is_whole and self.position.stock_count - QUICK_DRAWS >= _LEAST_LEFT


_Job = Callable[[Workspace, RolloutStart, range], Sequence[T]]


def roll_out(starts: Sequence[RolloutStart], shuffles: range) -> Slices[list[list[Rollout]]]:
    """For each start and shuffle: how `planner` fares from there."""

    def job(workspace: Workspace, start: RolloutStart, shuffles: range) -> list[Rollout]:
        draws = QUICK_DRAWS if start.is_cut_short else start.position.stock_count
        games = workspace.roll_out_games(start.position, start.patience, shuffles, DECIDED, draws)
        return [Rollout(chance_of(end) - luck / CERTAIN, nodes) for end, luck, nodes in games]

    return _spread(job, starts, shuffles)


def tables_after(
    starts: Sequence[RolloutStart], shuffles: range, stops: Sequence[int]
) -> Slices[list[list[tuple[Table, ...]]]]:
    """For each start and shuffle: `planner`'s table after each of these numbers of draws."""

    def job(workspace: Workspace, start: RolloutStart, shuffles: range) -> list[tuple[Table, ...]]:
        return workspace.play_games(start.position, start.patience, shuffles, stops)

    return _spread(job, starts, shuffles)


def play_to_the_end(start: RolloutStart, shuffles: range) -> Slices[list[bool]]:
    """Whether `planner` wins on each shuffle. It is slower than rollouts, but has no bias."""
    past_the_end = [start.position.stock_count + 1]
    (games,) = yield from tables_after([start._replace(is_whole=True)], shuffles, past_the_end)
    return [end.home == 104 for (end,) in games]


def estimate(table: Table) -> float:
    """The network's chance of winning, for a table at the end of a turn."""
    with borrow_workspace("planner") as workspace:
        return chance_of(workspace.estimate(PackedPosition.of(table)))


def _spread(job: _Job[T], starts: Sequence[RolloutStart], shuffles: range) -> Slices[list[list[T]]]:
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


def _on_shuffles(job: _Job[T], start: RolloutStart, shuffles: range) -> Slices[list[T]]:
    """Call the job until it has done every shuffle. One call does as many as it has time for."""
    first = start.first_shuffle
    numbers, found = range(first + shuffles.start, first + shuffles.stop, shuffles.step), list[T]()
    while len(found) < len(numbers):
        if found:
            yield len(found) / len(numbers)
        with borrow_workspace("planner") as workspace:
            found += job(workspace, start, numbers[len(found) :])
    return found
