"""What a board asks of its shelf: to keep each game with its facts, and to find it again."""

import math
import os
from collections.abc import Container, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any, Literal

from ...engine import Game, GameError, Rules, quote
from ..reader import read_with_warnings
from .folder import Folder
from .listing import Listing
from .notices import Notices
from .shelf import Entry, GameStore, next_number
from .stamps import SaveMetadata, Stamp, bare_text
from .statistics import Statistics
from .summaries import result_of, summary_of, with_result

# Whose are the moves that a game comes with: the player's, anyone's, or the safe cards' own.
Origin = Literal["played", "pasted", "dealt"]


class MyGames:
    """One board's games, in a folder or in memory. Trouble goes to `notices`, and is not raised."""

    def __init__(self, folder: str | os.PathLike[str] | None = None) -> None:
        name = "" if folder is None else os.fspath(folder)
        if folder is not None and (not name or name.lower().endswith(".ft")):
            raise GameError(f'autosave names a folder, such as "my-games", not {quote(name)}')
        self.folder = Folder.at(name) if name else None
        self.notices = Notices(name)
        self._store = self.folder or GameStore()
        self._in_hand: Game | None = None  # of this board's games, the one with the latest move
        self._resumed: Game | None = None

    def entry(self, game: Game, origin: Origin = "played") -> Entry:
        with self._store.lock:
            if game not in self._store.entries:
                self._store.entries[game] = self._new_entry(game, origin)
            return self._store.entries[game]

    def resume(self, deal: int | None = None, rules: Rules | None = None) -> Game | None:
        """The game that was on the board, or the last played that fits. It takes a folder."""

        def fits(game: Game | Stamp) -> bool:
            return deal in (None, game.deal) and rules in (None, game.rules)

        if not (folder := self.folder):
            return None
        with self._up_to_date():
            if deal is None and folder.shown and fits(folder.shown):
                return folder.shown
            board, stamps = folder.board_file.read(), folder.stamps()
            order = sorted(stamps, key=lambda key: (_recency(stamps[key]), key), reverse=True)
            latest = stamps[order[0]].metadata.played if order else 0
            # A move in any game since the board was written down is more recent news.
            if isinstance(played := board.get("played"), int) and played >= latest:
                order.sort(key=lambda key: key != board.get("file"))
                if deal is None and (game := self._untouched(board.get("record"))) and fits(game):
                    return self._as_resumed(game, board)
            games = (folder.load(key) for key in order if fits(stamps[key]))
            game = next(filter(None, games), None)
            # The board file's clock is that game's only if no other was passed over for it.
            was_shown = deal is None and (not rules or (order and fits(stamps[order[0]])))
            return self._as_resumed(game, board) if game and was_shown else game

    def open(self, key: str) -> Game | None:
        """The game of a row of the listing, if it is still there."""
        with self._up_to_date():
            return self._store.load(key)

    def take(self, game: Game, origin: Origin = "played") -> None:
        """A game is put on the board."""
        with game.lock, self._store.lock:
            if not self.entry(game, origin).kept:
                self._leave()  # for a new game, and not for a look at an old one
            if self.folder and game is not self._resumed:
                self.folder.show(game)
            self._resumed = None
            self.update(game)

    def update(self, game: Game) -> None:
        """Note a game's changes in memory. `flush` writes them."""
        with game.lock, self._store.lock:
            entry = self.entry(game)
            if (end := game.nodes[-1]) is not entry.end:  # a new move
                started, metadata = entry.metadata.started or next_number(), entry.metadata
                metadata = metadata._replace(started=started, played=next_number(), left=False)
                entry.metadata, entry.end, entry.kept = (
                    with_result(metadata, result_of(game)),
                    end,
                    True,
                )
            elif not entry.kept and (game.node.has_notes or game.tags):
                entry.metadata, entry.kept = entry.metadata._replace(started=next_number()), True
            if (
                not self._in_hand
                or entry.metadata.played >= self.entry(self._in_hand).metadata.played
            ):
                self._in_hand = game
            if entry.kept:
                self._store.update(game)

    def flush(self) -> None:
        """Write all that has changed, also what could not be written before. It may be slow."""
        with self._store.lock:
            try:
                for old, new in self._store.flush():
                    self.notices.moved(old, new)
            except (GameError, OSError) as error:
                self.notices.not_saved(error)
            else:
                self.notices.saved()

    def assist(self, game: Game) -> None:
        """The next change is a strategy's or the solver's, so no later win is the player's own."""
        with self._store.lock:
            if (entry := self.entry(game)).metadata.result != "won":
                entry.metadata = entry.metadata._replace(assisted=True)

    def clock(self, game: Game, seconds: int, *, saved: bool) -> None:
        """With `saved`, the time goes to the folder with the next save."""
        with self._store.lock:
            self.entry(game).seconds = seconds
            if self.folder and saved:
                self.folder.show(game)

    @contextmanager
    def listing(self, seconds: float = math.inf) -> Iterator[Listing]:
        with self._up_to_date():
            yield Listing(self._store, seconds)

    def own_games(
        self, most: int | None = None, rules: Rules | None = None, *, over: bool = False
    ) -> list[Game]:
        """Copies of the latest that were played with no help, the oldest first."""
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
        """The last played comes last. None stands for set positions."""
        with self._up_to_date():
            stamps = {key: it for key, it in self._store.stamps().items() if it.deal in deals}
            keys = sorted(stamps, key=lambda key: _recency(stamps[key]))
            return list(filter(None, map(self._store.load, keys)))

    def statistics(self, rules: Rules) -> Statistics:
        with self.listing() as listing:
            return listing.statistics(rules)

    def settings(self) -> dict[str, Any]:
        """As the folder has them, unchecked."""
        return self.folder.board_file.read() if self.folder else {}

    def remember(self, setting: str, value: object) -> None:
        if self.folder:
            with self.folder.lock:
                self.folder.board_file.unsaved[setting] = value

    def _untouched(self, record: object) -> Game | None:
        """A deal with no file of its own."""
        if isinstance(record, str):
            with suppress(GameError):
                game, _ = read_with_warnings(record)
                self.entry(game, "dealt")
                return game
        return None

    def _as_resumed(self, game: Game, board: dict[str, Any]) -> Game:
        entry, self._resumed = self.entry(game), game
        if entry.name == board.get("file") and isinstance(seconds := board.get("seconds"), int):
            entry.seconds = max(seconds, 0)
        return game

    def _new_entry(self, game: Game, origin: Origin) -> Entry:
        end = game.nodes[-1]
        if origin == "dealt" or not game.length:
            return Entry(SaveMetadata(), end)
        if (twin := self._twin(game)) is None:
            played = next_number() if origin == "played" else 0
            return Entry(SaveMetadata(next_number(), played, result_of(game)), end, kept=True)
        known = self.entry(twin)
        entry = Entry(known.metadata, end, kept=True, seconds=known.seconds)
        if _without_step(twin) != _without_step(game):
            return entry  # one game in two records, so that neither loses what it alone has
        self._store.held.pop(known.key, None)
        return replace(known, key=entry.key, end=end)

    def _twin(self, game: Game) -> Game | None:
        """A game on the shelf that has this one's line."""
        with self._up_to_date():
            line, stamps = summary_of(game).line, self._store.stamps()
            keys = [key for key, stamp in stamps.items() if stamp.start == (game.deal, game.rules)]
            for key in sorted(keys, key=lambda key: _recency(stamps[key]), reverse=True):
                if (summary := self._store.summary(key)) and line in summary.lines:
                    return self._store.load(key)
        return None

    def _leave(self) -> None:
        if game := self._in_hand:
            metadata = self.entry(game).metadata
            if metadata.played and not metadata.left and metadata.result in ("playing", "finish"):
                self._store.amend(game, metadata._replace(left=True))

    @contextmanager
    def _up_to_date(self) -> Iterator[None]:
        with self._store.lock:
            self.flush()
            try:
                self._store.scan()
            except OSError as error:
                self.notices.listed(error)
            else:
                self.notices.listed(None)
            yield
            self.notices.unreadable(self._store.unreadable)


def _recency(stamp: Stamp) -> tuple[int, int]:
    return stamp.metadata.played, stamp.metadata.started


def _without_step(game: Game) -> str:
    """The record without its cursor and its first line, which names the format."""
    return bare_text(game).partition("\n")[2].replace(f'[Step "{game.step}"]\n', "", 1)
