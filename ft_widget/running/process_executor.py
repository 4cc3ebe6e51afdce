"""Runs games in worker processes, several at a time. A hand-in has one to itself."""

import itertools
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from functools import partial

from .game_run import CodeLocation, Entrant, GameSetup, with_error
from .hand_in import HandIn
from .loading import Loader
from .messages import LoadFunction
from .pickling import dumps
from .program import Source
from .results import GameResult
from .worker import MAX_MEMORY, POLL_SECONDS, WorkerProcess

_MAX_TIMEOUTS = 3  # in a row, after which a strategy's other games are skipped
_MAX_LOADED = 32  # hand-ins at a time; the rest wait until some have played all their games
_MIN_LOAD_SECONDS = 10  # a function's library or two must have time to start


class _SharedWorker:
    """One thread's worker for all that are no hand-ins. It is started anew if it is lost."""

    _worker: WorkerProcess | None = None

    def get(self) -> WorkerProcess:
        if not (self._worker and self._worker.is_open):
            self._worker = WorkerProcess()
        return self._worker

    def close(self) -> None:
        if self._worker:
            self._worker.close()


class _Loaders:
    """A hand-in's one `Loader`, or several while it crashes, and so is loaded again in any case."""

    def __init__(self, source: Source, is_cancelled: Callable[[], bool]) -> None:
        self._new = partial(Loader, source, is_cancelled)
        self._all = [self._new()]
        self._free, self._lock = self._all.copy(), threading.Lock()
        self.report, self.is_crashing = self._all[0].report, False

    @property
    def memory(self) -> int:
        return sum(it.memory for it in self._all)

    def run(self, setup: GameSetup, time_limit: float) -> GameResult:
        with self._lock:
            if not self._free:
                self._free.append(self._new())
                self._all += self._free
            loader = self._free.pop()
        game = loader.run(setup, time_limit)
        with self._lock:
            self._free.append(loader)
            self.is_crashing = game.ending == "crashed" and self.report.is_loaded
        return game

    def close(self) -> None:
        for loader in self._all:
            loader.close()
        self.report.seconds = sum(it.report.seconds for it in self._all)
        del self._all[1:]


class _Runner:
    """Plays one strategy's games, and adds them to its result in the order of the deals."""

    def __init__(
        self, entrant: Entrant, setups: Sequence[GameSetup], is_closed: threading.Event
    ) -> None:
        self.result, self._time_limit = entrant.result, entrant.time_limit
        self._setups, self._is_closed = setups, is_closed
        self.batches = deque(_batches(len(setups)))  # those that no thread has taken
        self.loaders: _Loaders | None = None
        self._early: dict[int, GameResult] = {}  # by the deal's index
        self._timeouts, self._is_replaying, self._lock = 0, False, threading.Lock()
        self._failure: GameResult | None = None  # of loading a function
        if isinstance(entrant.strategy, HandIn):
            self.loaders = _Loaders(entrant.strategy.source, is_closed.is_set)
            self.result.loading = self.loaders.report
            return
        try:
            self._load_task = LoadFunction(dumps(entrant.strategy))
        except Exception as error:
            self._failure = with_error(GameResult(), error, CodeLocation())

    @property
    def has_begun(self) -> bool:
        return not self.batches or self.batches[0].start > 0

    @property
    def can_use_more_workers(self) -> bool:
        return not self.loaders or self.loaders.is_crashing

    def play_batch(self, batch: range, shared: _SharedWorker) -> None:
        for index in batch:
            is_out = self._is_cancelled()
            game = GameResult("skipped") if is_out else self._play(self._setups[index], shared)
            if game.ending == "interrupted":
                raise KeyboardInterrupt
            if self._is_closed.is_set():
                return
            if self._add(index, game):
                self._finish(shared)

    def _add(self, index: int, game: GameResult) -> bool:
        """Return whether the result is now complete."""
        with self._lock:
            self._early[index] = game
            while (index := len(self.result.games)) in self._early:
                game = self._early.pop(index)
                # Skip even a game that was played, so that no row depends on the number of workers.
                if self._timeouts == _MAX_TIMEOUTS:
                    game = GameResult("skipped")
                elif self.result.is_loaded:
                    self._timeouts = self._timeouts + 1 if game.ending == "timeout" else 0
                self.result.add(self._setups[index].deal, game)
            return len(self.result.games) == len(self._setups)

    def _finish(self, shared: _SharedWorker) -> None:
        self._is_replaying = True
        again = [self._setups[0]._replace(deal=it) for it in self.result.deals_to_replay()]
        self.result.check_repeats([self._play(setup, shared) for setup in again])
        if self.loaders:
            self.loaders.close()

    def _play(self, setup: GameSetup, shared: _SharedWorker) -> GameResult:
        if self.loaders:
            return self.loaders.run(setup, self._time_limit)
        if self._failure:
            return self._failure
        worker, name, prints = shared.get(), self.result.name, ""
        if name not in worker.loaded:
            time_limit = max(self._time_limit, _MIN_LOAD_SECONDS)
            loading = worker.run(name, self._load_task, time_limit, self._is_cancelled)
            if loading.ending not in ("loaded", "skipped"):  # it would only fail again
                self._failure = loading._replace(prints="", seconds=0.0)
            if loading.ending != "loaded":
                return loading
            prints = loading.prints
        game = worker.run(name, setup, self._time_limit, self._is_cancelled)
        return game._replace(prints=prints + game.prints)

    def _is_cancelled(self) -> bool:
        is_out = self._timeouts == _MAX_TIMEOUTS and not self._is_replaying
        return is_out or self._is_closed.is_set()


