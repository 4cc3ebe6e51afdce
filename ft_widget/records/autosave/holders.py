"""Which games are in hand, and when a board has left one."""

from __future__ import annotations

from collections.abc import Callable

from .board_file import BoardFile, Hold
from .notebooks import Notebook, is_running_elsewhere, this_process
from .store import GameStore, StoreEntry


class Holder:
    """One open board. The caller holds the store's lock."""

    def __init__(self, store: GameStore, notebook: Notebook, key: str) -> None:
        self.notebook, self.key = notebook, key
        self.entry: StoreEntry | None = None  # of the game that it opened with, or last moved in
        self.has_moved = False
        self.successor: Holder | None = None  # the board that its cell made when it was run again
        self.on_late_change: Callable[[StoreEntry], None] = lambda _: None
        self._store = store

    def open(self, entry: StoreEntry) -> None:
        """A cell that is run again replaces its boards, though nothing closes them."""
        cell, run = self.notebook.cell, self.notebook.run
        for other in self._others():
            if cell and other.notebook.cell == cell and other.notebook.run != run:
                other.close()
                other.successor = self
        self.entry = entry
        self._store.holders.add(self)

    def changed(self, entry: StoreEntry) -> None:
        """What was typed while the kernel was busy may arrive after the cell has been run again."""
        holder = self
        while holder.successor:
            holder = holder.successor
        if holder is not self and holder in self._store.holders:
            holder.on_late_change(entry)

    def close(self) -> None:
        self._store.holders.discard(self)

    def go_on(self, entry: StoreEntry | None, *, is_new_game: bool) -> None:
        """The player has moved in this game, or with None, has dealt. Any other game is left."""
        left, self.entry, self.has_moved = self.entry, entry, entry is not None
        event = self, left and left.key, entry and entry.key, is_new_game
        self._store.change(event, self._new_holds(left, entry, is_new_game))

    def _new_holds(
        self, left: StoreEntry | None, taken: StoreEntry | None, is_new_game: bool
    ) -> Callable[[BoardFile], None]:
        """The change is made later, when the games have their real numbers."""

        def stays(hold: Hold) -> bool:
            if self._is_being_played(hold, left):
                return True
            if hold.game == _number(taken):
                return False
            if hold.process and hold.notebook != self.key:
                return True
            if hold.game == _number(left):
                return False
            # It is from an earlier run. With no name, that may have been another notebook's.
            is_shown = any(hold.game == _number(other.entry) for other in self._others())
            return is_shown or not (self.key or is_new_game)

        def change(board: BoardFile) -> None:
            board.holds = set(filter(stays, board.holds))
            if taken:
                board.holds.add(Hold(_number(taken), self.key, this_process()))
                board.bookmarks.pop("", None)  # with no name, a notebook opens at the latest move

        return change

    def _is_being_played(self, hold: Hold, left: StoreEntry | None) -> bool:
        """Is it the hold of another board that is still open?"""
        if hold.process != this_process():
            is_ours = self.key and hold.notebook == self.key
            return not is_ours and is_running_elsewhere(hold.process)
        return any(
            other.has_moved
            and (other.key, _number(other.entry)) == (hold.notebook, hold.game)
            and not (other.key == self.key and _goes_on_from(left, other.entry))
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
