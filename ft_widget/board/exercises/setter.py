"""Puts exercises on the table: the next one, one from the list, a lesson or today's practice."""

from collections.abc import Callable
from typing import TypeGuard

from ...engine import GameError, quote
from ...exercises import CourseSeries, Round, Series, lesson_series, lessons, our_names
from ..commands import Needs, command, stale
from ..games import Games
from ..jobs import Job
from ..messages import Messages
from ..settings import Settings


class Setter:
    """The board's own series is set as the player's game, and any other beside that."""

    def __init__(
        self,
        games: Games,
        messages: Messages,
        settings: Settings,
        open_panel: Callable[[str | None], None],
    ) -> None:
        self._games, self._messages, self._settings = games, messages, settings
        self._open_panel = open_panel
        self._round: Round | None = None  # the one on the table
        self.job: Job[None] | None = None  # reviews games meanwhile, for the next round

    def update(self) -> None:
        """The game has changed. Reviews go on only as long as the practice does."""
        series, old = self._games.series, self._round
        self._round = new = series if isinstance(series, Round) else None
        if self.job and not new:
            self.job.cancel()
        if new and new is not old and not (self.job and self.job.active):
            self.job = Job(
                lambda _: new.review_latest_games(), lambda _: None, self._messages.complain
            )

    @command("next", Needs.SAME_GAME, quiet=True)  # so that a double click skips no exercise
    def open_next(self) -> None:
        if (series := self._games.series) and series.has_next:
            series.go_on()
            self._set(series)

    @command("lesson", Needs.NOTHING)
    def open_from_list(self, text: str) -> None:
        if not (series := self._games.listed_series):
            raise stale()
        series.open(text)
        self._set(series)

    def open_own(self, name: str) -> None:
        if not (series := self._games.own_series):
            raise GameError("Only a board with exercises, as from ft.course(), can open a lesson")
        series.open(name)
        self._set(series)

    @command("study", Needs.NOTHING)
    def study(self, text: str) -> None:
        """Open one of our lessons beside the player's game, unless this is the guide's course."""
        if text not in (*lessons(), *our_names()):
            raise GameError(f"We have no lesson {quote(text)}")
        own = self._games.own_series
        if isinstance(own, CourseSeries) and text in own.groups:
            self.open_own(text)
        else:
            self._set(lesson_series(self._games.my_games, text))

    @command("practice", Needs.NOTHING)
    def practise(self, text: str) -> None:
        """Go on with today's round, or with `text` the one on that principle."""
        games, principle = self._games, text or None
        own, beside = games.own_series, games.series if games.side_try else None
        # Code may have given a board of practice another game.
        is_own = _is_on(own, principle) and games.current.start == own.lesson.start
        old = own if is_own else beside
        if not (_is_on(old, principle) and old.is_todays):
            self._start(Round(games.my_games, principle), as_own=is_own)
            return
        if is_own:
            games.leave_side()
        self._open_panel("lessons" if old.is_over else None)

    @command("another", Needs.SAME_GAME, quiet=True)
    def start_another_round(self) -> None:
        if isinstance(old := self._games.series, Round) and old.is_over:
            self._start(old.another(), as_own=old is self._games.own_series)

    def _start(self, new: Round, *, as_own: bool) -> None:
        if as_own:
            self._games.own_series = new
        self._open_panel(None)
        self._set(new)

    def _set(self, series: Series) -> None:
        if series is self._games.own_series:
            self._games.replace_game(series.new_game(self._settings.language))
        else:
            self._games.set_beside(series, self._settings.language)
        if series.is_over:
            self._open_panel("lessons")


def _is_on(series: Series | None, principle: str | None) -> TypeGuard[Round]:
    return isinstance(series, Round) and series.principle == principle
