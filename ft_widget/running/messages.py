"""What a worker and its owner send each other.

The owner sends a strategy's name and a task. The worker sends prints and heartbeats while it
works, and then a `GameResult`.
"""

from pathlib import Path
from typing import NamedTuple

from ..engine import View
from .copying import Handouts
from .game_run import GameSetup
from .program import Cell
from .results import GameResult

GREETING = b"ft_widget worker "  # with the worker's process id; Python may print other lines first


class LoadFunction(NamedTuple):
    pickled: bytes  # apart from the task, so that a failure to unpickle is the strategy's error


class Open(NamedTuple):
    """Copy a hand-in's folder, and be ready to run its cells there."""

    path: Path
    cells: list[Cell]
    folder: Path
    contents: list[Path]
    is_folder_shared: bool
    handouts: Handouts


class TakeStrategy:
    """After a hand-in's last cell: keep the `strategy` that is left."""


# A Cell is run, a GameSetup is played, and a View is answered.
Task = LoadFunction | Open | Cell | TakeStrategy | GameSetup | View


class Heartbeat(NamedTuple):
    """How far a task has come, so that a game's moves are known even if the worker is killed."""

    result: GameResult = GameResult()
    location: str = ""
    traceback: str = ""
    is_loading_search: bool = False  # that time does not count against the strategy


Reply = str | Heartbeat | GameResult
