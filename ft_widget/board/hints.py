"""The coach's advice on a board: hints and the solver's answers, worked out in the background."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from .. import search
from ..coach import (
    Hindsight,
    PlanProgress,
    describe_last_win,
    describe_solution,
    hint,
    last_win,
    loss_marks,
)
from ..engine import Line, Mark, Node, Position, View
from ..strategies import (
    DEFAULT,
    PLANNERS,
    STRATEGIES,
    Hint,
    Strategy,
    or_default,
    resolve,
    title_of,
)
from ..texts import Phrase, join, say
from .commands import Needs, command, stale
from .games import Games, steps_of
from .jobs import AnyJob, Job
from .locking import locked
from .messages import Messages, error_text

AIM, CARD, MOVES = range(3)  # how much detail a hint gives


class Advice(NamedTuple):
    """A plan as the board shows it at one position."""

    progress: PlanProgress
    reason: str | None = None  # what to play and why, in place of the plan's own words
    by: str = ""  # the strategy's title
    detail: int = MOVES
    opening: str = ""  # said before a small hint, which leaves the reason out

    @classmethod
    def of(cls, position: Position, line: Line, reason: str | None, by: str = "") -> "Advice":
        return cls(PlanProgress.of(position.view(), line), reason, by)

    @property
    def words(self) -> str:
        if self.detail < MOVES:
            return join(filter(None, [self.opening, self.progress.nudges[self.detail]]))
        return self.progress.words if self.reason is None else self.reason


class _Answer(NamedTuple):
    hint: Hint | None
    by: str
    loss: list[Mark] | None


class Adviser:
    """The coach on one board: its strategy, what it is thinking about, and the advice it shows."""

    def __init__(self, games: Games, messages: Messages) -> None:
        self._games, self._messages = games, messages
        self.strategy: Strategy = DEFAULT
        self.menu: list[Strategy] = [*STRATEGIES]
        self.advice: Advice | None = None
        self._left: Advice | None = None  # what was shown one step ago, so that Undo brings it back
        self._trail: dict[Node, Advice] = {}  # the last plan, wherever the player has been along it
        self.loss: list[Mark] | None = None  # once the game is proved lost: the proof's rings
        self._job: AnyJob | None = None  # wanted only until the position changes
        self._job_label = ""
        self._explaining: AnyJob | None = None  # a job apart, so that the arrows need not wait
        self._users_jobs: list[tuple[Strategy, AnyJob]] = []

    @property
    def jobs(self) -> list[AnyJob]:
        return [job for job in (self._job, self._explaining) if job]

    @property
    def thinking(self) -> str:
        """What to tell the player while a job is under way."""
        return self._job_label if self._job and self._job.active else ""

    def choose(self, strategy: Strategy | None) -> None:
        """A user's function stays in the menu until another is chosen."""
        resolve(strategy)
        self.strategy = or_default(strategy)
        if callable(strategy):
            self.menu = [*STRATEGIES, strategy]

    def hint(self, strategy: Strategy) -> Hint | None:
        """Wait for a strategy's hint, with no lock held, and show it."""
        resolve(strategy)
        node = self._games.current.node
        try:
            answer = _ask(node.view(), strategy)
            reason = answer.hint.reason if answer.hint else None
        except Exception as error:
            self._show_failure(strategy, error)
            raise
        self._show_if_still_at(node, answer, reason)
        return answer.hint

    def start_hint(self, detail: int = MOVES, *, explain: bool = True) -> None:
        view, strategy = self._games.shown.view(), self.strategy
        failed = partial(self._show_failure, strategy)

        def done(answer: _Answer) -> None:
            self._show(answer, detail=detail if answer.loss is None else MOVES)
            if (found := answer.hint) and explain:
                self.explain(lambda _: found.reason, failed)

        job = Job(lambda _: _ask(view, strategy), done, failed)
        # A user's function may never return, and a thread cannot be ended. So each function gets
        # one thread at a time.
        if callable(strategy):
            self._users_jobs = [(other, old) for other, old in self._users_jobs if old.running]
            job.waits_for = next(
                (old for other, old in self._users_jobs if other == strategy), None
            )
            self._users_jobs.append((strategy, job))
        self.think(job, say("play.thinking"))

    @command("plan", Needs.SAME_LINE)
    def start_plan(self) -> None:
        """For a strategy that is playing on, whose plans need no reasons."""
        self.start_hint(explain=False)

    @command("solve", Needs.SAME_LINE)
    def start_solver(self, show: bool) -> None:
        """Say whether the game can still be won, and with `show`, replay how."""
        position, before = self._games.shown.position, steps_of(self._games.played)

        def work(_: AnyJob) -> search.Slices[tuple[search.SolveResult, Phrase]]:
            found = yield from search.solve_in_slices(position, 10 * search.NODES)
            return found, (yield from describe_solution(position, found))

        def done(answer: tuple[search.SolveResult, Phrase]) -> None:
            found, words = answer
            if show and found.moves:
                self._games.demonstrate("solver", before, found.moves)
                return
            self._messages.tell(words)
            if found.verdict == "unwinnable":
                self.loss = loss_marks(position, found.deadlock)

        label = say("play.solving" if position.stock_count else "play.solving_openly")
        self.think(Job(work, done, self._messages.complain), label)

    @command("go back", Needs.SAME_LINE)
    def go_back(self) -> None:
        """Go to the last step from which the solver wins. Redo leads forward again."""
        if self._games.side:
            raise stale()
        game = self._games.current
        positions, moves = [node.position for node in self._games.played], game.moves[: game.step]

        def work(_: AnyJob) -> search.Slices[tuple[Hindsight | None, Phrase]]:
            found = yield from last_win(positions, moves)
            return found, (yield from describe_last_win(positions, moves, found))

        def done(answer: tuple[Hindsight | None, Phrase]) -> None:
            found, words = answer
            if found:
                game.step = found.step
            self._messages.tell(words)

        self.think(Job(work, done, self._messages.complain), say("proofs.looking_back"))

    @command("stop", Needs.NOTHING)
    def stop(self) -> None:
        """Stop thinking, and take the arrows away."""
        for job in self.jobs:
            job.cancel()
        self._job = self._explaining = self.advice = self._left = self.loss = None

    def say_more(self) -> None:
        """Show the advice again, with one more degree of detail if there is any."""
        if advice := self.advice:
            self.propose(advice._replace(detail=min(advice.detail + 1, MOVES), opening=""))

    def propose(self, advice: Advice) -> None:
        """Show advice. Any message is cleared, since it would hide the reason."""
        if not advice.progress.done:
            self._trail = {}
        self._put(advice)
        self._messages.clear()

    def follow(self) -> None:
        """The cursor has moved. Advice stays while it is on the plan, whichever way it went."""
        shown, left = self.advice, self._left
        self.stop()
        self._left = shown
        if (last := shown or left) and (advice := self._on_trail()):
            self._put(advice._replace(detail=last.detail))

    def think(self, job: AnyJob, label: str) -> None:
        """Start a job about this position, in place of any other."""
        loss = self.loss  # a proof holds as long as the position does
        self.stop()
        self._messages.clear()
        self._job, self._job_label, self.loss = job, label, loss
        job.start()

    def explain(
        self, work: Callable[[AnyJob], str], failed: Callable[[BaseException], None]
    ) -> None:
        """Give the advice that is shown a reason, when that has been worked out."""

        def done(reason: str) -> None:
            if self.advice and reason:
                self._put(self.advice._replace(reason=reason))

        self._explaining = Job(work, done, failed)
        self._explaining.start()

    def _put(self, advice: Advice) -> None:
        self.advice = advice
        self._trail[self._games.shown.node] = Advice(advice.progress, advice.reason, advice.by)

    def _on_trail(self) -> Advice | None:
        """What is left of the last plan at the cursor, if the player has kept to it so far."""
        here = self._games.shown.node
        known = next((it for it in reversed(self._games.played) if it in self._trail), None)
        if known is None or known is here:
            return self._trail.get(here)
        progress = self._trail[known].progress.after(here.moves_since(known))
        return Advice(progress, by=self._trail[known].by) if progress else None

    @locked
    def _show_if_still_at(self, node: Node, answer: _Answer, reason: str | None) -> None:
        with self._games.current.lock:
            if self._games.shown.node is node:
                self._show(answer, reason=reason)

    def _show(self, answer: _Answer, *, reason: str | None = None, detail: int = MOVES) -> None:
        found, by, loss = answer
        self.stop()
        self.loss = loss
        if found:
            advice = Advice.of(self._games.shown.position, found.line, reason, by)
            self.propose(advice._replace(detail=detail))
        else:
            over = self._games.shown.status != "playing"
            self._messages.tell(say("play.game_over") if over else say("play.resigns", name=by))

    def _show_failure(self, strategy: Strategy, error: BaseException) -> None:
        text = say("play.strategy_failed", name=title_of(strategy), error=error_text(error))
        self._messages.tell(text, "error")


def _ask(view: View, strategy: Strategy) -> _Answer:
    found = hint(view, strategy)
    lost = found and strategy in PLANNERS and search.is_lost(view)
    loss = loss_marks(view, search.deadlock_of(view), brief=True) if lost else None
    return _Answer(found, title_of(strategy), loss)
