"""The outlook: a small neural network's guess at the odds of winning from the end of a turn.

Each part of the table adds up its features' units and drops those below zero. The parts of a
kind are pooled, and a hidden layer weighs the pools.
"""

from .. import memory as at
from ..features import CELLS, FEATURES, HIDDEN, KINDS, LANE_BITS, LANES, LIST_SIZE, ONE, UNITS
from ..memory import COLUMNS, PARTS, WASTE
from ..registry import Memory, kernel
from ..terms import POINT
from .survey import survey

_SIGN_BIT = LANE_BITS - 1
_SIGNS = sum(1 << lane * LANE_BITS + _SIGN_BIT for lane in range(LANES))
_LANE, _TWO_LANES = (1 << LANE_BITS) - 1, (1 << 2 * LANE_BITS) - 1
_EVEN = _LANE | _LANE << 2 * LANE_BITS


@kernel
def outlook(m: Memory, node: int) -> int:
    """The logarithm of the odds, in thousandths."""
    survey(m, node)
    for part in range(m[at.FIRST], PARTS):
        _add_up(m, part)
    _pool(m, 0, m[at.FIRST], COLUMNS)
    _pool(m, 1, WASTE, WASTE + 1)
    _pool(m, 2, WASTE + 1, PARTS)
    score, weights = 0, at.NETWORK + FEATURES * CELLS
    for _ in range(HIDDEN):
        hidden = m[weights + KINDS * UNITS] * ONE
        for unit in range(KINDS * UNITS):
            hidden += m[weights + unit] * m[at.POOLS + unit]
        score += max(hidden, 0) * m[weights + KINDS * UNITS + 1]
        weights += KINDS * UNITS + 2
    return score * POINT // ONE**3


@kernel
def _add_up(m: Memory, part: int) -> None:
    """Most of the network's time is spent here, so each of the eight cells has a variable."""
    features = at.FEATURE_LISTS + part * LIST_SIZE
    a = b = c = d = e = f = g = h = _SIGNS  # so that a lane's top bit says that it is not negative
    for index in range(m[features]):
        row = at.NETWORK + m[features + 1 + index] * CELLS
        a, b, c, d = a + m[row], b + m[row + 1], c + m[row + 2], d + m[row + 3]
        e, f, g, h = e + m[row + 4], f + m[row + 5], g + m[row + 6], h + m[row + 7]
    units = at.PART_UNITS + part * CELLS
    m[units], m[units + 1], m[units + 2], m[units + 3] = a, b, c, d
    m[units + 4], m[units + 5], m[units + 6], m[units + 7] = e, f, g, h


@kernel
def _pool(m: Memory, kind: int, first: int, end: int) -> None:
    for cell in range(CELLS):
        even = odd = 0  # lanes, apart so that their sums have room
        for part in range(first, end):
            units = m[at.PART_UNITS + part * CELLS + cell]
            signs = units & _SIGNS
            units &= signs - (signs >> _SIGN_BIT)
            even, odd = even + (units & _EVEN), odd + (units >> LANE_BITS & _EVEN)
        pool = at.POOLS + kind * UNITS + cell * LANES
        m[pool], m[pool + 1] = even & _TWO_LANES, odd & _TWO_LANES
        m[pool + 2], m[pool + 3] = even >> 2 * LANE_BITS, odd >> 2 * LANE_BITS
