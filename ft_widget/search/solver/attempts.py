"""The solver's attempts: a quick beam, and complete searches that can prove a loss."""

from abc import ABC, abstractmethod
from collections.abc import Iterator

from ...engine import Position, Table, table_of
from ..kernels.beam import COMPLETE, GROWING, SOLVED
from ..runtimes.workspace import Workspace
from ..weights import judges
from .regrets import Regrets

_SLICE = 4000  # nodes between two chances to stop; a fraction of a second even uncompiled


class Attempt(ABC):
    """One search of at most `nodes` nodes, with a layer for each draw."""

    def __init__(self, position: Position, nodes: int, space: Workspace) -> None:
        self._space, self._nodes, self._stock = space, nodes, position.stock_count
        self._layer = GROWING
        space.weigh(*judges("solver"))
        space.load(table_of(position), position.stock)

    @abstractmethod
    def slices(self) -> Iterator[None]:
        """Do the search, with a pause now and then."""

    @property
    def searched(self) -> int:
        return self._space.searched

    @property
    def verdict(self) -> str:
        return "winnable" if self._layer == SOLVED else "unknown"

    def dead_end(self) -> Table | None:
        """Where the best line ended."""
        return self._space.table(self._space.best) if self._space.best else None

    def steps(self) -> list[int]:
        """The steps to the win that was found."""
        return self._space.steps_to(self._space.best)

    def _search_layer(self, stock: int, nodes: int, seeds: int) -> Iterator[None]:
        space, first = self._space, stock == self._stock
        self._layer = space.first_layer(nodes) if first else space.next_layer(nodes, seeds)
        while self._layer == GROWING:
            yield
            self._layer = space.grow_layer(_SLICE)


class Beam(Attempt):
    """Shares its nodes among the draws, and follows the best positions from each to the next."""

    NODES_PER_SEED = 14
    MOST_NODES = 4_000_000

    def __init__(self, position: Position, nodes: int, regrets: Regrets, seeding: int) -> None:
        stock = position.stock_count
        share = nodes // (stock + 4) + 1
        self._widest = min(8 * share, nodes)
        self._seeds = seeds = share // self.NODES_PER_SEED + 1
        space = Workspace(
            self._widest, seeds=seeds, draws=seeds * stock, trail=nodes, peeks=True, seeding=seeding
        )
        space.regret(*regrets)
        super().__init__(position, nodes, space)

    def slices(self) -> Iterator[None]:
        for stock in range(self._stock, -1, -1):
            left = self._nodes - self.searched
            # Most layers need little, so one may take twice its share. The last takes the rest.
            nodes = min(2 * left // (stock + 8) if stock else left, self._widest)
            if not nodes:
                return
            yield from self._search_layer(stock, nodes, self._seeds)


class Proof(Attempt):
    """Tries every move from every position, and gives up when its nodes run out."""

    MOST_NODES = 640_000  # which keeps it under 400 MB

    def __init__(
        self, position: Position, nodes: int, *, peeks: bool = True, loose: bool = False
    ) -> None:
        self._draws = position.stock_count if peeks else 0
        room = nodes if self._draws else 0
        space = Workspace(
            nodes, seeds=room, draws=room, trail=room, peeks=peeks, thorough=True, loose=loose
        )
        super().__init__(position, nodes, space)

    @property
    def verdict(self) -> str:
        return "unwinnable" if self._layer == COMPLETE else super().verdict

    def slices(self) -> Iterator[None]:
        for stock in range(self._stock, self._stock - self._draws - 1, -1):
            yield from self._search_layer(stock, self._nodes - self.searched, self._nodes)
            if self._layer != COMPLETE:
                return


class LooseProof(Proof):
    """A proof in the easier game, where a win says nothing.

    Unless it `peeks`, any unseen card may come to hand at any time, so it holds for every order.
    """

    def __init__(self, position: Position, nodes: int, *, peeks: bool = True) -> None:
        super().__init__(position, nodes, peeks=peeks, loose=True)

    @property
    def verdict(self) -> str:
        return "unwinnable" if self._layer == COMPLETE else "unknown"

    def dead_end(self) -> None:
        return None
