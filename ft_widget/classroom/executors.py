"""Where a comparison's games run. Each is a `GameRun`, whichever executor runs it.

`JoblibExecutor` runs them in this process, or on the user's joblib backend, such as Dask. joblib
can neither stop one game nor survive one crash, so `ProcessExecutor` takes the games that need it.
"""

import pickle
import sys
import threading
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import nullcontext, redirect_stdout
from functools import partial
from typing import Any

from .. import search
from ..strategies import PLANNERS, Strategy
from .game_run import GameRun, GameSetup, PrintCapture
from .results import GameResult

_MAX_ECHO = 1000  # characters of each strategy's prints that are also shown in the cell


class Executor(ABC):
    """Plays the games of some of a comparison's strategies, which it knows by name."""

    waiting_for: str | None = None  # the strategy whose game `play` waits for, if that is known

    @abstractmethod
    def play(self, setups: Sequence[GameSetup]) -> Iterator[dict[str, GameResult]]:
        """Every strategy's result of each deal, in the order of the deals."""

    @abstractmethod
    def replay(self, setups: Mapping[str, list[GameSetup]]) -> dict[str, list[GameResult]]:
        """Play each strategy's own games in a row and in one process, to reveal hidden state."""

    def close(self) -> None:  # noqa: B027
        """End any process that it has started."""


class JoblibExecutor(Executor):
    def __init__(
        self, strategies: Mapping[str, Strategy], workers: int | None, *, is_parallel: bool
    ) -> None:
        self._strategies, self._workers, self._stdout = strategies, workers, sys.stdout
        self._limit_threads = search.one_thread if is_parallel else nullcontext
        self._prints = {name: PrintCapture(partial(self._echo, name)) for name in strategies}

    def play(self, setups: Sequence[GameSetup]) -> Iterator[dict[str, GameResult]]:
        from joblib import Parallel, delayed

        # In order, or an interrupted run would favour the games that end first: the lost ones.
        parallel = Parallel(self._workers, return_as="generator")
        yield from parallel(delayed(self._play_deal)(setup) for setup in setups)

    def replay(self, setups: Mapping[str, list[GameSetup]]) -> dict[str, list[GameResult]]:
        from joblib import Parallel, delayed

        names = [name for name in self._strategies if name in setups]
        tasks = (delayed(self._play_silently)(name, setups[name]) for name in names)
        return dict(zip(names, Parallel(self._workers)(tasks), strict=True))

    def _play_deal(self, setup: GameSetup) -> dict[str, GameResult]:
        return {name: self._play_game(name, setup, self._prints[name]) for name in self._strategies}

    def _play_silently(self, name: str, setups: list[GameSetup]) -> list[GameResult]:
        return [self._play_game(name, setup, PrintCapture(lambda _: None)) for setup in setups]

    def _play_game(self, name: str, setup: GameSetup, prints: PrintCapture) -> GameResult:
        if (strategy := self._strategies[name]) in PLANNERS:
            search.warm_up()  # a cluster's worker has not yet loaded the search
        # All threads share stdout, so only the main thread may redirect it.
        is_main = threading.current_thread() is threading.main_thread()
        with self._limit_threads(), redirect_stdout(prints.stream) if is_main else nullcontext():
            run = GameRun(prints)
            return run.catch_errors(lambda: run.play(strategy, setup))

    def _echo(self, name: str, text: str) -> None:
        printed_before = len(self._prints[name].text) - len(text)
        if (room := _MAX_ECHO - printed_before) > 0:
            self._stdout.write(text if len(text) < room else f"{text[:room]}…\n")

    def __reduce__(self) -> tuple[Any, ...]:
        """A cluster gets only the strategies, pickled so that a notebook's functions work."""
        from .pickling import dumps

        return _executor_on_cluster, (dumps(self._strategies),)


def _executor_on_cluster(strategies: bytes) -> JoblibExecutor:
    return JoblibExecutor(pickle.loads(strategies), None, is_parallel=True)
