"""The analysis panel: the best few plans, with odds that grow finer while the player thinks."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..engine.errors import GameError
from ..texts import say, translate
from . import wire
from .dealer import Dealer, describe
from .jobs import AnyJob, Job

if TYPE_CHECKING:
    from ..analysis.odds import Plan


class AnalysisPanel:
    """The analysis of the position at hand. Its job starts at the page's next poll."""

    def __init__(self, dealer: Dealer) -> None:
        self._dealer = dealer
        self._node, self._view = dealer.game._node, dealer.game.view()
        self._problem: object = ""
        self.job = Job(self._weigh, lambda _: None, self._fail)

    @property
    def is_current(self) -> bool:
        return self._node is self._dealer.game._node

    def data(self, language: str) -> wire.Json:
        plans: list[Plan] = self.job.progress or []
        piles, position = self._dealer.script.piles, self._node.position
        return {
            "problem": translate(self._problem, language),
            "plans": [
                {
                    "line": "+".join(plan.line),
                    "moves": wire.plan_codes(piles, position, plan.line),
                    "reason": translate(plan.reason, language),
                    "odds": [round(100 * share) for share in (plan.chance, plan.low, plan.high)],
                }
                for plan in plans
            ],
        }

    def _weigh(self, job: AnyJob) -> None:
        from ..analysis.odds import weigh_plans

        if self._view.status != "playing":
            raise GameError(say("dealer.game_over"))
        job.await_search()
        for plans in weigh_plans(self._view):
            job.report(plans)

    def _fail(self, error: BaseException) -> None:
        self._problem = describe(error)
