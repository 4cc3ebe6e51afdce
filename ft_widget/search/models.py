"""The files of the two models: the weights of the terms, and the network.

A network's file is a header of text, an empty line, and then the 16-bit numbers of `Network` in
core/models/network.h. The header names the sizes of its layers and all its features.
"""

import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

DATA = Path(__file__).with_name("data")

# For each term's name: its weight with a full stock, and its weight with an empty one.
Weights = Mapping[str, Sequence[int]]


class ModelShape(NamedTuple):
    """What the core expects of the models."""

    units: int  # of an item
    width: int  # of a layer
    one: int  # the integer that stands for 1.0 in the network's weights
    size: int  # of the network, in bytes
    features: Mapping[str, int]  # how many there are in each table
    terms: list[str]

    @property
    def header(self) -> bytes:
        facts = {"units": self.units, "width": self.width, "one": self.one, "bytes": self.size}
        lines = [f"{name} {number}" for name, number in {**facts, **self.features}.items()]
        return "\n".join(["ft_widget network", *lines, "", ""]).encode()


@cache
def read_weights(player: str) -> Weights:
    groups = tomllib.loads((DATA / f"{player}.toml").read_text(encoding="utf-8"))
    return {f"{group}.{term}": pair for group in groups for term, pair in groups[group].items()}


def read_network(path: Path, shape: ModelShape) -> bytes:
    """The numbers in a network's file. A file of another shape is refused."""
    header, _, numbers = path.read_bytes().partition(b"\n\n")
    lines = zip_longest(header.splitlines(), shape.header.strip().splitlines(), fillvalue=b"")
    for found, wanted in lines:
        if found != wanted:
            raise ValueError(
                f"{path.name} does not fit the search: its header has {ascii(found[:40])[1:]}"
                f" where {wanted.decode()!r} is needed"
            )
    if len(numbers) != shape.size:
        raise ValueError(f"{path.name} has {len(numbers)} bytes of weights, and not {shape.size}")
    return numbers
