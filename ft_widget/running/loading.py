"""Keeps one hand-in loaded in a worker of its own, and reports what happened to its cells."""

import time
from collections.abc import Callable
from itertools import islice

from ..engine import GameError, View
from ..texts import join, say
from . import copying
from .game_run import CodeLocation, GameSetup, with_error
from .messages import Open, TakeStrategy, Task
from .program import Cell, Source, defines_strategy, is_notebook, read_cells
from .results import FAILURES, GameResult, LoadReport, Remark
from .worker import WorkerProcess, seconds_in_words

_MAX_FAILURES = 5  # that are told in full, since one often causes many more
_OPENING_SECONDS = 120  # to copy the folder and start IPython, which is not the student's time


class Loader:
    """Loads the hand-in for its first task, and again only if its process has been lost."""

    def __init__(self, source: Source, is_cancelled: Callable[[], bool] = bool) -> None:
        self._source, self._is_cancelled = source, is_cancelled
        self._worker: WorkerProcess | None = None
        self._fatal: dict[Cell, GameResult] = {}  # the cells that have cost it its process
        self._prints, self._cell_seconds = "", 0.0
        self._failure: GameResult | None = None  # of every task from now on
        self.report = LoadReport(list(source.remarks), has_file=not source.problem)

    @property
    def memory(self) -> int:
        return self._worker.memory if self._worker else 0

    def run(self, task: GameSetup | View, time_limit: float) -> GameResult:
        started = time.perf_counter()
        while not (self._failure or (self._worker and self._worker.is_open)):
            if failure := self._load():
                self._failure = failure._replace(seconds=0.0, prints="")
                self.close()
        self.report.seconds += time.perf_counter() - started
        result = self._failure or self._ask(task, time_limit)
        prints, self._prints = self._prints, ""
        return result._replace(prints=prints)

    def close(self) -> None:
        if self._worker:
            self._worker.close()

    def _ask(self, task: Task, time_limit: float) -> GameResult:
        assert self._worker
        result = self._worker.run("", task, time_limit, self._is_cancelled)
        self._prints += result.prints
        return result

    def _load(self) -> GameResult | None:
        """Return why it cannot be loaded. If a cell ends the process, call this again."""
        source, report = self._source, self.report
        if self._is_cancelled():
            return GameResult("skipped")
        if source.problem:
            return GameResult("error", error=source.problem)
        if self._cell_seconds >= source.load_timeout:
            limit = seconds_in_words(source.load_timeout)
            ending = "crashed" if report.is_loaded else "timeout"
            return GameResult(ending, error=say("hand_ins.no_time_left", seconds=limit))
        try:
            cells = read_cells(source.path)
        except GameError as error:
            return GameResult("error", error=error.args[0])
        except Exception as error:
            return with_error(GameResult(), error, CodeLocation(source.path.name))
        self._worker = WorkerProcess()
        if (opening := self._open(cells)).ending != "done":
            return opening
        first_failure = self._run_cells(cells)
        if not self._worker.is_open:
            return None
        if (taking := self._ask(TakeStrategy(), _OPENING_SECONDS)).ending == "loaded":
            report.is_loaded = True
            return None
        cause = say("hand_ins.no_strategy")
        if first_failure:
            cause = say("hand_ins.no_strategy_after", error=first_failure.error)
        return GameResult((first_failure or taking).ending, error=cause)

    def _open(self, cells: list[Cell]) -> GameResult:
        path, folder = self._source.path, self._source.folder
        self.report.remarks = list(self._source.remarks)
        if (contents := copying.list_contents(folder, self._source.others - {path})) is None:
            folder, contents = path.parent, [path]
            self.report.remarks.append(Remark(say("hand_ins.large_folder", **copying.limits())))
        task = Open(
            path, cells, folder, contents, self._source.is_folder_shared, self._source.handouts
        )
        return self._ask(task, _OPENING_SECONDS)

    def _run_cells(self, cells: list[Cell]) -> GameResult | None:
        """Return the first failure, and remark on each."""
        assert self._worker
        source, results = self._source, dict[Cell, GameResult]()
        to_run, seconds_left = [it for it in cells if not it.is_trial], source.load_timeout
        for cell in to_run:
            if seconds_left <= 0 or not self._worker.is_open:
                break
            if not (result := self._fatal.get(cell)):
                result = self._ask(cell, min(source.cell_timeout, seconds_left))
                if result.ending == "timeout" and seconds_left < source.cell_timeout:
                    limit = seconds_in_words(source.load_timeout)
                    result = result._replace(error=say("hand_ins.slow_file", seconds=limit))
                if self._worker.is_open:
                    self._cell_seconds += result.seconds
                else:
                    self._fatal[cell] = result
            seconds_left -= result.seconds
            results[cell] = result
        failures = {cell: it for cell, it in results.items() if it.ending in FAILURES}
        self.report.failed = len(failures)
        for cell, it in islice(failures.items(), _MAX_FAILURES):
            key = "left_out" if cell in self._fatal else it.ending
            self._remark(key, [cell], it.traceback, error=it.error)
        self._remark("more", list(failures)[_MAX_FAILURES:])
        if self._worker.is_open:
            self._remark("not_reached", to_run[len(results) :][:1])
        self._remark("installs", [cell for cell, it in results.items() if it.skipped_install])
        self._remark("trials", [cell for cell in cells if cell.is_trial])
        last = [cell for cell in cells if defines_strategy(cell.code)][-1:]
        self._remark("strategy_in_trial", [cell for cell in last if cell.is_trial])
        return next(iter(failures.values()), None)

    def _remark(self, key: str, cells: list[Cell], details: str = "", **values: object) -> None:
        if cells:
            kind = "cell" if is_notebook(self._source.path) else "line"
            numbers = join((str(it.number) for it in cells), ", ")
            where = say(f"running.{kind}{'s' * (len(cells) > 1)}", number=numbers)
            words = say(f"hand_ins.cell_{key}", where=where, **values)
            self.report.remarks.append(Remark(words, details))
