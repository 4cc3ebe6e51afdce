"""Judges the exercise on the table, and gives its hints and its solution."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from ...coach import Verdict
from ...engine import Game, GameError, Node, is_helped
from ...exercises import Lesson, Series
from ...strategies import Hint
from ...texts import say
from ..commands import Needs, command, stale
from ..games import Games
from ..hints import MOVES, Advice, Adviser
from ..locking import after_unlock, locked
from ..messages import Messages
from ..settings import Settings
from ..side_games import SideGame
from .attempt import Attempt


class Marking:
    """It tells the series how each try went, and what help was given."""

    def __init__(
        self,
        games: Games,
        adviser: Adviser,
        messages: Messages,
        settings: Settings,
        changed: Callable[[], None],
    ) -> None:
        self._games, self._adviser, self._messages = games, adviser, messages
        self._settings, self._changed = settings, changed
        self.attempt: Attempt | None = None
        self.hinted: Lesson | None = None  # the last exercise in which a hint was asked for
        # The player's game, and where it stood as it came: a saved try was made on another day.
        self._arrived: tuple[Game, Node] = games.current, games.current.node

    @property
    def shows_solution(self) -> bool:
        return self._games.side is not None and self._games.side.kind == "solution"

    def refuse_if_over(self) -> None:
        """The last exercise stays on the table, where a stray click would be a try at it."""
        if self.attempt and self.attempt.series.is_over:
            raise GameError(say("practice.choose"))

    def update(self) -> None:
        """The game has changed, so judge the line that it has now."""
        games = self._games
        if self._arrived[0] is not games.current:
            self._arrived = games.current, games.current.node
        if games.own_series:
            games.own_series.follow(games.current)
        old, self.attempt = self.attempt, self._find_attempt()
        if old and old is not self.attempt:
            if self.attempt and old.is_taken_back_unjudged(self.attempt):
                after_unlock(partial(self._judge_now, old))
            old.job.cancel()
        if attempt := self.attempt:
            if attempt.series.is_over and attempt.line[1:]:
                attempt.series.open(attempt.lesson.name)
            self._judged(attempt, attempt.verdict)
            if not games.revisions.is_from_page:
                after_unlock(self._wait_for_verdict)

    def note_help(self, *, solution: bool = False) -> None:
        if self.attempt:
            if self.attempt.verdict.state != "solved":
                self.attempt.series.note_help(self._games.current, solution=solution)
            # A second try at a course's game is help with that, as another exercise is not.
            side, own = self._games.side_try, self._games.own_series
            if own and side and side.kind == "try":
                own.note_help(self._games.current, solution=solution)
            self._changed()

    def note_hint(self) -> None:
        """Where an exercise asks for the best plan, a whole hint is its solution."""
        advice, attempt = self._adviser.advice, self.attempt
        if advice and advice.detail == MOVES and attempt and attempt.lesson.asks_for_plan:
            self.note_help(solution=True)

    def show_hint(self, attempt: Attempt, detail: int = MOVES) -> Hint | None:
        """Show the exercise's own hint, after stepping back from a wrong try. None once solved."""
        games, self.hinted = self._games, attempt.lesson
        if hint := attempt.lesson.hint(attempt.line):
            self._return_to_try()
            games.shown.step = attempt.start + hint.step
            advice = Advice(hint.progress, hint.reason, detail=detail, opening=hint.opening)
            self._adviser.propose(advice)
            self.note_hint()
        return hint

    @command("again", Needs.NOTHING)
    def try_again(self) -> None:
        self._adviser.stop()  # or a hint would come back with its position
        if side := self._games.side_try:
            self._return_to_try()
            side.game.step = side.start
        else:
            self._games.replace_game(self._series().new_game(self._settings.language))
            self._games.current.step = 0

    @command("solution", Needs.NOTHING)
    def show_solution(self) -> None:
        """A best plan is shown as a hint is, with its reason. Any other solution is replayed."""
        if not (series := self._series()).has_solution:
            raise stale()
        self.note_help(solution=True)
        solution, explain = series.lesson.solution(self._settings.language), series.lesson.explain
        side = SideGame("solution", solution, [], 0, over=self._games.side_try)
        self._games.show_side(side, replay=explain is None)
        if explain:
            self._adviser.stop()
            self._adviser.propose(advice := Advice.of(solution.position, solution.moves, None))
            self._adviser.think_on(lambda: advice._replace(reason=explain()))

    def _series(self) -> Series:
        if self._games.series is None:
            raise stale()
        return self._games.series

    def _return_to_try(self) -> None:
        if (side := self._games.side_try) is None:
            self._games.leave_side()
        elif side is not self._games.side:
            self._games.show_side(side)

    def _find_attempt(self) -> Attempt | None:
        side, series, old = self._games.side_try, self._games.series, self.attempt
        game, start = (side.game, side.start) if side else (self._games.current, 0)
        if series and series.accepts(game):
            with suppress(GameError):  # the board shows some other game, or an earlier step
                line = series.lesson.try_in(game, start)
                if old and old.lesson is series.lesson and old.line == line:
                    return old
                return Attempt(series, line, start, self._judged, self._messages.complain)
        return None

    def _wait_for_verdict(self) -> None:
        """Code reads `solved` on its next line, and a plan may take a search to be accepted."""
        it = self.attempt
        if it and it.job.active and it.lesson.asks_for_plan and it.verdict.state == "trying":
            it.job.cancel()
            self._judge_now(it)

    def _judge_now(self, attempt: Attempt) -> None:
        self._judged(attempt, attempt.judge_fully())

    @locked
    def _judged(self, attempt: Attempt, verdict: Verdict) -> None:
        if verdict.state == "solved" and is_helped(attempt.line):
            verdict = Verdict("failed", say("lessons.helped"))
        attempt.verdict = verdict
        if verdict.state == "solved":
            attempt.series.complete(attempt.lesson.name)
        if attempt.line[-1] is not self._arrived[1]:
            attempt.series.note_verdict(attempt.lesson, verdict)
        self._changed()
