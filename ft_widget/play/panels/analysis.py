"""The analysis panel: the best few plans, with odds that grow finer while the player thinks."""

from ...coach import Plan, weigh_plans
from ...engine import Game, GameError, history_of
from ...texts import say
from ..jobs import AnyJob, Job
from ..messages import error_text


class AnalysisPanel:
    """The analysis of the position at a game's cursor. Its job starts at the next poll."""

    def __init__(self, game: Game) -> None:
        self.node, self._view = history_of(game).node, game.view()
        self.problem: object = ""
        self.job = Job(self._weigh, lambda _: None, self._fail)

    @property
    def plans(self) -> list[Plan]:
        return list(self.job.progress or [])

    def _weigh(self, job: AnyJob) -> None:
        if self._view.status != "playing":
            raise GameError(say("play.game_over"))
        job.await_search()
        for plans in weigh_plans(self._view):
            job.report(plans)

    def _fail(self, error: BaseException) -> None:
        self.problem = error_text(error)
