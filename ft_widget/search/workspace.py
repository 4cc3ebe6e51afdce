"""The memory of one search, as Python sees it: positions go in, and steps come out."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from ..engine.cards import DECK, KING, Card
from ..engine.table import Table
from . import jobs
from . import layout as at
from .frontier import table_slots
from .native import compiled, warm_up
from .weights import TERMS, Weights, pack

_BITS = {card: 1 << index for index, card in enumerate(DECK)}


class Workspace:
    """Memory for one thread at a time.

    It holds `nodes` nodes at once. For the solver it also holds `seeds` seeds at once, the
    waste piles of `draws` draws, and a trail of `trail` steps.
    """

    def __init__(
        self,
        nodes: int,
        *,
        seeds: int = 0,
        draws: int = 0,
        trail: int = 0,
        native: bool | None = None,
    ) -> None:
        areas = {
            at.COLUMN_AREA: at.MOST_COLUMN_PILES * at.PILE_SIZE,
            at.WASTE_AREA: (at.CARDS_IN_PLAY + draws) * at.PILE_SIZE,
            at.NODE_AREA: (nodes + 1) * at.NODE_SIZE,
            at.TABLE_AREA: 2 * table_slots(nodes),
            at.QUEUE_AREA: nodes + 2,
            at.OUTPUT_AREA: nodes,
            at.SEED_AREA: seeds * at.NODE_SIZE,
            at.TRAIL_AREA: trail,
        }
        self.memory, self._run = _allocate(
            at.HEAD_SIZE + sum(areas.values()), compiled() if native is None else native
        )
        address = at.HEAD_SIZE
        for area, cells in areas.items():
            self.memory[area] = address
            address += cells

    def __getitem__(self, address: int) -> int:
        return int(self.memory[address])

    def run(self, job: int, a: int = 0, b: int = 0, c: int = 0) -> int:
        return self._run(self.memory, job, a, b, c)

    def write(self, address: int, numbers: Sequence[int]) -> None:
        self.memory[address : address + len(numbers)] = numbers

    def weigh(self, judge: int, weights: Weights) -> None:
        """Set a judge's weights, for the positions loaded from now on."""
        self.write(at.WEIGHTS + judge * TERMS, pack(weights))

    def load(self, table: Table, stock: Sequence[Card] = ()) -> None:
        self.write(at.INPUT, encode(table, stock))
        self.run(jobs.LOAD)

    def outputs(self, count: int) -> list[int]:
        return [self[self[at.OUTPUT_AREA] + index] for index in range(count)]

    def steps_to(self, node: int) -> list[int]:
        """The steps from the root of a node's turn to the node."""
        steps = []
        while parent := self[node + at.PARENT]:
            steps.append(self[node + at.STEP])
            node = parent
        return steps[::-1]


def encode(table: Table, stock: Sequence[Card]) -> list[int]:
    """A position as `state.load` reads it."""
    numbers = [
        sum((1 << height) - 1 << suit * KING for suit, height in enumerate(table._heights[i::2]))
        for i in range(2)
    ]
    for pile in (*table.tableau, table.waste, stock[::-1]):
        numbers += map(_BITS.__getitem__, pile)
        numbers.append(0)
    return numbers


def _allocate(cells: int, native: bool) -> tuple[Any, Callable[..., int]]:
    """Zeroed memory and the function that runs jobs in it. Python is fastest on a plain list."""
    if not native:
        return [0] * cells, jobs.run
    warm_up()
    import numpy as np

    from .compiler import run

    return np.zeros(cells, np.int64), run
