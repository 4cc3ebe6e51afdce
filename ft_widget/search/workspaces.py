"""Workspaces with the weights of data/ in them, kept for the next search."""

import tomllib
from collections import defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

from .core.workspace import Shape, Workspace
from .threads import thread_number

FOLDER = Path(__file__).with_name("data")

Weights = Mapping[str, Sequence[int]]  # by a term's name: with a full stock, and with an empty one

_LARGEST_KEPT = 40 << 20  # bytes, which is enough for any plan

# By thread, since each remembers the roll-outs of its own shuffles. With whose weights each has.
_idle = defaultdict[int, deque[tuple[Workspace, str]]](lambda: deque(maxlen=2))


@contextmanager
def workspace(player: str, *, peeks: bool = False) -> Iterator[Workspace]:
    """One with the weights of "planner" or "solver", which no other work uses meanwhile."""
    idle, space, loaded = _idle[thread_number.get()], None, ""
    with suppress(IndexError):
        space, loaded = idle.pop()
    space = space or Workspace()
    if loaded != player:
        load_judges(space, player)
    space.peeks = peeks
    yield space
    if space.size <= _LARGEST_KEPT:  # not reached after an error, which may have broken it
        idle.append((space, player))


def warm_up() -> None:
    """Load the search now, so that what follows is not timed with that."""
    with workspace("planner"):
        pass


def load_judges(space: Workspace, player: str) -> None:
    space.load_weights(_weights_in_order(player))
    space.load_network(read_network(player))


@cache
def judges_shape() -> Shape:
    return Workspace().shape()


@cache
def _weights_in_order(player: str) -> list[Sequence[int]]:
    return [read_weights(player).get(name, (0, 0)) for name in judges_shape().terms]


@cache
def read_weights(player: str) -> Weights:
    groups = tomllib.loads((FOLDER / f"{player}.toml").read_text(encoding="utf-8"))
    return {f"{group}.{term}": pair for group in groups for term, pair in groups[group].items()}


@cache
def read_network(player: str) -> bytes:
    """Numbers of 16 bits: each feature's units, then each hidden unit's weights and bias."""
    return (FOLDER / f"{player}.bin").read_bytes()
