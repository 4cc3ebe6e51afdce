"""The weights of the terms and of the networks, as the tools write them in data/."""

import struct
import tomllib
from array import array
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from .kernels.features import FEATURES, LANE_BITS, LANES, UNITS
from .kernels.terms import NAMES, pack_pair

FOLDER = Path(__file__).with_name("data")

Weights = Mapping[str, Sequence[int]]  # by a term's name: with a full stock, and with an empty one


@cache
def read_weights(name: str) -> Weights:
    groups = tomllib.loads((FOLDER / f"{name}.toml").read_text(encoding="utf-8"))
    return {f"{group}.{term}": pair for group in groups for term, pair in groups[group].items()}


def pack(weights: Weights) -> list[int]:
    """The weights in the order of the terms, as memory holds them."""
    return [pack_pair(*weights.get(name, (0, 0))) for name in NAMES]


def read_network(name: str) -> Sequence[int]:
    """Each feature's units, and then each hidden unit's weights, its bias and its own weight."""
    data = (FOLDER / f"{name}.bin").read_bytes()
    return struct.unpack(f"<{len(data) // 2}h", data)


def pack_network(numbers: Sequence[int]) -> Sequence[int]:
    """A network as memory holds it."""
    cells, end = [0] * (FEATURES * UNITS // LANES), FEATURES * UNITS
    for lane in range(LANES):
        units = zip(cells, numbers[lane:end:LANES], strict=True)
        cells = [cell + (unit << lane * LANE_BITS) for cell, unit in units]
    return array("q", [*cells, *numbers[end:]])


@cache
def judges(name: str) -> tuple[Sequence[int], Sequence[int]]:
    """The terms' weights and the network of "planner" or "solver", for `Workspace.weigh`."""
    return pack(read_weights(name)), pack_network(read_network(name))
