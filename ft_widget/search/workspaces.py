"""Workspaces with the weights of data/ in them, kept for the next search."""

import tomllib
from collections import defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

from .core.workspace import Workspace
from .threads import thread_number

FOLDER = Path(__file__).with_name("data")

Weights = Mapping[str, Sequence[int]]  # by a term's name: with a full stock, and with an empty one

_LARGEST_KEPT = 40 << 20  # bytes, which is enough for any plan

# By their weights and their thread, since each remembers the roll-outs of its own shuffles.
_idle = defaultdict[tuple[str, int], deque[Workspace]](lambda: deque(maxlen=2))


@contextmanager
def workspace(player: str, *, peeks: bool = False) -> Iterator[Workspace]:
    """One of "planner" or "solver" that no other work uses meanwhile."""
    idle = _idle[player, thread_number.get()]
    space = None
    with suppress(IndexError):
        space = idle.pop()
    space = space or new_workspace(player)
    space.peeks = peeks
    yield space
    if space.size <= _LARGEST_KEPT:  # not reached after an error, which may have broken it
        idle.append(space)


def warm_up() -> None:
    """Load the search now, so that what follows is not timed with that."""
    with workspace("planner"):
        pass


def new_workspace(player: str, *, peeks: bool = False) -> Workspace:
    space, weights = Workspace(peeks=peeks), read_weights(player)
    space.load_weights(weights.get(name, (0, 0)) for name in space.shape().terms)
    space.load_network(read_network(player))
    return space


@cache
def read_weights(player: str) -> Weights:
    groups = tomllib.loads((FOLDER / f"{player}.toml").read_text(encoding="utf-8"))
    return {f"{group}.{term}": pair for group in groups for term, pair in groups[group].items()}


def read_network(player: str) -> bytes:
    """Numbers of 16 bits: each feature's units, then each hidden unit's weights and bias."""
    return (FOLDER / f"{player}.bin").read_bytes()
