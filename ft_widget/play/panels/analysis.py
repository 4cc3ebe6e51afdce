"""The analysis panel: a turn's plans in a fixed order, with odds that grow finer meanwhile."""

from typing import NamedTuple

from ...coach import Choices, Odds, PlanProgress
from ...engine import DRAW, GameError, Line, read_steps
from ...search import Slices
from ...texts import Phrase, say
from ..games import Games
from ..jobs import AnyJob, Job
from ..looking import go_to
from ..messages import error_text
from ..side_game import SideGame

_PLANS = 4


class Row(NamedTuple):
    guide: PlanProgress
    title: Phrase
    reason: Phrase
    odds: Odds


class AnalysisPanel:
    """The analysis of the position that is shown. Its job starts at the next poll."""

    def __init__(self, games: Games) -> None:
        history = games.history
        self._games, self._view, self._node = games, games.shown.view(), history.node
        self._steps = [node.step for node in history.nodes[1 : history.step + 1]]
        self._preview: tuple[SideGame, Line] | None = None
        self.problem: object = ""
        self.job = Job(self._weigh, lambda _: None, self._fail)

    @property
    def rows(self) -> list[Row]:
        return list(self.job.progress or [])

    @property
    def previewed(self) -> Line:
        """The plan that the table shows, if it shows one."""
        side, line = self._preview or (None, ())
        return line if side and side is self._games.side and side.whose == "plan" else ()

    @property
    def is_current(self) -> bool:
        return self._games.history.node is self._node or bool(self.previewed)

    def preview(self, text: str) -> None:
        """Its draw is left out, since that would show a card of the stock."""
        line = self._find(text)
        moves = read_steps(self._node.position, [move for move in line if move is not DRAW])
        side = SideGame("plan", self._games.current, [*self._steps, *moves], len(self._steps))
        self._preview = side, line
        self._games.look(side, replay=bool(moves))

    def play(self, text: str) -> None:
        line = self._find(text)
        if self.previewed:
            go_to(self._games, self._steps, len(self._steps))
        self._games.shown.play("+".join(line))

    def _find(self, text: str) -> Line:
        for row in self.rows:
            if "+".join(row.guide.plan) == text:
                return row.guide.plan
        raise GameError(say("play.stale"))

    def _weigh(self, job: AnyJob) -> Slices[None]:
        if self._view.status != "playing":
            raise GameError(say("play.game_over"))
        choices, table = Choices(self._view, _PLANS), self._view
        rows = [
            Row(PlanProgress.of(table, it.line), choices.title(at), choices.brief(at), it.odds)
            for at, it in enumerate(choices.prospects)
        ]
        job.progress = rows
        for share in choices.refine():
            odds = (prospect.odds for prospect in choices.prospects)
            job.progress = [row._replace(odds=it) for row, it in zip(rows, odds, strict=True)]
            yield share

    def _fail(self, error: BaseException) -> None:
        self.problem = error_text(error)
