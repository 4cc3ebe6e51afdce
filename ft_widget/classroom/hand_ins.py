"""A folder of students' files, as strategies that never run in this process."""

import os
import sys
import threading
import warnings
import weakref
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..engine import GameError, View, quote
from ..records import list_folder, normalize_name
from ..strategies import Hint
from .loader import STRATEGY, read_script

if TYPE_CHECKING:
    from .worker import LoadTask, WorkerProcess

DEFAULT_TIMEOUT = 60.0  # seconds for a hand-in's game
_SUFFIXES = (".py", ".ipynb")


class HandIn:
    """The function `strategy` of a student's file. It follows edits to the file."""

    def __init__(self, path: Path, name: str) -> None:
        self.path, self.__name__ = path, name
        self._workers: dict[bytes, WorkerProcess] = {}  # at most one, by the file that it loaded
        self._lock = threading.Lock()
        weakref.finalize(self, _close_all, self._workers)

    def load_task(self) -> "LoadTask":
        """Read and compile the file, for a worker to run."""
        from .worker import LoadTask  # JupyterLite lacks its imports

        return LoadTask(read_script(self.path).run, self.path.name)

    def __call__(self, view: View) -> Hint | None:
        """Answer a board or `play_out`, from a worker that lives as long as this object."""
        with self._lock:
            try:
                result = self._worker().run("", view, DEFAULT_TIMEOUT)
            except BaseException:  # a late answer would be taken for the next view's
                _close_all(self._workers)
                raise
        if result.ending != "answered":
            raise GameError(result.error)
        line = result.moves
        return Hint(line[0], line, result.reasons.get(0, "")) if line else None

    def _worker(self) -> "WorkerProcess":
        check_processes()
        from .worker import WorkerProcess

        content = self.path.read_bytes()
        worker = self._workers.get(content)
        if not (worker and worker.is_open):
            _close_all(self._workers)
            task = self.load_task()
            worker = self._workers[content] = WorkerProcess()
            if error := worker.run("", task, DEFAULT_TIMEOUT).error:
                raise GameError(error)
        return worker

    def __reduce__(self) -> tuple[Any, ...]:
        return HandIn, (self.path, self.__name__)

    def __repr__(self) -> str:
        return f"<Hand-in: {self.path.name}>"


def load_strategies(folder: str | os.PathLike[str]) -> dict[str, HandIn]:
    """The `.py` files and notebooks in a folder, by name, for `compare`. None of them is run."""
    found = {entry: _file_of(entry) for entry in list_folder(folder)}
    if missed := [it.name for it, file in found.items() if not file and _might_be_code(it)]:
        rule = "A hand-in is a .py file, a notebook, or a folder with one (of several, strategy.py)"
        warnings.warn(f"{rule}. These will not play: {', '.join(missed)}", stacklevel=2)
    if not (files := {entry: file for entry, file in found.items() if file}):
        raise GameError(f"There is no .py file or notebook in {quote(os.fspath(folder))}")
    stems = {it: normalize_name(it.name if it.is_dir() else it.stem) for it in files}
    counts = Counter(stems.values())
    names = {
        it: normalize_name(it.name) if counts[stem] > 1 else stem for it, stem in stems.items()
    }
    return {name: HandIn(files[entry], name) for entry, name in names.items()}


def has_processes() -> bool:
    return sys.platform != "emscripten"


def check_processes() -> None:
    if not has_processes():
        raise GameError("A hand-in needs a process of its own, and JupyterLite cannot start one")


def _file_of(entry: Path) -> Path | None:
    """The entry itself, or the one hand-in inside it, since a student may have a folder."""
    inside = list_folder(entry) if entry.is_dir() and os.access(entry, os.R_OK) else [entry]
    files = [it for it in inside if it.suffix.lower() in _SUFFIXES and not it.is_dir()]
    files = [it for it in files if it.stem.lower() == STRATEGY] or files
    return files[0] if len(files) == 1 else None


def _might_be_code(path: Path) -> bool:
    return path.is_dir() or any(it.lower() in (*_SUFFIXES, ".zip") for it in path.suffixes)


def _close_all(workers: "dict[bytes, WorkerProcess]") -> None:
    while workers:
        workers.popitem()[1].close()
