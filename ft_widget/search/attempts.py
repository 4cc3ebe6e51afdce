"""The solver's two kinds of attempt: a beam, which is quick, and a complete search, which proves."""

from __future__ import annotations

from collections.abc import Iterator

from . import jobs, weights
from . import layout as at
from .beam import COMPLETE, GROWING, SOLVED
from .workspace import Workspace

_SLICE = 4000  # nodes between two chances to stop; a fraction of a second even uncompiled


class Attempt:
    """One search of at most `nodes` nodes, from a position with `stock` cards to draw."""

    def __init__(self, space: Workspace, nodes: int, stock: int) -> None:
        self.space, self._nodes, self._stock = space, nodes, stock
        self._layer = GROWING
        space.weigh(at.PLAY, weights.read("solver"))
        space.write(at.PEEKS, [True])

    @property
    def searched(self) -> int:
        return self.space[at.SEARCHED]

    @property
    def solved(self) -> bool:
        return self._layer == SOLVED

    @property
    def proved_lost(self) -> bool:
        return False

    def slices(self) -> Iterator[None]:
        """Search from the loaded position, with a pause now and then."""
        raise NotImplementedError

    def steps(self) -> list[int]:
        """The steps to the win that was found."""
        space, node = self.space, self.space[at.BEST]
        backwards = space.steps_to(node)[::-1]
        while parent := space[node + at.PARENT]:
            node = parent
        mark, step = space[node + at.STEP], at.DRAW_STEP
        while mark:
            backwards.append(step)
            mark, step = divmod(space[mark], at.STEPS)
        return backwards[::-1]

    def _search_layer(self, stock: int, nodes: int, seeds: int, patience: int) -> Iterator[None]:
        job = jobs.FIRST_LAYER if stock == self._stock else jobs.NEXT_LAYER
        self._layer = self.space.run(job, nodes, seeds)
        while self._layer == GROWING:
            yield
            self._layer = self.space.run(jobs.GROW_LAYER, patience, _SLICE)


class Beam(Attempt):
    """Shares its nodes among the draws, and follows the best positions from each to the next."""

    PATIENCE = 12  # after each seed
    NODES_PER_SEED = 6  # about the fewest that a seed takes
    LAST_SHARES = 4  # the layer after the last draw gets so many shares of the nodes
    WIDEST = 300_000  # nodes in a layer
    MOST_NODES = 16_000_000  # which keeps it under 800 MB

    def __init__(self, nodes: int, stock: int) -> None:
        shares = stock + self.LAST_SHARES
        self._widest = min(self.WIDEST, 2 * self.LAST_SHARES * nodes // shares + 1)
        seeds = self._seeds(self._widest)
        draws = nodes // self.NODES_PER_SEED + stock
        super().__init__(
            Workspace(self._widest, seeds=seeds, draws=draws, trail=nodes), nodes, stock
        )

    def slices(self) -> Iterator[None]:
        for stock in range(self._stock, -1, -1):
            left = self._nodes - self.searched
            nodes = min(self._widest, left // (stock + self.LAST_SHARES) if stock else left)
            if not nodes:
                return
            patience = self.PATIENCE if stock else max(self.PATIENCE, nodes // 8)
            seeds = min(self._seeds(nodes), self.space.spare_draws)
            yield from self._search_layer(stock, nodes, seeds, patience)

    def _seeds(self, nodes: int) -> int:
        return nodes // self.NODES_PER_SEED + 1


class Proof(Attempt):
    """Tries every move from every position, and gives up when its nodes run out."""

    MOST_NODES = 1_000_000  # which keeps it under 600 MB

    def __init__(self, nodes: int, stock: int) -> None:
        room = nodes if stock else 0
        super().__init__(Workspace(nodes, seeds=room, draws=room, trail=room), nodes, stock)
        self.space.write(at.THOROUGH, [True])

    @property
    def proved_lost(self) -> bool:
        return self._layer == COMPLETE

    def slices(self) -> Iterator[None]:
        for stock in range(self._stock, -1, -1):
            left = self._nodes - self.searched
            yield from self._search_layer(stock, left, self._nodes, self._nodes)
            if self._layer != COMPLETE:
                return
