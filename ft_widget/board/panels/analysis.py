"""The Analysis panel: a turn's plans in a fixed order, with the odds that a hint quotes.

The player may ask for finer odds.
"""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple, TypedDict

from ...coach import Odds, PlanProgress, TurnPlans, describe_change
from ...engine import DRAW, GameError, Line, Node, View, read_steps
from ...search import Slices
from ...strategies import Reason
from ...texts import Phrase, say
from ..commands import Needs, command, stale
from ..encoding import Arrows, arrows
from ..games import steps_of
from ..jobs import AnyJob
from ..side_games import SideGame
from .panel import Panel

_MOST_PLANS = 4


class PlanRow(Arrows):
    title: str
    principle: str | None  # the page of the guide that the reason links to
    previewed: bool
    count: str  # how it changes the count, if that setting is on
    odds: list[int]  # in percent: the chance, and the ends of its interval


class AnalysisData(TypedDict):
    problem: str
    plans: list[PlanRow]
    can_refine: bool


class _WeighedPlan(NamedTuple):
    progress: PlanProgress
    title: Phrase
    reason: Reason
    odds: Odds
    is_rough: bool  # more shuffles would make its odds finer, and nobody has asked for them


class AnalysisPanel(Panel):
    _line: Sequence[Node] = ()  # from the game's start to the position that is analysed
    _side: SideGame | None = None  # the side game that it is in, if any
    _preview: tuple[SideGame, Line] | None = None

    def update(self, *, is_open: bool) -> None:
        is_current = self.job and (self.games.shown.node is self._line[-1] or self._previewed)
        if not is_open:
            self.stop_job()
        elif not is_current:
            self._line, self._side, self._preview = self.games.played, self.games.side, None
            self.start_job(partial(_weigh, self.games.shown.view()))

    def data(self) -> AnalysisData:
        previewed = self._previewed
        rows = [
            PlanRow(
                line="+".join(progress.plan),
                arrows=[] if previewed else arrows(self.games.encoded.piles, progress),
                title=self.words(title),
                reason=self.words(reason),
                principle=reason.page,
                count=self.words(self._count(progress)),
                previewed=progress.plan == previewed,
                odds=[round(100 * share) for share in (odds.chance, odds.low, odds.high)],
            )
            for progress, title, reason, odds, _ in self._plans
        ]
        can_refine = any(it.is_rough for it in self._plans)
        return AnalysisData(problem=self.words(self.problem), plans=rows, can_refine=can_refine)

    @command("refine", Needs.NOTHING)
    def refine(self) -> None:
        if not self._plans:
            raise stale()
        work = partial(_weigh, self._line[-1].view(), refine=True)
        self.start_job(work, [it._replace(is_rough=False) for it in self._plans])

    @command("preview", Needs.NOTHING)
    def preview(self, line: str) -> None:
        """Replay a plan in a side game. Its draw is left out, since that would show a card."""
        plan, before = self._find(line), steps_of(self._line)
        moves = [move for move in plan if move is not DRAW]
        steps = read_steps(self._line[-1].position, moves, "hint")
        side = SideGame("plan", self.games.current, before + steps, len(before))
        self._preview = side, plan
        self.games.show_side(side, replay=bool(steps))

    @command("choose", Needs.SAME_LINE)
    def play(self, line: str) -> None:
        plan = self._find(line)
        if self._previewed and self._side:
            self.games.show_side(self._side)
        elif self._previewed:
            self.games.leave_side()
        self.games.shown.play("+".join(plan), by="hint")

    @property
    def _plans(self) -> list[_WeighedPlan]:
        return list(self.job.found or []) if self.job else []

    @property
    def _previewed(self) -> Line:
        """The plan that the table shows, if it shows one."""
        side, line = self._preview or (None, ())
        return line if side and side is self.games.side and side.kind_now == "plan" else ()

    def _count(self, progress: PlanProgress) -> str:
        plan = progress.whole
        return describe_change(plan.table, plan.end) if self.settings.count else ""

    def _find(self, line: str) -> Line:
        for row in self._plans:
            if "+".join(row.progress.plan) == line:
                return row.progress.plan
        raise stale()


def _weigh(view: View, job: AnyJob, *, refine: bool = False) -> Slices[None]:
    if view.status != "playing":
        raise GameError(say("play.game_over"))
    choices = TurnPlans(view, _MOST_PLANS)
    is_rough = not (refine or choices.is_exact)

    def weighed() -> list[_WeighedPlan]:
        return [
            _WeighedPlan(
                PlanProgress.of(view, it.line), choices.title(at), choices.brief(at), odds, is_rough
            )
            for at, (it, odds) in enumerate(zip(choices.choices, choices.odds, strict=True))
        ]

    job.found = plans = weighed()
    if refine:
        for share in choices.refine():
            job.found = [it._replace(odds=new) for it, new in zip(plans, choices.odds, strict=True)]
            yield share
        job.found = weighed()  # the finer odds may change a verdict
