"""What a board uses to save its games, to find them again, and to report trouble with that."""

import errno
import math
import os
import re
from collections.abc import Container, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any, Literal

from ...engine import Game, GameError, Rules, quote
from ...texts import Phrase, say
from ..reader import read_with_warnings
from .folder import FolderStore
from .metadata import RecordHeader, SaveMetadata, record_without_metadata, result_of
from .statistics import Listing, Statistics
from .store import GameStore, StoreEntry, summary_of, temporary_number

# Where the moves that a game arrives with came from. The player made them, they were pasted, or
# they are safe cards that went home by themselves after the deal.
Origin = Literal["played", "pasted", "dealt"]

_FORMAT_AND_STEP = re.compile(r"\A.*\n(.*\n)(?:\[Step .*\n)?")  # a record's first and third lines
_CAUSES = {
    **dict.fromkeys((errno.ENOSPC, errno.EDQUOT), "autosave.full"),
    **dict.fromkeys((errno.EACCES, errno.EPERM, errno.EROFS), "autosave.denied"),
    **dict.fromkeys((errno.ENOTDIR, errno.EEXIST), "autosave.no_folder"),
    errno.EBUSY: "autosave.busy",
}


class MyGames:
    """One board's games, in a folder or in memory. Errors go to `notices`, and are not raised.

    Locks are taken in this order: the board's, a game's, the store's.
    """

    def __init__(self, folder: str | os.PathLike[str] | None = None) -> None:
        name = "" if folder is None else os.fspath(folder)
        if folder is not None and (not name or name.lower().endswith(".ft")):
            raise GameError(f'autosave names a folder, such as "my-games", not {quote(name)}')
        self.folder = FolderStore.at(name) if name else None
        self.notices = Notices(name)
        self._store = self.folder or GameStore()
        self._last_played: Game | None = None  # of this board's games, the one with the latest move
        self._resumed: Game | None = None  # the board file names it already

    # Noting changes. None of these methods writes to the disk.

    def entry(self, game: Game, origin: Origin = "played") -> StoreEntry:
        """The first call for a game that has moves reads the folder, to see if it is there."""
        if known := self._store.entries.get(game):
            return known  # without the game's lock, since the caller may hold the store's
        with game.lock, self._store.lock:
            if game not in self._store.entries:  # another thread may have been first
                self._store.entries[game] = self._new_entry(game, origin)
            return self._store.entries[game]

    def take(self, game: Game, origin: Origin = "played") -> None:
        """Note that a game has been put on the board."""
        with game.lock, self._store.lock:
            if not self.entry(game, origin).worth_saving:
                self._abandon_last_played()  # only a new game does this, not a look at an old one
            if self.folder and game is not self._resumed:
                self.folder.show(game)
            self._resumed = None
            self.update(game)

    def update(self, game: Game) -> None:
        """Note a game's changes, for `flush` to write."""
        with game.lock, self._store.lock:
            entry = self.entry(game)
            if (end := game.nodes[-1]) is not entry.end:  # a new move has been made
                started = entry.metadata.start_order or temporary_number()
                metadata = entry.metadata._replace(
                    start_order=started, play_order=temporary_number(), abandoned=False
                )
                entry.metadata, entry.end = metadata.with_result(result_of(game)), end
                entry.worth_saving = True
            elif not entry.worth_saving and (game.node.has_notes or game.tags):
                entry.metadata = entry.metadata._replace(start_order=temporary_number())
                entry.worth_saving = True
            last = self._last_played
            if not last or entry.metadata.play_order >= self.entry(last).metadata.play_order:
                self._last_played = game
            if entry.worth_saving:
                self._store.update(game)

    def assist(self, game: Game) -> None:
        """Note that a strategy or the solver plays next, so no later win is the player's own."""
        with game.lock, self._store.lock:
            if (entry := self.entry(game)).metadata.result != "won":
                entry.metadata = entry.metadata._replace(assisted=True)

    def clock(self, game: Game, seconds: int, *, saved: bool) -> None:
        """Note the time on the clock. With `saved`, the next `flush` writes it."""
        with game.lock, self._store.lock:
            self.entry(game).seconds = seconds
            if self.folder and saved:
                self.folder.show(game)

    def remember(self, setting: str, value: object) -> None:
        """Note a setting, for `flush` to write."""
        if self.folder:
            with self.folder.lock:
                self.folder.board_file.unsaved[setting] = value

    # Writing

    def flush(self) -> None:
        """Write all changes, also those that failed before. It takes no game's lock."""
        with self._store.lock:
            try:
                for old, new in self._store.flush():
                    self.notices.moved(old, new)
            except (GameError, OSError) as error:
                self.notices.not_saved(error)
            else:
                self.notices.saved()

    # Finding games again

    def resume(self, deal: int | None = None, rules: Rules | None = None) -> Game | None:
        """The game that was on the board, or else the last played with this deal and these rules.

        None if there is no such game, or no folder.
        """

        def fits(game: Game | RecordHeader) -> bool:
            return deal in (None, game.deal) and rules in (None, game.rules)

        if not (folder := self.folder):
            return None
        with self._up_to_date():
            if deal is None and folder.shown and fits(folder.shown):
                return folder.shown
            board, headers = folder.board_file.read(), folder.headers()
            order = sorted(headers, key=lambda key: (headers[key].recency, key), reverse=True)
            highest = headers[order[0]].metadata.play_order if order else 0
            # The board file is out of date if a move has been made since it was written.
            if isinstance(played := board.get("played"), int) and played >= highest:
                order.sort(key=lambda key: key != board.get("file"))
                if deal is None and (game := self._untouched_deal(board)) and fits(game):
                    return self._mark_resumed(game, board)
            games = (folder.load(key) for key in order if fits(headers[key]))
            game = next(filter(None, games), None)
            # A game that was asked for by its deal or its rules may not have been on the board.
            was_shown = deal is None and (not rules or (order and fits(headers[order[0]])))
            return self._mark_resumed(game, board) if game and was_shown else game

    def open(self, key: str) -> Game | None:
        """The game of a row of the listing, if it is still there."""
        with self._up_to_date():
            return self._store.load(key)

    @contextmanager
    def listing(self, seconds: float = math.inf) -> Iterator[Listing]:
        """The store is locked while the listing is in use."""
        with self._up_to_date():
            yield Listing(self._store, seconds)

    def statistics(self, rules: Rules) -> Statistics:
        with self.listing() as listing:
            return listing.statistics(rules)

    def own_games(
        self, most: int | None = None, rules: Rules | None = None, *, over: bool = False
    ) -> list[Game]:
        """Copies of the latest games that were played with no help, the oldest first."""
        games: dict[int, Game] = {}
        with self.listing() as listing:
            for row in listing.rows():
                if len(games) == most:
                    break
                wanted = row.number not in games and not (over and row.outcome == "playing")
                game = self._store.load(row.key) if wanted and row.summary.length else None
                if game and rules in (None, game.rules) and not self.entry(game).metadata.assisted:
                    games[row.number] = game
        return [game.copy() for game in reversed(games.values())]

    def games_of(self, deals: Container[int | None]) -> list[Game]:
        """The games of these deals, the last played last. None stands for set positions."""
        with self._up_to_date():
            headers = {key: it for key, it in self._store.headers().items() if it.deal in deals}
            keys = sorted(headers, key=lambda key: headers[key].recency)
            return list(filter(None, map(self._store.load, keys)))

    def settings(self) -> dict[str, Any]:
        """The settings in the folder. The caller must check them."""
        if not self.folder:
            return {}
        with self.folder.lock:
            return self.folder.board_file.read()

    def _untouched_deal(self, board: dict[str, Any]) -> Game | None:
        """A deal with no moves gets no file, so the board file holds its record."""
        if isinstance(record := board.get("record"), str):
            with suppress(GameError):
                game, _ = read_with_warnings(record)
                self.entry(game, "dealt")
                return game
        return None

    def _mark_resumed(self, game: Game, board: dict[str, Any]) -> Game:
        entry, self._resumed = self.entry(game), game
        if entry.name == board.get("file") and isinstance(seconds := board.get("seconds"), int):
            entry.seconds = max(seconds, 0)
        return game

    def _new_entry(self, game: Game, origin: Origin) -> StoreEntry:
        end = game.nodes[-1]
        if origin == "dealt" or not game.length:
            return StoreEntry(SaveMetadata(), end)
        with self._scanned():
            stored = self._find_same_line(game)
        if stored is None:
            played = temporary_number() if origin == "played" else 0
            metadata = SaveMetadata(temporary_number(), played, result_of(game))
            return StoreEntry(metadata, end, worth_saving=True)
        known = self.entry(stored)
        entry = StoreEntry(known.metadata, end, worth_saving=True, seconds=known.seconds)
        # Only a game in memory has no `text`, and no other board shares that store.
        stored_text = known.text or record_without_metadata(stored)
        if _comparable(stored_text) != _comparable(record_without_metadata(game)):
            return entry  # the comments or variations differ, so both records are kept
        self._store.unsaved.pop(known.key, None)
        return replace(known, key=entry.key, end=end)

    def _find_same_line(self, game: Game) -> Game | None:
        """The last played game in the store that has this game's start and moves."""
        line, headers = summary_of(game).line, self._store.headers()
        keys = [
            key
            for key, header in headers.items()
            if header.deal_and_rules == (game.deal, game.rules)
        ]
        for key in sorted(keys, key=lambda key: headers[key].recency, reverse=True):
            if (summary := self._store.summary(key)) and line in summary.lines:
                return self._store.load(key)
        return None

    def _abandon_last_played(self) -> None:
        if game := self._last_played:
            metadata = self.entry(game).metadata
            if (
                metadata.play_order
                and not metadata.abandoned
                and metadata.result in ("playing", "finish")
            ):
                self._store.mark_abandoned(game)

    @contextmanager
    def _up_to_date(self) -> Iterator[None]:
        with self._store.lock:
            self.flush()
            with self._scanned():
                yield

    @contextmanager
    def _scanned(self) -> Iterator[None]:
        """Catch up with the folder, and afterwards report the files that could not be read."""
        try:
            self._store.scan()
        except OSError as error:
            self.notices.listed(error)
        else:
            self.notices.listed(None)
        yield
        self.notices.unreadable(self._store.unreadable)


