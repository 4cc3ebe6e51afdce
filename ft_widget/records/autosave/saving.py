"""What a board asks of its autosave folder, and what it tells the player."""

import atexit
import errno
import os
import sys
from typing import NamedTuple

from ...engine import Game, GameError, history_of, quote
from ...texts import Phrase, say
from . import stamps
from .folder import Folder, Slot
from .statistics import Statistics, counted_games, statistics_of

_CAUSES = {
    **dict.fromkeys((errno.ENOSPC, errno.EDQUOT), "autosave.full"),
    **dict.fromkeys((errno.EACCES, errno.EPERM, errno.EROFS), "autosave.denied"),
    **dict.fromkeys((errno.ENOTDIR, errno.EEXIST), "autosave.no_folder"),
    errno.EBUSY: "autosave.busy",
}


class _Unsaved(NamedTuple):
    slot: Slot
    text: str
    result: str


class Autosave:
    """Keeps one board's games in a folder. What goes wrong is told in `notices`, never raised."""

    def __init__(self, folder: str | os.PathLike[str]) -> None:
        self._label = os.fspath(folder)
        if not self._label or self._label.lower().endswith(".ft"):
            raise GameError(
                f'autosave names a folder, such as "my-games", not {quote(self._label)}'
            )
        self._folder = Folder.at(folder)
        self._unsaved: dict[Game, _Unsaved] = {}  # oldest first
        self._notices: list[Phrase] = []
        self._failure: Phrase | None = None
        self._reported: set[str] = set()

    def resume(self, deal: int | None = None) -> Game | None:
        """The game last played, or that of a deal; None if there is none."""
        with self._folder.lock:
            self._catch_up()
            game = self._find(deal)
            self._report_unreadable()
            return game

    def save(self, game: Game) -> None:
        """Write the game if it has changed, and any that could not be written before."""
        if sys.is_finalizing():  # boards are closed as Python exits, too late to import or write
            return
        with history_of(game).lock, self._folder.lock:
            text, result = stamps.bare_text(game), stamps.result_of(game)
            slots = self._folder.slots
            if game not in slots:  # one that comes with moves may be here already
                slots[game] = Slot() if result == "new" else self._folder.slot_with(text)
            slot = slots[game]
            slot.won = slot.won or result == "won"
            if game in self._unsaved or slot.name or result != "new" or game.comment or game.tags:
                try:
                    stamps.check_room(game)
                except GameError as error:
                    self._fail(error)
                    return
                unsaved = _Unsaved(slot, text, "won" if slot.won else result)
                if self._unsaved.get(game) != unsaved:
                    self._unsaved.pop(game, None)  # to the end of the queue
                    self._unsaved[game] = unsaved
            self._flush()

    def statistics(self) -> Statistics:
        """The score of the games in the folder."""
        with self._folder.lock:
            self._catch_up()
            self._report_unreadable()
            return statistics_of(counted_games(self._folder.stamps.values()))

    def notices(self) -> list[Phrase]:
        """What was done, or could not be done, since the last call."""
        with self._folder.lock:
            notices, self._notices = self._notices, []
            return notices

    def _find(self, deal: int | None) -> Game | None:
        for unsaved in reversed(self._unsaved):
            if deal in (None, unsaved.deal):
                return unsaved
        known = self._folder.stamps.items()
        found = [(stamp.played, name) for name, stamp in known if deal in (None, stamp.deal)]
        for _, name in sorted(found, reverse=True):
            if game := self._folder.load(name):
                return game
        return None

    def _catch_up(self) -> None:
        self._flush()
        try:
            self._folder.scan()
        except OSError as error:
            self._tell(say("autosave.not_listed", folder=self._label, cause=_cause(error)))

    def _flush(self) -> None:
        for game, (slot, text, result) in list(self._unsaved.items()):
            if text != slot.text:
                old = slot.name
                try:
                    self._folder.write(slot, text, game.deal, result)
                except OSError as error:
                    self._fail(error)
                    return
                if self._failure:
                    self._failure = None
                    atexit.unregister(self._last_try)
                    self._tell(say("autosave.saved_again", folder=self._label))
                if old and old != slot.name:
                    self._tell(say("autosave.moved", old=old, new=slot.name))
            del self._unsaved[game]

    def _last_try(self) -> None:
        with self._folder.lock:
            self._flush()

    def _fail(self, error: Exception) -> None:
        """Told once, and not after every move."""
        failure = say("autosave.not_saved", folder=self._label, cause=_cause(error))
        if self._failure is None:
            atexit.register(self._last_try)  # which also keeps the games once their board is gone
        if failure != self._failure:
            self._failure = failure
            self._tell(failure)

    def _report_unreadable(self) -> None:
        unreadable = self._folder.unreadable
        if new := sorted(unreadable.keys() - self._reported):
            self._tell(say("autosave.unreadable", file=new[0], cause=_cause(unreadable[new[0]])))
        if len(new) > 1:
            self._tell(say("autosave.more_unreadable", count=len(new) - 1))
        self._reported = set(unreadable)

    def _tell(self, notice: Phrase) -> None:
        if notice not in self._notices[-1:]:
            self._notices.append(notice)


def _cause(error: Exception) -> object:
    if not isinstance(error, OSError):
        return error
    if isinstance(error, TimeoutError) and not error.errno:  # the lock's
        return say("autosave.busy")
    return say(_CAUSES[error.errno]) if error.errno in _CAUSES else error.strerror or str(error)
