"""The solver's attempts, and the order in which it makes them.

A beam looks for a win, and a proof is a complete search that can show a loss. A wide beam fills up
with lines that share one early mistake. So the solver runs many beams, and steers each away from
the dead end of the one before, which wins more deals with the same nodes.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import cycle
from typing import NamedTuple

from ..engine import PLACE_IN_DECK, Position, Table
from .messages import (
    AttemptOptions,
    AttemptStatus,
    PackedPosition,
    SearchNode,
    SearchStep,
    Selection,
)
from .workspace import borrow_workspace

FIRST_ATTEMPT = 10_000  # nodes, which are enough for most endgames and for the easier deals
QUICK_NODES = 100_000  # in all, for the beams that do not use the network
# Each of the other beams has this percentage of the nodes of the one before. Any number from 130 to
# 200 wins about as many deals, but not the same ones: see `benchmarks/solver.py relatives`.
_GROWTH = 165

# The penalties for how a dead end leaves a card, in thousandths of a point.
_LEFT_IN_WASTE = 150
_WANTED_IN_WASTE = 700
_ON_TOP_OF_WASTE = 600  # for each of the top two cards
_WANTED_IN_COLUMN = 200
_KEPT_PERCENT = 87  # of the penalties from earlier dead ends


class Penalties(NamedTuple):
    """Extra costs for each of the 52 cards, which make a beam take more care of some of them."""

    in_waste: Sequence[int] = (0,) * 52  # for leaving the card in the waste
    blocked: Sequence[int] = (0,) * 52  # for each card that blocks it in a column

    def after(self, dead_end: Table) -> "Penalties":
        """The penalties for the next beam, when one has got stuck at `dead_end`."""
        in_waste, blocked = ([cost * _KEPT_PERCENT // 100 for cost in costs] for costs in self)
        wanted = set(dead_end.wanted())
        for card in set(dead_end.waste):
            in_waste[PLACE_IN_DECK[card]] += _LEFT_IN_WASTE + _WANTED_IN_WASTE * (card in wanted)
        for card in set(dead_end.waste[-2:]):
            in_waste[PLACE_IN_DECK[card]] += _ON_TOP_OF_WASTE
        for card in wanted & {card for column in dead_end.tableau for card in column}:
            blocked[PLACE_IN_DECK[card]] += _WANTED_IN_COLUMN
        return Penalties(in_waste, blocked)


class SolverAttempt:
    """One search of at most `nodes` nodes, with a layer of them for each draw."""

    def __init__(
        self,
        position: Position,
        nodes: int,
        options: AttemptOptions,
        penalties: Penalties | None = None,
        *,
        stock_visible: bool = True,
    ) -> None:
        self.searched = 0
        self._start = PackedPosition.of(position, position.stock)
        self._nodes, self._options, self._stock_visible = nodes, options, stock_visible
        self._penalties = penalties or Penalties()
        self._status = AttemptStatus.RUNNING
        self._best: SearchNode | None = None

    def slices(self) -> Iterator[None]:
        """Do the search, and yield between the calls of the core."""
        with borrow_workspace("solver", stock_visible=self._stock_visible) as workspace:
            penalties = [*self._penalties.in_waste, *self._penalties.blocked]
            workspace.start_attempt(self._start, self._nodes, self._options, penalties)
            while self._status == AttemptStatus.RUNNING:
                yield
                self._status, self.searched, self._best = workspace.resume_attempt(self._start)

    def run(self) -> str:
        """Do the whole search, and return its verdict."""
        for _ in self.slices():
            pass
        return self.verdict

    @property
    def has_won(self) -> bool:
        return self._status == AttemptStatus.SOLVED

    @property
    def verdict(self) -> str:
        if self.has_won and not self._options.is_relaxed:
            return "winnable"
        is_proved = self._status == AttemptStatus.EXHAUSTED and self._options.is_proof
        return "unwinnable" if is_proved else "unknown"

    def dead_end(self) -> Table | None:
        """The table where the best line ended."""
        return self._best.table if self._best and not self._options.is_relaxed else None

    def steps(self) -> tuple[SearchStep, ...]:
        """The steps to the win that was found."""
        assert self._best
        return self._best.steps


class Beam(SolverAttempt):
    """Shares its nodes among the draws, and follows the best positions from each to the next."""

    MOST_NODES = 4_000_000

    def __init__(
        self, position: Position, nodes: int, penalties: Penalties, selection: Selection
    ) -> None:
        prunes = selection != Selection.BY_TERMS
        options = AttemptOptions(is_proof=False, prunes_deadlocks=prunes, selection=selection)
        super().__init__(position, nodes, options, penalties)


class Proof(SolverAttempt):
    """Tries every move from every position, and gives up when its nodes run out."""

    MOST_NODES = 640_000
    OPTIONS = AttemptOptions(is_proof=True)

    def __init__(self, position: Position, nodes: int, *, stock_visible: bool = True) -> None:
        super().__init__(position, nodes, self.OPTIONS, stock_visible=stock_visible)


class RelaxedProof(Proof):
    """A proof in an easier game, where a loss is a real loss but a win says nothing.

    If the stock is not visible, any unseen card may be used at any time. The proof then holds for
    every order of the stock.
    """

    OPTIONS = AttemptOptions(is_proof=True, is_relaxed=True)


_SHORT_PROOF = 70_000  # nodes, which are enough for most of the deals that can be proved lost

# The proofs to try, in order, each with its nodes.
_PROOFS: tuple[tuple[type[Proof], int], ...] = (
    (Proof, FIRST_ATTEMPT),
    (RelaxedProof, _SHORT_PROOF),
    (Proof, 200_000),
    (Proof, Proof.MOST_NODES),
    (RelaxedProof, Proof.MOST_NODES),
)
# A proof waits until the beams have had some multiple of its own nodes. The multiple is 1 with
# this many cards to draw, and falls steeply with fewer, since proofs then succeed more often.
# For a short proof it is at most 1.
_BREAK_EVEN_STOCK = 42
_SHORTEST_WAIT = 0.6


def _wait(size: int, stock: int) -> float:
    multiple = max((stock / _BREAK_EVEN_STOCK) ** 4, _SHORTEST_WAIT) if stock else 0
    return size * (min(multiple, 1) if size <= _SHORT_PROOF else multiple)


@dataclass
class _BeamSeries:
    """Ever larger beams, which each learn from the dead end of the one before."""

    growth: int  # the size of each beam, in percent of the one before
    selections: Iterator[Selection]
    size: int = FIRST_ATTEMPT
    offered: int = 0  # nodes, of which a beam in a cramped position spends few
    spent: int = 0
    penalties: Penalties = field(default_factory=Penalties)

    def next_beam(self, position: Position, most: int) -> Iterator[SolverAttempt]:
        """Yield one beam, and learn from it after the caller has searched it."""
        beam = Beam(position, min(self.size, most), self.penalties, next(self.selections))
        yield beam
        self.offered += self.size
        self.spent += beam.searched
        self.size = min(self.size * self.growth // 100, Beam.MOST_NODES)
        if dead_end := beam.dead_end():
            self.penalties = self.penalties.after(dead_end)


def schedule_attempts(position: Position, nodes: int) -> Iterator[SolverAttempt]:
    """Beams of two series, with proofs between them, which together keep within `nodes`.

    The caller must search each attempt before it asks for the next.
    """
    # The quick series found the winnable deals of Forty Thieves, so it wins them all. Once a game
    # has a waste, the first beam is all of that series that is worth its nodes.
    quick_nodes = 1 if position.waste else QUICK_NODES
    quick = _BeamSeries(120, cycle([Selection.BY_TERMS]))
    strong = _BeamSeries(_GROWTH, cycle([Selection.BY_NETWORK, Selection.BY_NETWORK_FINELY]))
    proofs, spent_on_proofs = list(_PROOFS), 0
    stock = position.stock_count
    while (left := nodes - quick.spent - strong.spent - spent_on_proofs) and (stock or proofs):
        if proofs and quick.spent + strong.offered >= _wait(proofs[0][1], stock):
            kind, size = proofs.pop(0)
            yield (proof := kind(position, min(size, left)))
            spent_on_proofs += proof.searched
            if proof.has_won:  # the relaxed game, so more nodes would prove nothing there
                proofs = [each for each in proofs if each[0] is not kind]
        elif left < min(nodes, FIRST_ATTEMPT):
            return
        else:
            is_quick = quick.spent < quick_nodes and quick.spent <= strong.offered
            yield from (quick if is_quick else strong).next_beam(position, left)
            if nodes <= FIRST_ATTEMPT:
                return
