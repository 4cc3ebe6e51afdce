"""Who has a game in hand: which notebook a board is in, and when it has left a game."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from .board_file import BoardFile, Hold
from .store import GameStore, StoreEntry


class Holder:
    """One open board. The caller holds the store's lock."""

    def __init__(self, store: GameStore, folder: Path | None) -> None:
        self.notebook = _notebook_name(folder) if folder else ""
        self.cell, self.run = _running_cell()
        self.entry: StoreEntry | None = None  # of the game that it opened with, or last moved in
        self.has_moved = False
        self._store = store

    def open(self, entry: StoreEntry) -> None:
        """A cell that is run again replaces its boards, though nothing closes them."""
        for other in self._others():
            if self.cell and other.cell == self.cell and other.run != self.run:
                other.close()
        self.entry = entry
        self._store.holders.add(self)

    def close(self) -> None:
        self._store.holders.discard(self)

    def go_on(self, entry: StoreEntry | None, *, is_new_game: bool) -> None:
        """The player has moved in this game, or with None, has dealt. Any other game is left."""
        left, self.entry, self.has_moved = self.entry, entry, entry is not None
        key = self, left and left.key, entry and entry.key, is_new_game
        self._store.change(key, self._new_holds(left, entry, is_new_game))

    def _new_holds(
        self, left: StoreEntry | None, taken: StoreEntry | None, is_new_game: bool
    ) -> Callable[[BoardFile], None]:
        """The change is made later, when the games have their real numbers."""

        def stays(hold: Hold) -> bool:
            if self._is_being_played(hold, left):
                return True
            if hold.game == _number(taken):
                return False
            if hold.process and hold.notebook != self.notebook:
                return True
            if hold.game == _number(left):
                return False
            # It is from an earlier run. With no name, that may have been another notebook's.
            is_shown = any(hold.game == _number(other.entry) for other in self._others())
            return is_shown or not (self.notebook or is_new_game)

        def change(board: BoardFile) -> None:
            board.holds = set(filter(stays, board.holds))
            if taken:
                board.holds.add(Hold(_number(taken), self.notebook, this_process()))
                board.bookmarks.pop("", None)  # with no name, a notebook opens at the latest move

        return change

    def _is_being_played(self, hold: Hold, left: StoreEntry | None) -> bool:
        """Is it the hold of another board that is still open?"""
        if hold.process != this_process():
            is_ours = self.notebook and hold.notebook == self.notebook
            return not is_ours and is_running_elsewhere(hold.process)
        return any(
            other.has_moved
            and (other.notebook, _number(other.entry)) == (hold.notebook, hold.game)
            and not (other.notebook == self.notebook and _goes_on_from(left, other.entry))
            for other in self._others()
        )

    def _others(self) -> list[Holder]:
        return [it for it in self._store.holders if isinstance(it, Holder) and it is not self]


def _number(entry: StoreEntry | None) -> int:
    return entry.metadata.start_order if entry else 0


def _goes_on_from(new: StoreEntry | None, old: StoreEntry | None) -> bool:
    """Has one board played on in the file that another had?"""
    if not (new and old):
        return False
    return new.name == old.name and new.metadata.play_order > old.metadata.play_order


def this_process() -> int:
    return os.getpid()


def is_running_elsewhere(process: int) -> bool:
    if process in (0, this_process()) or sys.platform == "emscripten":
        return False
    import psutil

    return bool(psutil.pid_exists(process))


def _shell() -> Any:
    return (ipython := sys.modules.get("IPython")) and ipython.get_ipython()


def _notebook_name(folder: Path) -> str:
    """Its path from the folder, so that the two can move together. "" if the host gives none."""
    names = getattr(_shell(), "user_ns", {})
    path = str(names.get("__vsc_ipynb_file__") or os.environ.get("JPY_SESSION_NAME", ""))
    if Path(path).is_absolute():
        with suppress(ValueError):  # on Windows the two may be on different drives
            return Path(os.path.relpath(os.path.realpath(path), folder)).as_posix()
    return path


def _running_cell() -> tuple[str, str]:
    """The ids of the cell and of this run of it, where the host gives them."""
    request = getattr(_shell(), "parent_header", None) or {}
    return request.get("metadata", {}).get("cellId", ""), request.get("msg_id", "")
