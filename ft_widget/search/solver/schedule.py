"""Which attempt comes next: ever larger beams of two series, with proofs between them."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import cycle

from ...engine import Position
from ..core.workspace import Seeding
from .attempts import Attempt, Beam, LooseProof, Proof
from .regrets import Regrets, learn

FIRST_ATTEMPT = 10_000  # nodes; enough for most endgames and for the easier deals
QUICK_NODES = 100_000  # for the beams that do without the network

_PROOFS: tuple[tuple[type[Proof], int], ...] = (
    *((Proof, FIRST_ATTEMPT), (LooseProof, FIRST_ATTEMPT)),
    *((Proof, 230_000), (LooseProof, 150_000)),
    *((Proof, Proof.MOST_NODES), (LooseProof, Proof.MOST_NODES)),
)
_EVEN_STOCK = 42  # with so many cards to draw, a proof waits for as many nodes of beams
_SOONEST = 0.3


@dataclass
class _Series:
    """Beams that each learn from the dead end of the one before."""

    percent: int  # the size of each, as against the one before
    seedings: Iterator[Seeding]
    size: int = FIRST_ATTEMPT
    spent: int = 0
    regrets: Regrets = field(default_factory=Regrets)

    def beam(self, position: Position, most: int) -> Iterator[Attempt]:
        yield (beam := Beam(position, min(self.size, most), self.regrets, next(self.seedings)))
        self.spent += beam.searched
        self.size = min(self.size * self.percent // 100, Beam.MOST_NODES)
        if end := beam.dead_end():
            self.regrets = learn(self.regrets, end)


def attempts(position: Position, nodes: int) -> Iterator[Attempt]:
    """Each must be searched before the next is asked for. Together they keep within `nodes`."""
    # The quick series is what the catalogue's deals were found with, so it wins them all.
    quick = _Series(120, cycle([Seeding.BY_TERMS]))
    wise = _Series(140, cycle([Seeding.BY_OUTLOOK, Seeding.FINELY]))
    proofs = list(_PROOFS)
    stock, proved = position.stock_count, 0
    wait = max((stock / _EVEN_STOCK) ** 4, _SOONEST) if stock else 0
    while (left := nodes - quick.spent - wise.spent - proved) and (stock or proofs):
        if proofs and quick.spent + wise.spent >= wait * proofs[0][1]:
            kind, size = proofs.pop(0)
            yield (proof := kind(position, min(size, left)))
            proved += proof.searched
        elif left < min(nodes, FIRST_ATTEMPT):
            return
        else:
            is_quick = quick.spent < QUICK_NODES and quick.spent <= wise.spent
            yield from (quick if is_quick else wise).beam(position, left)
            if nodes <= FIRST_ATTEMPT:
                return
