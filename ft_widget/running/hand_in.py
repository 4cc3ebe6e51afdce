"""A student's file as a strategy, which never runs in this process."""

import sys
import threading
import warnings
import weakref
from typing import TYPE_CHECKING, Any

from ..engine import GameError, View
from ..strategies import Hint
from ..texts import say
from .program import Source

if TYPE_CHECKING:
    from .loading import Loader

DEFAULT_TIMEOUT = 60.0  # seconds for a hand-in's game


class HandIn:
    """The `strategy` that a student's file leaves. It follows edits to the file."""

    def __init__(self, name: str, source: Source, keeps_alive: object = None) -> None:
        """`keeps_alive` is the owner of the temporary folder, where the file is in one."""
        self.__name__, self.source, self.path = name, source, source.path
        self._keeps_alive, self._lock = keeps_alive, threading.Lock()
        self._loaders: dict[bytes, Loader] = {}  # at most one, by the file that it loaded
        weakref.finalize(self, _close_all, self._loaders)

    def __call__(self, view: View) -> Hint | None:
        """Answer a board or `play_out`, from a worker that lives as long as this object."""
        check_processes()
        from .loading import Loader  # JupyterLite lacks its imports

        with self._lock:
            content = b"" if self.source.problem else self.path.read_bytes()
            if is_new := content not in self._loaders:
                _close_all(self._loaders)
                self._loaders[content] = Loader(self.source)
            loader = self._loaders[content]
            try:
                result = loader.run(view, DEFAULT_TIMEOUT)
            except BaseException:  # a late answer would be taken for the next view's
                _close_all(self._loaders)
                raise
            if not loader.report.is_loaded:  # the fault may be in another file, and be mended
                _close_all(self._loaders)
        if result.ending != "answered":
            raise GameError(result.error)
        if is_new and loader.report.failed:
            remarks = " ".join(it.words for it in loader.report.remarks)
            warnings.warn(f"{self.__name__}: {remarks}", stacklevel=2)
        line = result.moves
        return Hint(line[0], line, result.reasons.get(0, "")) if line else None

    def __reduce__(self) -> tuple[Any, ...]:
        return HandIn, (self.__name__, self.source)

    def __repr__(self) -> str:
        return f"<Hand-in: {self.source.problem or self.path.name}>"


def has_processes() -> bool:
    return sys.platform != "emscripten"


def check_processes() -> None:
    if not has_processes():
        raise GameError(say("hand_ins.no_processes"))


def _close_all(loaders: "dict[bytes, Loader]") -> None:
    while loaders:
        loaders.popitem()[1].close()