def _comparable(record: str) -> str:
    """Two records of one game may differ in their format and their cursor."""
    return _FORMAT_AND_STEP.sub(r"\1", record)


class Notices:
    """What autosave has to tell the player: at most one notice on each topic.

    A notice goes away when it is no longer true. A dismissed one stays hidden until it changes.
    """

    def __init__(self, folder: str) -> None:
        self._folder = folder
        # A board reads this while another thread saves, so it is replaced and never changed.
        self._notices: dict[str, Phrase] = {}
        self._dismissed: dict[str, Phrase] = {}
        self._failing = False

    @property
    def current(self) -> list[Phrase]:
        return [it for topic, it in self._notices.items() if it != self._dismissed.get(topic)]

    def dismiss(self) -> None:
        self._dismissed = dict(self._notices)

    def saved(self) -> None:
        if self._failing:
            self._failing = False
            self._set("listing", None)
            self._set("saving", say("autosave.saved_again", folder=self._folder))

    def not_saved(self, error: Exception) -> None:
        self._failing = True
        self._set("saving", say("autosave.not_saved", folder=self._folder, cause=_cause(error)))

    def moved(self, old: str, new: str) -> None:
        self._set("moved", say("autosave.moved", old=old, new=new))

    def listed(self, error: OSError | None) -> None:
        cause = _cause(error) if error else ""
        notice = say("autosave.not_listed", folder=self._folder, cause=cause) if error else None
        self._set("listing", notice)

    def unreadable(self, files: dict[str, Exception]) -> None:
        name, others = min(files, default=""), len(files) - 1
        notice = say("autosave.unreadable", file=name, cause=_cause(files[name])) if files else None
        self._set("unreadable", notice)
        self._set("others", say("autosave.more_unreadable", count=others) if others > 0 else None)

    def _set(self, topic: str, notice: Phrase | None) -> None:
        if notice != self._notices.get(topic):
            self._dismissed.pop(topic, None)
            others = {key: it for key, it in self._notices.items() if key != topic}
            self._notices = others | {topic: notice} if notice else others


def _cause(error: Exception) -> object:
    if not isinstance(error, OSError):
        return error
    if isinstance(error, TimeoutError) and not error.errno:  # from the file lock
        return say("autosave.busy")
    return say(_CAUSES[error.errno]) if error.errno in _CAUSES else error.strerror or str(error)
