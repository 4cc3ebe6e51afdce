"""The planner's choice: the terms propose a few ends to a turn, and the network picks one."""

from . import memory as at
from .judges.network import outlook
from .memory import STOCK_COUNT, VALUE, WON
from .registry import Memory, kernel
from .terms import POINT
from .turn import search_turn, select

OUTLOOK_WEIGHT = 4  # as against the terms
_MOST_PROPOSED, _PATIENCE_EACH = 16, 50
_MARGIN = 4 * POINT  # how far behind the best by the terms they may be


@kernel
def choose(m: Memory, patience: int) -> int:
    """The planner's end to the turn that begins HERE."""
    best, most = search_turn(m, patience), -WON
    count = min(1 + patience // _PATIENCE_EACH, _MOST_PROPOSED)
    found = select(m, count, _MARGIN) if m[STOCK_COUNT] else 0
    if found < 2:
        return best
    for index in range(found):
        node = m[m[at.OUTPUT_AREA] + index]
        worth = merit(m, node)
        if worth > most:
            best, most = node, worth
    return best


@kernel
def merit(m: Memory, node: int) -> int:
    """The outlook, steadied by the terms. With an empty stock, the terms alone."""
    if not m[STOCK_COUNT]:
        return m[node + VALUE]
    return m[node + VALUE] - m[node + at.BONUS] + OUTLOOK_WEIGHT * outlook(m, node)
