"""The planner's choice: the terms propose a few ends to a turn, and the network picks one."""

from . import memory as at
from .judges.evaluation import count_spaces
from .judges.network import outlook
from .memory import PARENT, STOCK_COUNT, VALUE, WASTE, WON
from .registry import Memory, kernel
from .terms import POINT
from .turn import search_turn, select

OUTLOOK_WEIGHT = 4  # as against the terms
_MOST_PROPOSED, _PATIENCE_EACH = 16, 64
_MARGIN = 4 * POINT  # how far behind the best by the terms they may be
_MOST_PUT_OFF = 2 * POINT  # more would win no more, and leave the next search more to find


@kernel
def choose(m: Memory, patience: int, waits: bool) -> int:
    """The best end to the turn that begins HERE, for a planner that `waits` with some steps."""
    best, most = search_turn(m, patience), -WON
    count = min(1 + patience // _PATIENCE_EACH, _MOST_PROPOSED)
    found, others = select(m, count, _MARGIN) if m[STOCK_COUNT] else 0, 0
    for index in range(1, found):
        others += not waits or put_off(m, m[m[at.OUTPUT_AREA] + index]) != put_off(m, best)
    for index in range(found if others else 0):
        node = m[m[at.OUTPUT_AREA] + index]
        worth = merit(m, node)
        if worth > most:
            best, most = node, worth
    return best


@kernel
def put_off(m: Memory, end: int) -> int:
    """Where to stop on the way to `end`, and draw.

    A draw covers the waste and nothing else. So the steps after the last one from the waste can
    as well be made with one more card known. Those that make a space or gain much are not left.
    """
    stop = node = end
    while m[STOCK_COUNT] and m[node + PARENT] and m[m[node + PARENT] + WASTE] == m[end + WASTE]:
        node = m[node + PARENT]
        is_near = m[node + VALUE] >= m[end + VALUE] - _MOST_PUT_OFF
        if is_near and count_spaces(m, node) >= count_spaces(m, end):
            stop = node
    return stop


@kernel
def merit(m: Memory, node: int) -> int:
    """The outlook, steadied by the terms. With an empty stock, the terms alone."""
    if not m[STOCK_COUNT]:
        return m[node + VALUE]
    return m[node + VALUE] - m[node + at.BONUS] + OUTLOOK_WEIGHT * outlook(m, node)
