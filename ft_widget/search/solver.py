"""Can a game be won? The solver sees the stock."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from numbers import Integral, Real

from ..engine.errors import GameError, quote
from ..engine.game import Game, as_game
from ..engine.moves import Move
from ..engine.position import Position
from .attempts import Attempt, Beam, Proof
from .lines import spell_out
from .native import warm_up

NODES = 500_000

_FIRST_ROUND = 6_000  # nodes; most deals that can be won at all need no more
_GROWTH = 8  # from one round to the next


@dataclass(frozen=True)
class Solution:
    """What the solver found.

    `verdict` is "winnable", with `moves` that win, or "unwinnable", which is proved, or
    "unknown". Then `stopped_by` says what ran out: "nodes", "seconds" or "memory".
    """

    verdict: str
    moves: tuple[Move, ...] = field(repr=False)
    nodes: int
    stopped_by: str | None = None


def solve(
    start: int | Position | Game, nodes: int = NODES, *, seconds: float | None = None
) -> Solution:
    """Look for a win from a deal number, a Position, or a Game at its cursor.

    It judges at most `nodes` positions. Without `seconds`, the answer is the same on any machine.
    """
    position = start.position if isinstance(start, Game) else as_game(start).position
    if isinstance(nodes, bool) or not isinstance(nodes, Integral) or nodes < 1:
        raise GameError(f"nodes must be a whole number from 1 up, not {quote(nodes)}")
    if seconds is None:
        seconds = math.inf
    if isinstance(seconds, bool) or not isinstance(seconds, Real) or not seconds > 0:
        raise GameError(f"seconds must be a number above 0, not {quote(seconds)}")
    warm_up()
    started = time.monotonic()
    return solve_until(position, int(nodes), lambda: time.monotonic() - started > seconds)


def solve_until(position: Position, nodes: int, time_is_up: Callable[[], bool]) -> Solution:
    """As `solve`, but it often asks whether to stop. Another thread may cancel it that way."""
    spent = 0
    for attempt in _attempts(position.stock_count, nodes):
        attempt.space.load(position, position.stock)
        for _ in attempt.slices():
            if time_is_up():
                return Solution("unknown", (), spent + attempt.searched, "seconds")
        spent += attempt.searched
        if attempt.solved:
            return Solution("winnable", _checked(position, attempt.steps()), spent)
        if attempt.proved_lost:
            return Solution("unwinnable", (), spent)
    return Solution("unknown", (), spent, "memory" if nodes > _most(position) else "nodes")


def _attempts(stock: int, nodes: int) -> Iterator[Attempt]:
    """Rounds of growing size. Each is a beam, and a proof if the beam found little to search."""
    for size in _rounds(nodes, Beam.MOST_NODES if stock else Proof.MOST_NODES):
        left = size
        if stock:
            yield (beam := Beam(size, stock))
            left -= beam.searched
        if 2 * left >= size:
            yield Proof(min(left, Proof.MOST_NODES), stock)


def _rounds(nodes: int, largest: int) -> list[int]:
    """Sizes that grow up to `largest`. The last takes whatever would not fill a larger one."""
    sizes, size = [], _FIRST_ROUND
    while 3 * size < min(nodes, largest):
        sizes.append(size)
        nodes -= size
        size *= _GROWTH
    return [*sizes, min(nodes, largest)]


def _most(position: Position) -> int:
    """The most nodes that memory allows a use for."""
    largest = Beam.MOST_NODES if position.stock else Proof.MOST_NODES
    return sum(_rounds(2 * largest, largest))


def _checked(position: Position, steps: list[int]) -> tuple[Move, ...]:
    moves = spell_out(position, steps)
    if position.after(moves).status != "won":
        raise RuntimeError("The solver's line does not win, which is a bug in ft_widget")
    return moves