class ProcessExecutor:
    """Starts to play at once. Each thread takes a batch of the strategy that is furthest behind."""

    def __init__(self, entrants: list[Entrant], setups: Sequence[GameSetup], workers: int) -> None:
        self._is_closed, self._lock = threading.Event(), threading.Lock()
        self._runners = [_Runner(it, setups, self._is_closed) for it in entrants]
        self._busy: list[_Runner] = []  # the one that has been so for longest is first
        self._threads = ThreadPoolExecutor(workers)
        self._futures = [self._threads.submit(self._work) for _ in range(workers)]

    def play(self, on_progress: Callable[[], None]) -> None:
        """Wait for the games."""
        working = set(self._futures)
        try:
            while working:
                done, working = wait(working, POLL_SECONDS, FIRST_EXCEPTION)
                for future in done:
                    future.result()  # raises what stopped the thread
                on_progress()
        except KeyboardInterrupt:
            for runner in self._busy[:1]:
                runner.result.was_awaited = True
            raise

    def close(self) -> None:
        self._is_closed.set()
        try:
            self._threads.shutdown()
        finally:
            for runner in self._runners:
                if runner.loaders:
                    runner.loaders.close()

    def _work(self) -> None:
        shared = _SharedWorker()
        try:
            while job := self._take_job():
                runner, batch = job
                runner.play_batch(batch, shared)
                with self._lock:
                    self._busy.remove(runner)
        finally:
            shared.close()

    def _take_job(self) -> tuple[_Runner, range] | None:
        """None if each strategy that has games left is a hand-in that another thread plays."""
        with self._lock:
            ready = [it for it in self._runners if it.batches]
            loaded = [it.loaders for it in ready if it.loaders and it.has_begun]
            ready = [it for it in ready if it not in self._busy or it.can_use_more_workers]
            if not ready or self._is_closed.is_set():
                return None
            if not all(it.has_begun for it in ready) and not _has_room(loaded):
                for runner in ready:
                    runner.result.had_to_wait |= bool(runner.loaders) and not runner.has_begun
                ready = [it for it in ready if it.has_begun or not it.loaders] or ready
            runner = min(ready, key=lambda it: it.batches[0].start)
            self._busy.append(runner)
            return runner, runner.batches.popleft()


def _has_room(loaded: list[_Loaders]) -> bool:
    return len(loaded) < _MAX_LOADED and sum(it.memory for it in loaded) < MAX_MEMORY


def _batches(count: int) -> Iterator[range]:
    """Batches start short, so that an interrupt loses little, and grow, to switch workers less."""
    start = 0
    for size in itertools.count(1):
        if start >= count:
            return
        yield range(start, min(start + size, count))
        start += size
