"""The memory of one search, behind typed calls. Its callers read no memory, and name no job."""

from array import array
from collections.abc import Sequence
from typing import NewType

from ...engine import KING, PLACE_IN_DECK, Card, Pile, Rules, Table
from ..kernels import entry
from ..kernels import memory as at
from ..kernels.frontier import table_slots
from ..kernels.terms import pack_pair
from .loading import allocate
from .slices import pause

Node = NewType("Node", int)  # a position of the latest turn or layer; only its workspace reads it

_BITS = {card: 1 << place for card, place in PLACE_IN_DECK.items()}
_CARDS = {bit: card for card, bit in _BITS.items()}


class Workspace:
    """Memory for one search at a time.

    It holds `nodes` nodes at once. For the solver it also holds `seeds` seeds at once, the
    waste piles of `draws` draws, and a trail of `trail` steps. If it `peeks`, its evaluation sees
    the stock's order. A `thorough` one tries every move, a `loose` one does so in the easier
    game, and a `plain` one is not compiled.
    """

    def __init__(
        self,
        nodes: int,
        *,
        seeds: int = 0,
        draws: int = 0,
        trail: int = 0,
        peeks: bool = False,
        thorough: bool = False,
        loose: bool = False,
        seeding: int = at.BY_TERMS,
        plain: bool = False,
    ) -> None:
        areas = {
            at.COLUMN_AREA: at.MOST_COLUMN_PILES * at.PILE_SIZE,
            at.WASTE_AREA: (at.CARDS_IN_PLAY + draws) * at.PILE_SIZE,
            at.NODE_AREA: (nodes + 1) * at.NODE_SIZE,
            at.TABLE_AREA: 2 * table_slots(nodes),
            at.CUT_AREA: at.QUESTIONS * at.QUESTION_SIZE * (peeks or thorough),
            at.MEMO_AREA: 2 * at.MEMOS * (not seeds and not thorough),
            at.QUEUE_AREA: nodes + 2,
            at.OUTPUT_AREA: nodes,
            at.SEED_AREA: seeds * at.NODE_SIZE,
            at.TRAIL_AREA: trail,
        }
        self._memory, self._entry = allocate(at.HEAD_SIZE + sum(areas.values()), plain=plain)
        self._rules, address = Rules(), at.HEAD_SIZE
        for area, cells in areas.items():
            self._memory[area] = address
            address += cells
        self._memory[at.PEEKS], self._memory[at.THOROUGH] = int(peeks), int(thorough)
        self._memory[at.LOOSE], self._memory[at.SEEDING] = int(loose), seeding

    # Setting up. Piles are scored as they are made, so weights and regrets come before `load`.

    def weigh(self, terms: Sequence[int], network: Sequence[int] = ()) -> None:
        """Set the packed weights of the terms, and of the network."""
        self._write(at.NETWORK, network)
        self._write(at.WEIGHTS, terms)

    def regret(self, waste: Sequence[int], blocked: Sequence[int]) -> None:
        """Set what each card of the deck costs extra in the waste, and under a break."""
        for address, costs in (at.WASTE_REGRETS, waste), (at.BLOCKED_REGRETS, blocked):
            self._write(address, [pack_pair(cost, cost) for cost in costs])

    def load(self, table: Table, stock: Sequence[Card]) -> None:
        numbers = [
            sum((1 << height) - 1 << suit * KING for suit, height in enumerate(table.heights[i::2]))
            for i in range(2)
        ]
        for pile in (*table.tableau, table.waste, stock[::-1]):
            numbers += map(_BITS.__getitem__, pile)
            numbers.append(0)
        self._write(at.INPUT, numbers)
        self._rules = rules = table.rules
        self._memory[at.FIRST], self._memory[at.RUNS] = at.COLUMNS - rules.columns, int(rules.runs)
        self.reload()

    def reload(self) -> None:
        """Go back to the loaded position, and score it by the present weights."""
        self._run(entry.LOAD)

    # Searching from the loaded position.

    def search_turn(self, patience: int, count: int) -> list[Node]:
        """The planner's end to the turn, and the next best that differ from it for good."""
        ends = [Node(self._run(entry.CHOOSE, patience))]
        if count > 1:
            found, first = self._run(entry.SELECT, 2 * count), self._read(at.OUTPUT_AREA)
            others = (Node(self._read(first + index)) for index in range(found))
            ends += sorted(others, key=self.merit, reverse=True)
        return list(dict.fromkeys(ends))[:count]

    def put_off(self, end: Node) -> Node:
        """Where the planner stops on its way to `end`, since the rest can wait."""
        return Node(self._run(entry.PUT_OFF, end))

    def cut(self, nodes: int, columns: int) -> int:
        """How many cards lie in the part of the waste that so many columns cannot uncover."""
        return self._run(entry.CUT, nodes, columns)

    def play(self, patience: int, draws: int) -> int:
        """Play this turn and `draws` more, with the stock as it lies. Gives the outlook."""
        return self._run(entry.PLAY, patience, draws)

    def roll_out(self, patience: int, draws: int, shuffle: int) -> int:
        """Play `draws` turns after this one, on a numbered shuffle. Gives the outlook."""
        return self._run(entry.ROLL_OUT, patience, draws, shuffle)

    def shuffle(self, shuffle: int) -> None:
        """Start a roll-out that `play_on` goes through in parts."""
        self._run(entry.SHUFFLE, shuffle)

    def play_on(self, patience: int, draws: int) -> int:
        return self._run(entry.PLAY_ON, patience, draws)

    def first_layer(self, nodes: int) -> int:
        """The three calls about layers say how this one stands: GROWING, FULL, and so on."""
        return self._run(entry.FIRST_LAYER, nodes)

    def next_layer(self, nodes: int, seeds: int) -> int:
        return self._run(entry.NEXT_LAYER, nodes, seeds)

    def grow_layer(self, nodes: int) -> int:
        return self._run(entry.GROW_LAYER, nodes)

    # Reading what was found.

    start, here = Node(at.START), Node(at.HERE)  # the loaded position, and where `play` ended

    @property
    def searched(self) -> int:
        """How many nodes this workspace has ever judged."""
        return self._read(at.SEARCHED)

    @property
    def best(self) -> Node:
        return Node(self._read(at.BEST))

    def nodes(self) -> list[Node]:
        first, end = self._read(at.NODE_AREA), self._read(at.FREE_NODE)
        return [Node(address) for address in range(first, end, at.NODE_SIZE)]

    def value(self, node: Node) -> int:
        return self._read(node + at.VALUE)

    def merit(self, node: Node) -> int:
        return self._run(entry.MERIT, node)

    def score(self, node: Node) -> int:
        """The sum of a node's terms, still packed."""
        return self._run(entry.EVALUATE, node)

    def outlook(self, node: Node) -> int:
        return self._run(entry.OUTLOOK, node)

    def features(self) -> Sequence[int]:
        """The lists of the last outlook, as `survey` writes them."""
        numbers: Sequence[int] = self._memory[at.FEATURE_LISTS : at.PART_UNITS]
        return numbers

    def table(self, node: Node) -> Table:
        piles = range(node + self._read(at.FIRST), node + at.WASTE + 1)
        *tableau, waste = (self._pile(self._read(pile)) for pile in piles)
        home = self._read(node + at.HOME_ONCE), self._read(node + at.HOME_TWICE)
        suits = ((1 << KING) - 1 << suit * KING for suit in range(4))
        heights = tuple((cards & suit).bit_count() for suit in suits for cards in home)
        return Table(tuple(tableau), waste, heights, self._read(at.STOCK_COUNT), self._rules)

    def steps_to(self, node: Node) -> list[int]:
        """The steps from the loaded position to a node, through all the layers."""
        backwards = []
        while parent := self._read(node + at.PARENT):
            backwards.append(self._read(node + at.STEP))
            node = Node(parent)
        mark, step = self._read(node + at.STEP), at.DRAW_STEP
        while mark:
            backwards.append(step)
            mark, step = divmod(self._read(mark), at.STEPS)
        return backwards[::-1]

    def _pile(self, pile: int) -> Pile:
        memory, cards = self._memory, []
        while pile != at.EMPTY:
            cards.append(_CARDS[memory[pile + at.TOP]])
            pile = memory[pile + at.BELOW]
        return tuple(cards[::-1])

    def _read(self, address: int) -> int:
        number: int = self._memory[address]
        return number

    def _write(self, address: int, numbers: Sequence[int]) -> None:
        self._memory[address : address + len(numbers)] = array("q", numbers)

    def _run(self, job: int, a: int = 0, b: int = 0, c: int = 0) -> int:
        pause.get()()
        return self._entry(job, a, b, c)
