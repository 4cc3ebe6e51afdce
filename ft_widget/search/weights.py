"""The weights of the evaluation's terms, as tools/tune.py writes them in data/."""

import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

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
