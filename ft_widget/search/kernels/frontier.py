"""The search's two containers: a queue with the best node first, and a table of those met."""

from . import memory as at
from .memory import ADDRESSES, QUEUE_LENGTH
from .positions import same_position
from .registry import Memory, kernel


@kernel
def push(m: Memory, node: int, priority: int) -> None:
    """Add to the queue, a binary heap. Of equals, the older node comes first."""
    heap, entry = m[at.QUEUE_AREA], priority * ADDRESSES - node
    m[QUEUE_LENGTH] += 1
    slot = m[QUEUE_LENGTH]
    while slot > 1 and m[heap + slot // 2] < entry:
        m[heap + slot] = m[heap + slot // 2]
        slot //= 2
    m[heap + slot] = entry


@kernel
def pop(m: Memory) -> int:
    heap, length = m[at.QUEUE_AREA], m[QUEUE_LENGTH] - 1
    first, entry = m[heap + 1], m[heap + length + 1]
    m[QUEUE_LENGTH] = length
    slot = 1
    while 2 * slot <= length:
        child = 2 * slot + (m[heap + 2 * slot + 1] > m[heap + 2 * slot])
        if m[heap + child] <= entry:
            break
        m[heap + slot] = m[heap + child]
        slot = child
    m[heap + slot] = entry
    return -first % ADDRESSES


@kernel
def table_slots(nodes: int) -> int:
    """A power of two that leaves the table half empty."""
    slots = 2
    while slots < 2 * nodes:
        slots *= 2
    return slots


@kernel
def forget(m: Memory) -> None:
    """Empty both containers."""
    m[at.EPOCH] += ADDRESSES
    m[QUEUE_LENGTH] = 0


@kernel
def is_new(m: Memory, node: int, key: int) -> bool:
    """Note a node by its key, unless one like it has been noted."""
    slot = key
    while True:
        entry = m[at.TABLE_AREA] + 2 * (slot & m[at.TABLE_MASK])
        known = m[entry] - m[at.EPOCH]
        if known <= 0:
            m[entry], m[entry + 1] = m[at.EPOCH] + node, key
            return True
        # A proof cannot rest on a hash.
        if m[entry + 1] == key and (not m[at.THOROUGH] or same_position(m, node, known)):
            return False
        slot += 1


@kernel
def is_full(m: Memory) -> bool:
    return m[at.FREE_NODE] == m[at.LAST_NODE]


@kernel
def keep(m: Memory, value: int, parent: int, step: int) -> None:
    """Count the first free node as searched."""
    node = m[at.FREE_NODE]
    m[at.FREE_NODE] += at.NODE_SIZE
    m[at.SEARCHED] += 1
    m[node + at.VALUE], m[node + at.PARENT], m[node + at.STEP] = value, parent, step
    if not m[at.BEST] or value > m[m[at.BEST] + at.VALUE]:
        m[at.BEST] = node
