"""Hints, worked out while the board stays alive."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ... import search
from ...coach import hint, loss_marks
from ...engine import Mark, Node, View
from ...strategies import DEFAULT, PLANNERS, STRATEGIES, Hint, Strategy, resolve, title_of
from ...texts import say
from ..games import Games
from ..jobs import AnyJob, Job
from ..messages import Messages, error_text
from .advice import MOVES, Advice


class _Answer(NamedTuple):
    hint: Hint | None
    by: str
    loss: list[Mark] | None


class Adviser:
    """The coach on one board: its strategy, what it is thinking about, and the advice it shows."""

    def __init__(self, games: Games, messages: Messages) -> None:
        self._games, self._messages = games, messages
        self._chosen: Strategy | None = None
        self._own: list[Strategy] = []  # a function stays in the menu until the next
        self.advice: Advice | None = None
        self.loss: list[Mark] | None = None  # once the game is proved lost: the proof's rings
        self.job: AnyJob | None = None  # wanted only while the position stands
        self.job_label = ""
        self.explaining: AnyJob | None = None  # the arrows do not wait for the reason
        self._asked: list[tuple[Strategy, AnyJob]] = []

    @property
    def menu(self) -> list[Strategy]:
        return [*STRATEGIES, *self._own]

    @property
    def strategy(self) -> Strategy:
        return DEFAULT if self._chosen is None else self._chosen

    def choose(self, strategy: Strategy | None) -> None:
        resolve(strategy)
        self._chosen = strategy
        if callable(strategy):
            self._own = [strategy]

    def hint(self, strategy: Strategy) -> Hint | None:
        """Wait for a strategy's hint, and show it unless the player has moved on meanwhile."""
        resolve(strategy)
        with self._games.locked() as game:
            node, view = game.node, game.view()
        try:
            answer = _ask(view, strategy)
            reason = answer.hint.reason if answer.hint else None
        except Exception as error:
            self._show_failure(strategy, error)
            raise
        with self._games.locked():
            if self._games.history.node is node:
                self._show(answer, reason=reason)
        return answer.hint

    def start_hint(self, degree: int = MOVES, *, explain: bool = True) -> None:
        view, strategy = self._games.shown.view(), self.strategy
        failed = partial(self._show_failure, strategy)

        def done(answer: _Answer) -> None:
            self._show(answer, degree=degree if answer.loss is None else MOVES)
            if (found := answer.hint) and explain:
                self.explain(lambda _: found.reason, failed)

        job = Job(lambda _: _ask(view, strategy), done, failed)
        if callable(strategy):  # it may never return, and a thread cannot be ended
            self._asked = [(player, old) for player, old in self._asked if old.running]
            job.follows = next((old for player, old in self._asked if player == strategy), None)
            self._asked.append((strategy, job))
        self.think(job, say("play.thinking"))

    def say_more(self) -> bool:
        """Go on to the next degree, if a nudge is shown."""
        if advice := self.advice if self.advice and self.advice.degree < MOVES else None:
            self.propose(advice._replace(degree=advice.degree + 1, opening=""))
        return advice is not None

    def propose(self, advice: Advice | None) -> None:
        """Show advice. A message would hide its reason, so that goes."""
        self.advice = advice
        self._messages.clear()

    def stop(self) -> None:
        """Stop thinking, and take the arrows away."""
        for job in filter(None, (self.job, self.explaining)):
            job.cancel()
        self.job = self.explaining = self.advice = self.loss = None

    def follow(self, left: Node) -> None:
        """The cursor has left a node."""
        advice = self.advice
        self.stop()
        if advice and (played := self._games.history.node.moves_since(left)):
            self.advice = advice.after(played)

    def think(self, job: AnyJob, label: str) -> None:
        loss = self.loss  # a proof stands as long as the position
        self.stop()
        self._messages.clear()
        self.job, self.job_label, self.loss = job, label, loss
        job.start()

    def explain(
        self, work: Callable[[AnyJob], str], failed: Callable[[BaseException], None]
    ) -> None:
        """Give the advice that is shown a reason, when that has been worked out."""

        def done(reason: str) -> None:
            if self.advice and reason:
                self.advice = self.advice._replace(reason=reason)

        self.explaining = Job(work, done, failed)
        self.explaining.start()

    def _show(self, answer: _Answer, *, reason: str | None = None, degree: int = MOVES) -> None:
        found, by, loss = answer
        self.stop()
        self.loss = loss
        if found:
            advice = Advice.of(self._games.shown.position, found.line, reason, by)
            self.propose(advice._replace(degree=degree))
        else:
            over = self._games.shown.status != "playing"
            self._messages.tell(say("play.game_over") if over else say("play.resigns", name=by))

    def _show_failure(self, strategy: Strategy, error: BaseException) -> None:
        text = say("play.strategy_failed", name=title_of(strategy), error=error_text(error))
        self._messages.tell(text, "error")


def _ask(view: View, strategy: Strategy) -> _Answer:
    found = hint(view, strategy)
    lost = found and strategy in PLANNERS and search.is_lost(view)
    loss = loss_marks(view, search.cut_of(view), brief=True) if lost else None
    return _Answer(found, title_of(strategy), loss)
