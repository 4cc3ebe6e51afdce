"""A folder of students' files, as strategies that never run in this process."""

import os
import sys
import threading
import warnings
import weakref
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ...engine import GameError, View, quote
from ...records import entries_of, name_on_disk
from ...strategies import Hint
from .script import Script, read_script
from .statements import NAME

if TYPE_CHECKING:
    from ..apart.seat import Seat

SECONDS = 60.0  # for a game, unless a timeout is given
_SUFFIXES = (".py", ".ipynb")


class HandIn:
    """The function `strategy` of a file, which is read anew for each use."""

    def __init__(self, path: Path, name: str) -> None:
        self.path, self.__name__ = path, name
        self._seats: dict[bytes, Seat] = {}  # one at most, by the file that it has loaded
        self._lock = threading.Lock()
        weakref.finalize(self, _close, self._seats)

    def script(self) -> Script:
        return read_script(self.path)

    def __call__(self, view: View) -> Hint | None:
        """For a board's hints and `play_out`. Its process lasts as long as it does."""
        with self._lock:
            try:
                outcome = self._seat().run("", view, SECONDS)
            except BaseException:  # an answer that came late would pass for the next one
                _close(self._seats)
                raise
        if outcome.ending != "answered":
            raise GameError(outcome.error)
        line = outcome.line
        return Hint(line[0], line, outcome.reason_at.get(0, "")) if line else None

    def _seat(self) -> "Seat":
        check_processes()
        from ..apart.parcels import pack
        from ..apart.seat import Seat
        from ..apart.worker import Load

        seat = self._seats.get(data := self.path.read_bytes())
        if not (seat and seat.is_open):
            _close(self._seats)
            task = Load(pack(self.script().run), self.path.name)
            seat = self._seats[data] = Seat()
            if error := seat.load("", task, SECONDS).error:
                raise GameError(error)
        return seat

    def __reduce__(self) -> tuple[Any, ...]:
        return HandIn, (self.path, self.__name__)

    def __repr__(self) -> str:
        return f"<Hand-in: {self.path.name}>"


def load_strategies(folder: str | os.PathLike[str]) -> dict[str, HandIn]:
    """The `.py` files and notebooks in a folder, by name, for `compare`. None of them is run."""
    found = {entry: _file_of(entry) for entry in entries_of(folder)}
    if missed := [it.name for it, file in found.items() if not file and _might_be_code(it)]:
        rule = "A hand-in is a .py file, a notebook, or a folder with one (of several, strategy.py)"
        warnings.warn(f"{rule}. These will not play: {', '.join(missed)}", stacklevel=2)
    if not (files := {entry: file for entry, file in found.items() if file}):
        raise GameError(f"There is no .py file or notebook in {quote(os.fspath(folder))}")
    stems = {it: name_on_disk(it.name if it.is_dir() else it.stem) for it in files}
    counts = Counter(stems.values())
    names = {it: name_on_disk(it.name) if counts[stem] > 1 else stem for it, stem in stems.items()}
    return {name: HandIn(files[entry], name) for entry, name in names.items()}


def has_processes() -> bool:
    return sys.platform != "emscripten"


def check_processes() -> None:
    if not has_processes():
        raise GameError("A hand-in needs a process of its own, and JupyterLite cannot start one")


def _file_of(entry: Path) -> Path | None:
    """A school's platform often gives each student a folder."""
    inside = entries_of(entry) if entry.is_dir() and os.access(entry, os.R_OK) else [entry]
    files = [it for it in inside if it.suffix.lower() in _SUFFIXES and not it.is_dir()]
    files = [it for it in files if it.stem.lower() == NAME] or files
    return files[0] if len(files) == 1 else None


def _might_be_code(path: Path) -> bool:
    return path.is_dir() or any(it.lower() in (*_SUFFIXES, ".zip") for it in path.suffixes)


def _close(seats: "dict[bytes, Seat]") -> None:
    while seats:
        seats.popitem()[1].close()
