"""The network's first layer, which reads each part item by item, and its gradient.

As operations on whole tensors this takes twice as long as all the rest, so Numba compiles it.
An item is ten features and a surprise. `sums` has a row for each part, and one more for the luck.
"""

from typing import Any

import numba
import numpy as np

Array = Any

KINDS = np.array([0] + [1] * 4 + [2] * 13 + [3])  # of the waste, suits, columns and whole table
PARTS, ITEM = len(KINDS), 11


def _read(
    features: Array, memory: Array, lengths: Array, items: Array, units: Array, sums: Array
) -> None:
    """Fill in the `units` of each item, and add them to the `sums`."""
    item, size = 0, features.shape[1]
    last = np.zeros(size, np.float32)
    for position in range(len(lengths)):
        for part in range(PARTS):
            kind, last[:] = KINDS[part], 0
            for _ in range(lengths[position, part]):
                for unit in range(size):
                    last[unit] *= memory[kind, unit]
                for index in range(ITEM - 1):
                    feature = items[item, index]
                    for unit in range(size):
                        last[unit] += features[feature, unit]
                surprise = np.float32(items[item, -1])
                for unit in range(size):
                    units[item, unit] = last[unit] = max(last[unit], np.float32(0))
                    sums[part, position, unit] += last[unit]
                    sums[PARTS, position, unit] += surprise * last[unit]
                item += 1


def _read_back(
    memory: Array,
    lengths: Array,
    items: Array,
    units: Array,
    to_sums: Array,
    to_features: Array,
    to_memory: Array,
) -> None:
    """From the gradient of the sums, add up those of the features and the memory."""
    item, size = len(items), memory.shape[1]
    slope = np.zeros(size, np.float32)
    for position in range(len(lengths) - 1, -1, -1):
        for part in range(PARTS - 1, -1, -1):
            kind, slope[:] = KINDS[part], 0
            for _ in range(lengths[position, part]):
                item -= 1
                surprise = np.float32(items[item, -1])
                for unit in range(size):
                    to_memory[kind, unit] += slope[unit] * units[item, unit]
                for unit in range(size):
                    own = to_sums[part, position, unit] + surprise * to_sums[PARTS, position, unit]
                    is_on = np.float32(units[item, unit] > 0)
                    slope[unit] = is_on * (own + memory[kind, unit] * slope[unit])
                for index in range(ITEM - 1):
                    feature = items[item, index]
                    for unit in range(size):
                        to_features[feature, unit] += slope[unit]


read, read_back = (numba.njit(it, fastmath=True, nogil=True) for it in (_read, _read_back))
