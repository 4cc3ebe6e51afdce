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
    explain,
    hint,
    last_win,
    loss_marks,
    second_thought,
)
from ..engine import Line, Mark, Node, Position, View
from ..strategies import (
    DEFAULT,
    PLANNERS,
    STRATEGIES,
    Hint,
    Strategy,
    expert_line,
    or_default,
    planner_line,
    resolve,
    title_of,
)
from ..texts import Phrase, join, say
from .commands import Needs, command, stale
from .games import Games, steps_of
from .jobs import MOMENT, AnyJob, Job
from .locking import locked
from .messages import Messages, error_text

AIM, CARD, MOVES = range(3)  # how much detail a hint gives
_ARROWS_WAIT = 0.08  # seconds. Arrows that miss this must wait for the page's next poll.


class Advice(NamedTuple):
    """A plan as the board shows it at one position."""

    progress: PlanProgress
    reason: str | None = None  # what to play and why, in place of the plan's own words
    by: Strategy | None = None
    detail: int = MOVES
    opening: str = ""  # said before a small hint, which leaves the reason out
    is_changed: bool = False  # it has just replaced the plan that was shown
    better: "Advice | None" = None  # found by more thought, and waiting to replace this

    @classmethod
    def of(cls, position: Position, line: Line, reason: str | None) -> "Advice":
        return cls(PlanProgress.of(position.view(), line), reason)

    @property
    def words(self) -> str:
        if self.detail < MOVES:
            words = [self.opening, self.progress.nudges[self.detail]]
        else:
            words = [self.reason or self.progress.words]
        return join(filter(None, [say("play.second_thought") if self.is_changed else "", *words]))


class _Answer(NamedTuple):
    advice: Advice
    think_on: Callable[[], Advice]  # gives it a reason, or finds a better plan
    loss: list[Mark] | None = None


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
        """Wait for a strategy's hint and its reason, with no lock held, and show it."""
        resolve(strategy)
        node, last = self._place()
        try:
            answer = _ask(node.view(), strategy, last, search.THOROUGH)
            answer = answer and answer._replace(advice=answer.think_on())
        except Exception as error:
            self._show_failure(strategy, error)
            raise
        self._show_if_still_at(node, answer, strategy)
        if answer is None:
            return None
        line = answer.advice.progress.rest
        return Hint(line[0], line, answer.advice.reason or answer.advice.progress.words)

    def start_hint(self, detail: int = MOVES, *, with_reason: bool = True) -> None:
        """With a reason, the arrows come from a quick look, and the thinking goes on after them."""
        view, strategy, last = self._games.shown.view(), self.strategy, self._on_trail()
        effort = search.QUICK if with_reason else search.THOROUGH
        failed = partial(self._show_failure, strategy)

        def done(answer: _Answer | None) -> None:
            self._show(answer, strategy, detail)
            if answer and with_reason:
                self.think_on(answer.think_on, failed)

        job = Job(lambda _: _ask(view, strategy, last, effort), done, failed)
        # A user's function may never return, and a thread cannot be ended. So each function gets
        # one thread at a time.
        if callable(strategy):
            self._users_jobs = [(other, old) for other, old in self._users_jobs if old.running]
            job.waits_for = next(
                (old for other, old in self._users_jobs if other == strategy), None
            )
            self._users_jobs.append((strategy, job))
        self.think(job, say("play.thinking"), _ARROWS_WAIT)

    @command("plan", Needs.SAME_LINE)
    def start_plan(self) -> None:
        """For a strategy that is playing on, whose plans need no reasons."""
        self.start_hint(with_reason=False)

    @command("better plan", Needs.SAME_POSITION, quiet=True)
    def show_better_plan(self) -> None:
        """The page asks for it, since only the page knows that no card has been picked up."""
        if self.advice and (better := self.advice.better):
            self.propose(better._replace(detail=self.advice.detail))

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
            detail = min(advice.detail + 1, MOVES)
            self.propose(advice._replace(detail=detail, opening="", is_changed=False))

    def propose(self, advice: Advice) -> None:
        """Show advice. Any message is cleared, since it would hide the reason."""
        if (last := self._on_trail()) is None or last.progress != advice.progress:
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

    def think(self, job: AnyJob, label: str, wait: float = MOMENT) -> None:
        """Start a job about this position, in place of any other."""
        loss = self.loss  # a proof holds as long as the position does
        self.stop()
        self._messages.clear()
        self._job, self._job_label, self.loss = job, label, loss
        job.start(wait)

    def think_on(
        self, work: Callable[[], Advice], failed: Callable[[BaseException], None] | None = None
    ) -> None:
        """Think more about the advice that is shown. The player's next move ends that."""

        def done(found: Advice) -> None:
            if (shown := self.advice) and found.progress == shown.progress:
                self._put(shown._replace(reason=found.reason))
            elif shown:
                self._put(shown._replace(better=found))

        is_slow = self.advice and self.advice.by in PLANNERS  # then the arrows do not wait at all
        self._explaining = Job(lambda _: work(), done, failed or self._messages.complain)
        self._explaining.start(0 if is_slow else MOMENT)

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
    def _place(self) -> tuple[Node, Advice | None]:
        with self._games.current.lock:
            return self._games.shown.node, self._on_trail()

    @locked
    def _show_if_still_at(self, node: Node, answer: _Answer | None, strategy: Strategy) -> None:
        with self._games.current.lock:
            if self._games.shown.node is node:
                self._show(answer, strategy, MOVES)

    def _show(self, answer: _Answer | None, strategy: Strategy, detail: int) -> None:
        self.stop()
        if answer:
            self.loss = answer.loss
            self.propose(answer.advice._replace(detail=detail if self.loss is None else MOVES))
        elif self._games.shown.status == "playing":
            self._messages.tell(say("play.resigns", name=title_of(strategy)))
        else:
            self._messages.tell(say("play.game_over"))

    def _show_failure(self, strategy: Strategy, error: BaseException) -> None:
        text = say("play.strategy_failed", name=title_of(strategy), error=error_text(error))
        self._messages.tell(text, "error")


def _ask(view: View, strategy: Strategy, last: Advice | None, effort: int) -> _Answer | None:
    """A strategy's advice. If what is left of the `last` advice is its own, that goes on."""
    kept = last if last and last.by == strategy else None
    if strategy in PLANNERS and view.status == "playing":
        if kept is None:
            line = expert_line(view, effort) if strategy == "expert" else planner_line(view)
            kept = Advice(PlanProgress.of(view, line), by=strategy)
        lost = search.is_lost(view)
        loss = loss_marks(view, search.deadlock_of(view), brief=True) if lost else None
        return _Answer(kept, partial(_reconsider, view, kept), loss)
    if kept and kept.progress.done:
        return _Answer(kept, lambda: kept)
    if (found := hint(view, strategy)) is None:
        return None
    advice = Advice(PlanProgress.of_hint(view, found), by=strategy)
    return _Answer(advice, lambda: advice._replace(reason=found.reason))


def _reconsider(view: View, advice: Advice) -> Advice:
    """A planner's advice with its reason. `expert` may change a plan that has not been begun."""
    if advice.reason:
        return advice
    may_change = advice.by == "expert" and not advice.progress.done
    shown = advice.progress.rest
    if may_change and (line := second_thought(view, shown)) != shown:
        advice = advice._replace(progress=PlanProgress.of(view, line), is_changed=True)
    return advice._replace(reason=explain(view, advice.progress))
