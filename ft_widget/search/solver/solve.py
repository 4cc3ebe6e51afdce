"""Can a game be won? The solver sees the stock."""

import math
import time
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from numbers import Real

from ...engine import Game, GameError, Move, Position, as_game, check_count, quote
from ..lines import spell_out
from ..runtimes.loading import compiled, warm_up
from ..runtimes.slices import Slices, complete
from .attempts import Attempt, Beam, Proof
from .regrets import Regrets, learn

NODES = 500_000
FIRST_ATTEMPT = 10_000  # nodes; enough for most endgames and for the easier deals

_BEAM_PERCENT, _PROOF_PERCENT = 120, 400  # the size of each, as against the one before

_SLOW = (
    "Searching {nodes:,} nodes is too slow without Numba, and may take minutes. "
    "Give ft.solve a limit such as seconds=10, or use a Python that has Numba."
)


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
    nodes = check_count(nodes, "nodes")
    limit = math.inf if seconds is None else seconds
    if isinstance(limit, bool) or not isinstance(limit, Real) or not limit > 0:
        raise GameError(f"seconds must be a number above 0, not {quote(seconds)}")
    warm_up()
    if seconds is None and nodes > 2 * FIRST_ATTEMPT and not compiled():
        first = complete(solving(position, FIRST_ATTEMPT))
        if first.verdict != "unknown":
            return first
        warnings.warn(_SLOW.format(nodes=nodes), stacklevel=2)
    started = time.monotonic()
    return complete(solving(position, nodes, lambda: time.monotonic() - started > limit))


def solving(
    position: Position, nodes: int = NODES, time_is_up: Callable[[], bool] = lambda: False
) -> Slices[Solution]:
    """As `solve`, in slices."""
    spent, regrets = 0, Regrets()
    for kind, size in _schedule(position.stock_count):
        is_last = size >= nodes - spent
        size = min(size, nodes - spent)
        attempt = Proof(position, size) if kind is Proof else Beam(position, size, regrets)
        for _ in attempt.slices():
            if time_is_up():
                return Solution("unknown", (), spent + attempt.searched, "seconds")
            yield (spent + attempt.searched) / nodes
        spent += attempt.searched
        if attempt.verdict == "winnable":
            return Solution("winnable", _checked(position, attempt.steps()), spent)
        if attempt.verdict == "unwinnable":
            return Solution("unwinnable", (), spent)
        if is_last:
            return Solution("unknown", (), spent, "nodes")
        if isinstance(attempt, Beam):
            regrets = learn(regrets, attempt.dead_end())
    return Solution("unknown", (), spent, "memory")


def _schedule(stock: int) -> Iterator[tuple[type[Attempt], int]]:
    """Ever larger beams and proofs. The shorter the stock, the more of the nodes go to proofs."""
    beam, beams_so_far = FIRST_ATTEMPT, 0
    proof = FIRST_ATTEMPT
    while stock or proof <= Proof.MOST_NODES:
        if proof <= Proof.MOST_NODES and proof * stock <= 4 * beams_so_far:
            yield Proof, proof
            proof = proof * _PROOF_PERCENT // 100
        else:
            yield Beam, beam
            beams_so_far += beam
            beam = min(beam * _BEAM_PERCENT // 100, Beam.MOST_NODES)


def _checked(position: Position, steps: list[int]) -> tuple[Move, ...]:
    moves = spell_out(position, steps)
    if position.after(moves).status != "won":
        raise RuntimeError("The solver's line does not win, which is a bug in ft_widget")
    return moves
