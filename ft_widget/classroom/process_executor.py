"""Runs games in worker processes, several at a time. A hand-in shares its workers with no other."""

import itertools
import math
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import NamedTuple

from ..strategies import Strategy
from .executors import Executor
from .game_run import CodeLocation, GameSetup, with_error
from .hand_ins import HandIn
from .results import GameResult
from .worker import MAX_MEMORY, POLL_SECONDS, LoadTask, WorkerProcess

_MAX_TIMEOUTS = 3  # in a row, after which a strategy's other games are skipped


class _StrategyRunner:
    """Plays one strategy's games in the workers that it is given, and keeps their results."""

    def __init__(self, name: str, strategy: Strategy, time_limit: float) -> None:
        self.name, self._time_limit = name, time_limit
        self.owner = name if isinstance(strategy, HandIn) else None  # None for shared workers
        self.results: dict[int, GameResult] = {}  # by the deal's index
        self.skip_after = math.inf  # a deal's index
        self.load_failure: GameResult | None = None
        self._timeouts: set[int] = set()
        try:
            self._load_task = (
                strategy.load_task() if isinstance(strategy, HandIn) else LoadTask(lambda: strategy)
            )
        except Exception as error:
            file = strategy.path.name if isinstance(strategy, HandIn) else ""
            self.load_failure = with_error(GameResult(), error, CodeLocation(file))

    def play(
        self, worker: WorkerProcess, setup: GameSetup, is_cancelled: Callable[[], bool]
    ) -> GameResult:
        prints = ""
        if self.name not in worker.loaded:
            loading = worker.run(self.name, self._load_task, self._time_limit, is_cancelled)
            if loading.ending not in ("loaded", "skipped"):  # it would only fail again
                self.load_failure = loading._replace(prints="", seconds=0.0)
            if loading.ending != "loaded":
                return loading
            prints = loading.prints
        result = worker.run(self.name, setup, self._time_limit, is_cancelled)
        return result._replace(prints=prints + result.prints)

    def record(self, index: int, result: GameResult) -> None:
        if result.ending == "timeout":
            self._timeouts.add(index)
            # Results come in any order, so this one may complete a streak from either side.
            for last in range(index, index + _MAX_TIMEOUTS):
                if self._timeouts.issuperset(range(last - _MAX_TIMEOUTS + 1, last + 1)):
                    self.skip_after = min(self.skip_after, last)
        self.results[index] = result


class _IdleWorker(NamedTuple):
    worker: WorkerProcess
    owner: str | None
    memory: int


class ProcessExecutor(Executor):
    """Each of its threads takes a batch of one strategy's games, and plays them in one worker."""

    def __init__(
        self, strategies: Mapping[str, Strategy], workers: int, time_limits: Mapping[str, float]
    ) -> None:
        self._runners = [
            _StrategyRunner(name, strategy, time_limits[name])
            for name, strategy in strategies.items()
        ]
        self._threads = ThreadPoolExecutor(workers)
        self._idle: list[_IdleWorker] = []
        self._changed = threading.Condition()  # guards the idle workers and the results
        self._is_closed = False

    def play(self, setups: Sequence[GameSetup]) -> Iterator[dict[str, GameResult]]:
        # All batches are submitted now, so that they run while another executor plays.
        rounds = [
            (batch, {runner: self._submit(runner, batch, setups) for runner in self._runners})
            for batch in _batches(len(setups))
        ]
        return (
            {runner.name: self._wait_for(runner, index, it) for runner, it in futures.items()}
            for batch, futures in rounds
            for index in batch
        )

    def replay(self, setups: Mapping[str, list[GameSetup]]) -> dict[str, list[GameResult]]:
        batches = {it: range(len(setups[it.name])) for it in self._runners if it.name in setups}
        for future in [self._submit(it, batch, setups[it.name]) for it, batch in batches.items()]:
            future.result()
        return {it.name: [it.results[index] for index in batch] for it, batch in batches.items()}

    def close(self) -> None:
        self._is_closed = True
        try:
            self._threads.shutdown(cancel_futures=True)
        finally:
            for idle in self._idle:
                idle.worker.close()

    def _wait_for(self, runner: _StrategyRunner, index: int, future: Future[None]) -> GameResult:
        while index not in runner.results:
            self.waiting_for = runner.name
            if future.done():
                future.result()  # raises if the batch failed, in which case no result will come
            with self._changed:
                self._changed.wait(POLL_SECONDS)
        self.waiting_for = None
        result = runner.results.pop(index)
        if result.ending == "interrupted":
            raise KeyboardInterrupt
        # Skip even a game that was played, so that the rows do not depend on the number of workers.
        return GameResult("skipped") if index > runner.skip_after else result

    def _submit(
        self, runner: _StrategyRunner, batch: range, setups: Sequence[GameSetup]
    ) -> Future[None]:
        return self._threads.submit(self._play_batch, runner, batch, setups)

    def _play_batch(
        self, runner: _StrategyRunner, batch: range, setups: Sequence[GameSetup]
    ) -> None:
        worker = None
        try:
            for index in batch:
                is_cancelled = partial(self._is_cancelled, runner, index)
                if runner.load_failure:
                    result = runner.load_failure
                elif is_cancelled():
                    result = GameResult("skipped")
                else:
                    worker = worker if worker and worker.is_open else self._acquire(runner)
                    result = runner.play(worker, setups[index], is_cancelled)
                with self._changed:
                    runner.record(index, result)
                    self._changed.notify()
        finally:
            if worker and worker.is_open:
                self._release(runner, worker)

    def _is_cancelled(self, runner: _StrategyRunner, index: int) -> bool:
        return self._is_closed or index > runner.skip_after

    def _acquire(self, runner: _StrategyRunner) -> WorkerProcess:
        with self._changed:
            for idle in self._idle:
                if idle.owner == runner.owner:
                    self._idle.remove(idle)
                    return idle.worker
        return WorkerProcess()

    def _release(self, runner: _StrategyRunner, worker: WorkerProcess) -> None:
        """Keep a worker for a later batch, while the idle ones together fit in `MAX_MEMORY`."""
        is_useful = not self._is_closed and (runner.name in worker.loaded or not runner.owner)
        with self._changed:
            memory = worker.memory
            if is_useful and memory + sum(it.memory for it in self._idle) < MAX_MEMORY:
                self._idle.append(_IdleWorker(worker, runner.owner, memory))
                return
        worker.close()


def _batches(count: int) -> Iterator[range]:
    """Batches start short, so that an interrupt loses little, and grow, to switch workers less."""
    start = 0
    for size in itertools.count(1):
        if start >= count:
            return
        yield range(start, min(start + size, count))
        start += size
