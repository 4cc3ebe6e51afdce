"""The solver's attempts: a quick beam, and complete searches that can prove a loss."""

from collections.abc import Iterator

from ...engine import Position, Table
from ..core.messages import Node, Start, Step
from ..core.workspace import Method, Outcome, Seeding
from ..workspaces import workspace
from .regrets import Regrets


class Attempt:
    """One search of at most `nodes` nodes, with a layer for each draw."""

    def __init__(
        self,
        position: Position,
        nodes: int,
        method: Method,
        regrets: Regrets | None = None,
        *,
        peeks: bool = True,
    ) -> None:
        self.searched = 0
        self._start = Start.of(position, position.stock)
        self._nodes, self._method, self._peeks = nodes, method, peeks
        self._regrets = regrets or Regrets()
        self._outcome = Outcome.GROWING
        self._best: Node | None = None

    def slices(self) -> Iterator[None]:
        """Do the search, with a pause now and then."""
        with workspace("solver", peeks=self._peeks) as space:
            regrets = [*self._regrets.waste, *self._regrets.blocked]
            space.start_attempt(self._start, self._nodes, self._method, regrets)
            while self._outcome == Outcome.GROWING:
                yield
                self._outcome, self.searched, self._best = space.resume_attempt(self._start)

    @property
    def verdict(self) -> str:
        if self._outcome == Outcome.SOLVED and not self._method.is_loose:
            return "winnable"
        is_proved = self._outcome == Outcome.EXHAUSTED and self._method.is_proof
        return "unwinnable" if is_proved else "unknown"

    def dead_end(self) -> Table | None:
        """Where the best line ended."""
        return self._best.table if self._best and not self._method.is_loose else None

    def steps(self) -> tuple[Step, ...]:
        """The steps to the win that was found."""
        assert self._best
        return self._best.steps


class Beam(Attempt):
    """Shares its nodes among the draws, and follows the best positions from each to the next."""

    MOST_NODES = 4_000_000

    def __init__(self, position: Position, nodes: int, regrets: Regrets, seeding: Seeding) -> None:
        method = Method(is_proof=False, uses_cuts=seeding != Seeding.BY_TERMS, seeding=seeding)
        super().__init__(position, nodes, method, regrets)


class Proof(Attempt):
    """Tries every move from every position, and gives up when its nodes run out."""

    MOST_NODES = 640_000
    METHOD = Method(is_proof=True)

    def __init__(self, position: Position, nodes: int, *, peeks: bool = True) -> None:
        super().__init__(position, nodes, self.METHOD, peeks=peeks)


class LooseProof(Proof):
    """A proof in the easier game, where a win says nothing.

    Unless it `peeks`, any unseen card may come to hand at any time, so it holds for every order.
    """

    METHOD = Method(is_proof=True, is_loose=True)
