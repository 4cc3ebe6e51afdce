"""The solver's kernels: a beam with one layer for each draw.

A layer's seeds are the best nodes of the layer before. One best-first search goes on from
them all until the layer is full. The trail remembers how every node was reached.
"""

from . import memory as at
from .choice import merit
from .frontier import forget, is_full, pop, push
from .memory import FREE_NODE, LAST_SEED, NEXT_SEED, NODE_SIZE, STEP, STEPS, STOCK_COUNT, VALUE
from .positions import copy_position, count_columns, count_stock, turn_card
from .proofs.cut import cut
from .proofs.loose import add_loose, expand_loose
from .registry import Memory, kernel
from .turn import ANY_MARGIN, add_root, begin, expand, has_won, select

_PROPOSED = 2  # nodes for each seed, for the network to choose from
_DEAD = -(1 << 29)  # the value of a node that the waste cut has ruled out
GROWING, COMPLETE, FULL, SOLVED = range(4)  # what a layer can be


@kernel
def first_layer(m: Memory, nodes: int) -> int:
    m[at.FREE_TRAIL] = m[at.TRAIL_AREA]
    m[NEXT_SEED] = m[LAST_SEED] = 0
    begin(m, nodes)
    _plant(m, at.START)
    return GROWING


@kernel
def next_layer(m: Memory, nodes: int, seeds: int) -> int:
    """Keep the best nodes as seeds, and draw."""
    m[NEXT_SEED] = m[LAST_SEED] = m[at.SEED_AREA]
    for _ in range(min(seeds, _queue_seeds(m, seeds))):
        node = pop(m)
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
            _plant(m, m[NEXT_SEED])
            m[NEXT_SEED] += NODE_SIZE
        elif m[at.QUEUE_LENGTH]:
            _grow(m, pop(m))
        else:
            return COMPLETE
    return GROWING


@kernel
def _queue_seeds(m: Memory, seeds: int) -> int:
    """Queue the nodes that may go on, and say how many they are."""
    if m[at.THOROUGH]:
        for node in range(m[at.NODE_AREA], m[FREE_NODE], NODE_SIZE):
            if m[node + VALUE] != _DEAD:
                push(m, node, 0)
        return m[at.QUEUE_LENGTH]
    by_terms = m[at.SEEDING] == at.BY_TERMS
    found = select(m, seeds if by_terms else seeds * _PROPOSED, ANY_MARGIN)
    forget(m)
    for index in range(found):
        node = m[m[at.OUTPUT_AREA] + index]
        worth = m[node + VALUE] if by_terms else merit(m, node)
        m[node + at.BONUS] += worth - m[node + VALUE]
        push(m, node, worth)
    return found


@kernel
def _plant(m: Memory, position: int) -> None:
    if m[at.LOOSE]:
        copy_position(m, position, m[FREE_NODE])
        add_loose(m)
    else:
        add_root(m, position)


@kernel
def _grow(m: Memory, node: int) -> None:
    # A beam cannot spare the time for more than its seeds.
    doubts = m[at.THOROUGH] or (m[at.SEEDING] != at.BY_TERMS and not m[node + at.PARENT])
    if doubts and cut(m, node, count_columns(m)) != at.EMPTY:
        m[node + VALUE] = _DEAD
    elif m[at.LOOSE]:
        expand_loose(m, node)
    else:
        expand(m, node)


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
