"""The solver's kernels: a beam with one layer for each draw.

A layer's seeds are the best nodes of the layer before. One best-first search goes on from
them all until the layer is full. The trail remembers how every node was reached.
"""

from . import memory as at
from .frontier import pop
from .memory import FREE_NODE, LAST_SEED, NEXT_SEED, NODE_SIZE, STEP, STEPS, STOCK_COUNT
from .positions import copy_position, count_stock, turn_card
from .registry import Memory, kernel
from .turn import add_root, begin, expand, has_won, is_full, select

GROWING, COMPLETE, FULL, SOLVED = range(4)  # what a layer can be


@kernel
def first_layer(m: Memory, nodes: int) -> int:
    m[at.FREE_TRAIL] = m[at.TRAIL_AREA]
    m[NEXT_SEED] = m[LAST_SEED] = 0
    begin(m, nodes)
    add_root(m, at.START)
    return GROWING


@kernel
def next_layer(m: Memory, nodes: int, seeds: int) -> int:
    """Keep the best nodes as seeds, and draw."""
    m[NEXT_SEED] = m[LAST_SEED] = m[at.SEED_AREA]
    for index in range(select(m, seeds)):
        node = m[m[at.OUTPUT_AREA] + index]
        copy_position(m, node, m[LAST_SEED])
        m[m[LAST_SEED] + STEP] = _mark_of(m, node)
        m[LAST_SEED] += NODE_SIZE
    _extend_trail(m)
    count_stock(m, m[STOCK_COUNT] - 1)
    begin(m, nodes)
    return GROWING


@kernel
def grow_layer(m: Memory, nodes: int) -> int:
    """Search about so many nodes more, and say what the layer is then."""
    stop = m[at.SEARCHED] + nodes
    while m[at.SEARCHED] < stop:
        if has_won(m):
            return SOLVED
        if is_full(m):
            return FULL
        if m[NEXT_SEED] != m[LAST_SEED]:
            turn_card(m, m[NEXT_SEED])
            add_root(m, m[NEXT_SEED])
            m[NEXT_SEED] += NODE_SIZE
        elif m[at.QUEUE_LENGTH]:
            expand(m, pop(m))
        else:
            return COMPLETE
    return GROWING


@kernel
def _mark_of(m: Memory, node: int) -> int:
    """Where a node of this layer will stand in the trail."""
    return m[at.FREE_TRAIL] + (node - m[at.NODE_AREA]) // NODE_SIZE


@kernel
def _extend_trail(m: Memory) -> None:
    """Write for each node the mark of the one before it, and the step between them."""
    for node in range(m[at.NODE_AREA], m[FREE_NODE], NODE_SIZE):
        if m[node + at.PARENT]:
            m[_mark_of(m, node)] = _mark_of(m, m[node + at.PARENT]) * STEPS + m[node + STEP]
        else:
            m[_mark_of(m, node)] = m[node + STEP] * STEPS + at.DRAW_STEP
    m[at.FREE_TRAIL] = _mark_of(m, m[FREE_NODE])
