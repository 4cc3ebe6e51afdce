"""Where a comparison's games run. Each is a `GameRun`, whichever executor runs it.

`JoblibExecutor` runs them in this process, or on the user's joblib backend, such as Dask. joblib
can neither stop one game nor survive one crash, so `ProcessExecutor` takes the games that need it.
"""

import math
import pickle
import sys
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import nullcontext, redirect_stdout
from functools import partial
from typing import Any, Protocol

from .. import search
from ..strategies import PLANNERS, Strategy
from .game_run import Entrant, GameRun, GameSetup, PrintCapture
from .hand_in import has_processes
from .results import GameResult

_MAX_ECHO = 1000  # characters of each strategy's prints that are also shown in the cell
_BATCH = 8  # deals for each worker


class Executor(Protocol):
    def play(self, on_progress: Callable[[], None]) -> None:
        """Fill the results of its entrants, each in the order of the deals."""

    def close(self) -> None:
        """End any process that it has started."""


def start_executors(
    entrants: list[Entrant], setups: Sequence[GameSetup], workers: int | None
) -> Iterator[Executor]:
    """Hand-ins and games with a time limit run in our own processes, and the rest in joblib.

    Ours also replace joblib's default processes, which keep old code between runs, and which all
    go down if one crashes.
    """
    from joblib import cpu_count, effective_n_jobs
    from joblib.parallel import LokyBackend, get_active_backend

    backend, configured_jobs = get_active_backend()
    jobs = effective_n_jobs(workers or configured_jobs) if has_processes() else 1
    replaces_joblib = isinstance(backend, LokyBackend) and jobs > 1

    def is_isolated(entrant: Entrant) -> bool:
        return replaces_joblib or entrant.time_limit < math.inf or entrant.result.is_hand_in

    if rest := [it for it in entrants if not is_isolated(it)]:
        yield JoblibExecutor(rest, setups, workers, is_parallel=jobs > 1)
    if isolated := [it for it in entrants if is_isolated(it)]:
        from .process_executor import ProcessExecutor  # JupyterLite lacks its imports

        # A cluster may have more workers than this machine has cores.
        yield ProcessExecutor(isolated, setups, jobs if replaces_joblib else min(jobs, cpu_count()))


class JoblibExecutor:
    def __init__(
        self,
        entrants: list[Entrant],
        setups: Sequence[GameSetup],
        workers: int | None,
        *,
        is_parallel: bool,
    ) -> None:
        self._results = [it.result for it in entrants]
        self._setups, self._workers = setups, workers
        self._games = _Games({it.result.name: it.strategy for it in entrants}, is_parallel)

    def play(self, on_progress: Callable[[], None]) -> None:
        from joblib import Parallel, delayed, effective_n_jobs
        from joblib.parallel import get_active_backend

        # Some backends, such as multiprocessing, answer only when all their tasks are done. They
        # get a few deals at a time, so that the bar moves and an interrupt keeps what is finished.
        can_stream = get_active_backend()[0].supports_return_generator
        size = len(self._setups) if can_stream else _BATCH * effective_n_jobs(self._workers)
        play, replay = delayed(self._games.play_deal), delayed(self._games.replay)
        # In order, or an interrupted run would favour the games that end first: the lost ones.
        with Parallel(self._workers, return_as="generator" if can_stream else "list") as parallel:
            for start in range(0, len(self._setups), size):
                batch = self._setups[start : start + size]
                for setup, games in zip(batch, parallel(map(play, batch)), strict=True):
                    for result in self._results:
                        result.add(setup.deal, games[result.name])
                    on_progress()
            tasks = (replay(it.name, self._setups[0], it.deals_to_replay()) for it in self._results)
            for result, again in zip(self._results, parallel(tasks), strict=True):
                result.check_repeats(again)

    def close(self) -> None:
        """joblib keeps its own workers."""


class _Games:
    """The strategies, as joblib sends them to wherever it runs its tasks."""

    def __init__(self, strategies: Mapping[str, Strategy], is_parallel: bool) -> None:
        self._strategies, self._stdout = strategies, sys.stdout
        self._limit_threads = search.one_thread if is_parallel else nullcontext
        self._prints = {name: PrintCapture(partial(self._echo, name)) for name in strategies}

    def play_deal(self, setup: GameSetup) -> dict[str, GameResult]:
        return {name: self._play_game(name, setup, self._prints[name]) for name in self._strategies}

    def replay(self, name: str, setup: GameSetup, deals: list[int]) -> list[GameResult]:
        """In a row and in one process, to reveal hidden state."""
        silence = PrintCapture(lambda _: None)
        return [self._play_game(name, setup._replace(deal=deal), silence) for deal in deals]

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

        return _games_on_cluster, (dumps(self._strategies),)


def _games_on_cluster(strategies: bytes) -> _Games:
    return _Games(pickle.loads(strategies), is_parallel=True)
