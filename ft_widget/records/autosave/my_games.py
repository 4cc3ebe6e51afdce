"""What a board uses to save its games, and to find them again."""

import math
import os
from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple
from weakref import WeakSet

from ...engine import Game, GameError, Rules, is_helped, quote
from ..reader import read_with_warnings
from .board_file import BoardFile, Bookmark
from .copies import find_copies
from .folder import FolderStore
from .holders import Holder
from .metadata import (
    RecordHeader,
    SaveMetadata,
    checksum,
    is_unplayed,
    record_without_metadata,
    result_of,
)
from .notebooks import Notebook, is_running_elsewhere, this_process
from .notices import Notices
from .practice_file import PracticeMemory
from .statistics import Listing, Statistics
from .store import GameStore, StoreEntry, temporary_number


class OwnRecord(NamedTuple):
    key: str
    fingerprint: str  # empty if the game has no file yet
    rules: Rules
    in_hand: bool  # it is still being played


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
        self.practice = PracticeMemory(self.folder.path if self.folder else None, self.notices)
        self._store = self.folder or GameStore()
        self._left_out = WeakSet[Game]()
        notebook, key = Notebook(), ""
        if self.folder:
            notebook = Notebook.of_this_board(self.folder.path)
            with self.folder.lock:
                key = notebook.key_among(self.folder.board().bookmarks, self.folder.path)
        self._holder = Holder(self._store, notebook, key)
        self._has_opened = False

    # Noting changes. None of these methods writes to the disk.

    def entry(self, game: Game) -> StoreEntry:
        """What is known about a game. That is nothing until it is taken, unless it is stored."""
        return self._store.entries.get(game) or _blank_entry(game)

    def leave_out(self, game: Game) -> None:
        """This game gets no record, whatever is played in it."""
        self._left_out.add(game)

    def set_apart(self, game: Game) -> None:
        """A game from a link gets a new record that never counts, whatever the folder has."""
        entry, shared = _blank_entry(game), SaveMetadata(temporary_number(), assisted="link")
        entry.metadata, entry.worth_saving = shared.with_result(*result_of(game)), True
        with self._store.lock:
            self._store.entries[game] = entry

    def take(self, game: Game, *, pasted: bool = False) -> None:
        """Note that a game has been put on the board. Only a new deal leaves the game in hand."""
        if game in self._left_out:
            return
        with game.lock, self._store.lock:
            entry = self._store.entries.get(game) or self._identify(game, pasted=pasted)
            if self._has_opened:
                self._bookmark(game)
                if is_unplayed(game) and not entry.name:
                    self._go_on(game, None, is_new_game=True)
            else:
                self._has_opened = True
                self._holder.open(entry)
                if not entry.name:
                    self._bookmark(game, is_opening=True)
            if self.folder:
                place = self.folder.place_of(entry, self.folder.board())
                entry.seconds = max(entry.seconds, place.seconds)
            self.update(game)

    def update(self, game: Game) -> None:
        """Note a game's changes, for `flush` to write."""
        if game in self._left_out:
            return
        with game.lock, self._store.lock:
            entry = self.entry(game)
            has_moved = game.nodes[-1] is not entry.end and not is_unplayed(game)
            is_edited = game.edits != entry.edits
            if has_moved:
                self._note_move(game)
            elif is_edited and not entry.worth_saving:
                entry = self._identify(game)
            if entry.worth_saving:
                self._store.update(game)
            if is_edited and not entry.is_saved:
                self._holder.changed(entry)
                # With no name, a note in an older game or copy must not outdo the latest move.
                latest = self.folder.latest.play_order if self.folder else 0
                if self._holder.key or entry.metadata.play_order in (0, latest):
                    self._bookmark(game)
            entry.edits = game.edits

    def clock(self, game: Game, seconds: int, *, saved: bool) -> None:
        """Note the time on the clock. With `saved`, the next `flush` writes it."""
        with self._store.lock:
            entry = self.entry(game)
            entry.seconds = max(entry.seconds, seconds)
            if self.folder and saved:
                self.folder.change(("clock", entry.key), partial(self.folder.note_clock, entry))

    def remember(self, setting: str, value: object) -> None:
        """Note a setting, for `flush` to write."""
        if self.folder:
            with self.folder.lock:
                self.folder.change(setting, lambda board: board.settings.update({setting: value}))

    def come_back_to(self, game: Game) -> None:
        """Have this notebook's next board open at a stored game, or at an untouched deal."""
        with game.lock, self._store.lock:
            self._bookmark(game)
        self.flush()

    def on_late_change(self, listener: Callable[[StoreEntry], None]) -> None:
        """Hear of changes on the board that this one has replaced. The locks are held then."""
        self._holder.on_late_change = listener

    def close(self) -> None:
        """The board has closed. Its game stays in hand until its notebook starts another."""
        with self._store.lock:
            self._holder.close()

    def _identify(self, game: Game, *, pasted: bool = False) -> StoreEntry:
        """Make the entry of a game that has no record yet. A copy of a stored game gets none.

        What the player pastes is the exception: it is kept unless exactly that is stored.
        """
        entry = _blank_entry(game)
        if not _is_untouched(game):
            with self._scanned():
                same, same_line, is_contained = find_copies(game, self._store)
            if same:
                known = self.entry(same)
                self._store.unsaved.pop(known.key, None)
                entry = replace(known, key=entry.key, end=entry.end, edits=entry.edits)
            else:
                entry.worth_saving = pasted or not is_contained
                if same_line and (known := self.entry(same_line)).metadata.start_order:
                    entry.metadata, entry.seconds = known.metadata, known.seconds
                elif game.is_shared and not is_unplayed(game):
                    shared = SaveMetadata(temporary_number(), assisted="link")
                    entry.metadata = shared.with_result(*result_of(game))
                elif entry.worth_saving:
                    entry.metadata = SaveMetadata(temporary_number()).with_result(*result_of(game))
        self._store.entries[game] = entry
        return entry

    def _note_move(self, game: Game) -> None:
        entry = self.entry(game)
        old = entry.metadata
        new = old._replace(
            start_order=old.start_order or temporary_number(),
            play_order=temporary_number(),
            abandoned=False,
        )
        entry.metadata, entry.worth_saving = new.with_result(*result_of(game)), True
        self._go_on(game, entry, is_new_game=not old.play_order)
        entry.end = game.nodes[-1]

    def _go_on(self, game: Game, entry: StoreEntry | None, *, is_new_game: bool) -> None:
        """A lesson or a shared game leaves no game, since that would count as a loss."""
        if not (self._store.header_of(game).is_lesson or self.entry(game).metadata.is_shared):
            self._holder.go_on(entry, is_new_game=is_new_game)

    def _bookmark(self, game: Game, *, is_opening: bool = False) -> None:
        """Let this notebook come back to the game, unless it is an old copy of a stored one."""
        folder, entry, key = self.folder, self.entry(game), self._holder.key
        if not (folder and (entry.worth_saving or _is_untouched(game))):
            return
        record = "" if entry.worth_saving else record_without_metadata(game)

        def change(board: BoardFile) -> None:
            # A cell that opens a game will open it again, so it need not displace a game in hand.
            is_playing = any(hold.notebook == key or not hold.process for hold in board.holds)
            is_there = record and record == board.bookmarks.get(key, Bookmark()).record
            if is_opening and (is_playing or is_there):
                return
            file, number = folder.key_of(entry), entry.metadata.start_order
            _, path, kernel, cell, _ = self._holder.notebook
            process = this_process()
            board.bookmarks[key] = Bookmark(file, number, record, process, path, kernel, cell)

        folder.change(("bookmark", key), change)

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
            self.practice.flush()

    # Finding games again

    def resume(
        self, deal: int | None = None, rules: Rules | None = None, *, lesson: bool = False
    ) -> Game | None:
        """This notebook's game if it has this deal and these rules, or else the last played.

        It is an ordinary game, or with `lesson` a try at one. None if there is none, or no folder.
        """

        def fits(game: Game | RecordHeader) -> bool:
            return deal in (None, game.deal) and rules in (None, game.rules)

        if not (folder := self.folder):
            return None
        with self._up_to_date():
            bookmark, headers = self._own_bookmark(folder.board()), folder.headers()
            if deal is None and bookmark.record and not lesson:
                with suppress(GameError):
                    if fits(untouched := read_with_warnings(bookmark.record)[0]):
                        return untouched

            def priority(key: str) -> tuple[object, ...]:
                is_same_game = 0 < bookmark.game == headers[key].metadata.start_order
                return key == bookmark.file, is_same_game, headers[key].recency, key

            keys = [key for key, header in headers.items() if header.is_lesson == lesson]
            # A shared game comes back only to the notebook that had it.
            if deal or self._holder.key:
                own = [] if deal else [key for key in keys if any(priority(key)[:2])]
                keys = [key for key in keys if key in own or not headers[key].metadata.is_shared]
            keys.sort(key=priority, reverse=True)
            return next(filter(None, (self._load(key) for key in keys if fits(headers[key]))), None)

    def bookmarked(self) -> Game | None:
        """The stored game that this notebook had last, and never another in its place."""
        with self._up_to_date():
            return self._load(self._store.board().bookmarks.get(self._holder.key, Bookmark()).file)

    def open(self, key: str) -> Game | None:
        """The game of a row of the listing, if it is still there."""
        with self._up_to_date():
            return self._load(key)

    def newest(self, game: Game) -> Game:
        """The game as its file has it now, if another board has played on there. Else itself."""
        with self._up_to_date():
            return (self._load(self.entry(game).name) if self.is_stale(game) else None) or game

    def is_stale(self, game: Game) -> bool:
        """Has its file been changed by someone else, with nothing unsaved here?"""
        entry = self.entry(game)
        return bool(self.folder and entry.is_saved and self.folder.is_stale(entry))

    @contextmanager
    def listing(self, seconds: float = math.inf) -> Iterator[Listing]:
        """The store is locked while the listing is in use."""
        with self._up_to_date():
            yield Listing(self._store, seconds)

    def is_assisted(self, game: Game) -> bool:
        """Has the solver or a strategy a part in its current line?"""
        return is_helped(game.nodes) or self.entry(game).metadata.assisted == "yes"

    def statistics(self, rules: Rules) -> Statistics:
        with self.listing() as listing:
            return listing.statistics(rules)

    def own_records(self) -> list[OwnRecord]:
        """One for each ordinary game that may be free of help, the oldest first. No replay."""
        with self._up_to_date():
            headers, held = self._store.headers(), self._store.board().held
        records: dict[object, OwnRecord] = {}
        for key, header in sorted(headers.items(), key=lambda item: item[1].metadata):
            number, _, result, assisted, _ = header.metadata
            had_help = header.intact and assisted and result != "won"
            if not (header.is_lesson or header.metadata.is_shared or had_help):
                in_hand = number in held and result not in ("won", "lost")
                game = (number, header.deal_and_rules) if number else key
                records[game] = OwnRecord(key, header.fingerprint, header.rules, in_hand)
        return list(records.values())

    def shared_records(self) -> list[str]:
        """The keys of those that came in a link."""
        with self._up_to_date():
            return [key for key, it in self._store.headers().items() if it.metadata.is_shared]

    def own_game(self, record: OwnRecord) -> tuple[Game | None, str]:
        """A copy of its game if that has moves and no help, and the fingerprint that it has now."""
        with self._store.lock:
            game = self._store.load(record.key)
            self.notices.unreadable(self._store.unreadable)
        if game is None:
            return None, ""
        is_own = game.moves and not self.is_assisted(game)
        fingerprint = record.fingerprint and self.entry(game).fingerprint
        return game.copy() if is_own else None, fingerprint

    def games_of(self, deals: Container[int | None]) -> list[Game]:
        """The games of these deals, the last played last. None stands for set positions."""
        with self._up_to_date():
            headers = {key: it for key, it in self._store.headers().items() if it.deal in deals}
            keys = sorted(headers, key=lambda key: headers[key].recency)
            return list(filter(None, map(self._load, keys)))

    def settings(self) -> dict[str, Any]:
        """The settings in the folder. The caller must check them."""
        if not self.folder:
            return {}
        with self.folder.lock:
            return self.folder.board().settings

    def _own_bookmark(self, board: BoardFile) -> Bookmark:
        if self._holder.key and (own := board.bookmarks.get(self._holder.key)):
            return own
        unnamed = board.bookmarks.get("", Bookmark())
        is_anothers = board.holds and is_running_elsewhere(unnamed.process)
        return Bookmark() if is_anothers else unnamed

    def _load(self, key: str) -> Game | None:
        """A stored game, with its cursor where the player left it."""
        if (game := self._store.load(key)) and self.folder and key not in self.folder.unsaved:
            entry = self.entry(game)
            place = self.folder.place_of(entry, self.folder.board())
            if place.check == checksum(entry.text):
                game.step = min(place.step, game.length)
        return game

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


def _blank_entry(game: Game) -> StoreEntry:
    return StoreEntry(SaveMetadata(), game.nodes[-1], game.edits)


def _is_untouched(game: Game) -> bool:
    """Is it only a deal, perhaps with its safe cards sent home?"""
    has_more = any(node.has_notes or node.children[1:] for node in game.nodes)
    return is_unplayed(game) and not has_more and not game.tags
