"""What a board asks of its shelf: to keep each game with its facts, and to find it again."""

import math
import os
import sys
from collections.abc import Container, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any, Literal

from ...engine import Game, GameError, Rules, history_of, quote
from ..reader import read_with_doubts
from .folder import Folder
from .listing import Listing
from .notices import Notices
from .shelf import Shelf, Slot, next_number
from .stamps import Facts, Stamp, bare_text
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
        self._shelf = self.folder or Shelf()
        self._in_hand: Game | None = None  # of this board's games, the one with the latest move
        self._resumed: Game | None = None

    def slot(self, game: Game, origin: Origin = "played") -> Slot:
        with self._shelf.lock:
            if game not in self._shelf.slots:
                self._shelf.slots[game] = self._new_slot(game, origin)
            return self._shelf.slots[game]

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
            latest = stamps[order[0]].facts.played if order else 0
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
            return self._shelf.load(key)

    def take(self, game: Game, origin: Origin = "played") -> None:
        """A game is put on the board."""
        with history_of(game).lock, self._shelf.lock:
            if not self.slot(game, origin).kept:
                self._leave()  # for a new game, and not for a look at an old one
            if self.folder and game is not self._resumed:
                self.folder.show(game)
            self._resumed = None
            self.save(game)

    def save(self, game: Game) -> None:
        """Keep a game if it has changed, and any that could not be kept before."""
        if sys.is_finalizing():  # boards are closed as Python exits, too late to import or write
            return
        with (history := history_of(game)).lock, self._shelf.lock:
            slot = self.slot(game)
            if (end := history.line[-1]) is not slot.end:  # a new move
                started, facts = slot.facts.started or next_number(), slot.facts
                facts = facts._replace(started=started, played=next_number(), left=False)
                slot.facts, slot.end, slot.kept = with_result(facts, result_of(game)), end, True
            elif not slot.kept and (history.node.is_noted or game.tags):
                slot.facts, slot.kept = slot.facts._replace(started=next_number()), True
            if not self._in_hand or slot.facts.played >= self.slot(self._in_hand).facts.played:
                self._in_hand = game
            if slot.kept:
                self._shelf.update(game)
            self._flush()

    def assist(self, game: Game) -> None:
        """The next change is a strategy's or the solver's, so no later win is the player's own."""
        with self._shelf.lock:
            if (slot := self.slot(game)).facts.result != "won":
                slot.facts = slot.facts._replace(assisted=True)

    def clock(self, game: Game, seconds: int, *, saved: bool) -> None:
        """With `saved`, the time goes to the folder with the next save."""
        with self._shelf.lock:
            self.slot(game).seconds = seconds
            if self.folder and saved:
                self.folder.show(game)

    @contextmanager
    def listing(self, seconds: float = math.inf) -> Iterator[Listing]:
        with self._up_to_date():
            yield Listing(self._shelf, seconds)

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
                game = self._shelf.load(row.key) if wanted and row.summary.length else None
                if game and rules in (None, game.rules) and not self.slot(game).facts.assisted:
                    games[row.number] = game
        return [game.copy() for game in reversed(games.values())]

    def games_of(self, deals: Container[int | None]) -> list[Game]:
        """The last played comes last. None stands for set positions."""
        with self._up_to_date():
            stamps = {key: it for key, it in self._shelf.stamps().items() if it.deal in deals}
            keys = sorted(stamps, key=lambda key: _recency(stamps[key]))
            return list(filter(None, map(self._shelf.load, keys)))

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
                self._flush()

    def _untouched(self, record: object) -> Game | None:
        """A deal with no file of its own."""
        if isinstance(record, str):
            with suppress(GameError):
                game, _ = read_with_doubts(record)
                self.slot(game, "dealt")
                return game
        return None

    def _as_resumed(self, game: Game, board: dict[str, Any]) -> Game:
        slot, self._resumed = self.slot(game), game
        if slot.name == board.get("file") and isinstance(seconds := board.get("seconds"), int):
            slot.seconds = max(seconds, 0)
        return game

    def _new_slot(self, game: Game, origin: Origin) -> Slot:
        history = history_of(game)
        end = history.line[-1]
        if origin == "dealt" or not history.length:
            return Slot(Facts(), end)
        if (twin := self._twin(game)) is None:
            played = next_number() if origin == "played" else 0
            return Slot(Facts(next_number(), played, result_of(game)), end, kept=True)
        known = self.slot(twin)
        slot = Slot(known.facts, end, kept=True, seconds=known.seconds)
        if _without_step(twin) != _without_step(game):
            return slot  # one game in two records, so that neither loses what it alone has
        self._shelf.held.pop(known.key, None)
        return replace(known, key=slot.key, end=end)

    def _twin(self, game: Game) -> Game | None:
        """A game on the shelf that has this one's line."""
        with self._up_to_date():
            line, stamps = summary_of(game).line, self._shelf.stamps()
            keys = [key for key, stamp in stamps.items() if stamp.start == (game.deal, game.rules)]
            for key in sorted(keys, key=lambda key: _recency(stamps[key]), reverse=True):
                if (summary := self._shelf.summary(key)) and line in summary.lines:
                    return self._shelf.load(key)
        return None

    def _leave(self) -> None:
        if game := self._in_hand:
            facts = self.slot(game).facts
            if facts.played and not facts.left and facts.result in ("playing", "finish"):
                self._shelf.amend(game, facts._replace(left=True))

    @contextmanager
    def _up_to_date(self) -> Iterator[None]:
        with self._shelf.lock:
            self._flush()
            try:
                self._shelf.scan()
            except OSError as error:
                self.notices.listed(error)
            else:
                self.notices.listed(None)
            yield
            self.notices.unreadable(self._shelf.unreadable)

    def _flush(self) -> None:
        try:
            for old, new in self._shelf.flush():
                self.notices.moved(old, new)
        except (GameError, OSError) as error:
            self.notices.not_saved(error)
        else:
            self.notices.saved()


def _recency(stamp: Stamp) -> tuple[int, int]:
    return stamp.facts.played, stamp.facts.started


def _without_step(game: Game) -> str:
    return bare_text(game).replace(f'[Step "{game.step}"]\n', "", 1)
