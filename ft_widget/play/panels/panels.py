"""The panels that keep Python at work, and when that work starts and stops."""

from ..coaching.adviser import Adviser
from ..games import Games
from ..jobs import AnyJob
from ..messages import Messages
from .analysis import AnalysisPanel
from .progress import ProgressPanel
from .review import ReviewPanel

PANELS = (
    *("moves", "record", "analysis", "tracker", "review"),
    *("games", "statistics", "rules", "settings", "lessons"),
)
_ROWS = 30  # of My games at a time


class Panels:
    def __init__(self, games: Games, adviser: Adviser, messages: Messages) -> None:
        self._games, self._adviser, self._messages = games, adviser, messages
        self.analysis: AnalysisPanel | None = None
        self.review: ReviewPanel | None = None
        self.progress: ProgressPanel | None = None
        self.rows = _ROWS
        self._charted: object = None

    @property
    def jobs(self) -> list[AnyJob]:
        return [panel.job for panel in (self.analysis, self.review, self.progress) if panel]

    def update(self, panel: str | None) -> None:
        """Follow the open panel. Work for a position or a game that has gone stops here."""
        if self.analysis and not (panel == "analysis" and self.analysis.is_current):
            self.analysis.job.cancel()
            self.analysis = None
        if panel == "analysis":
            self.analysis = self.analysis or AnalysisPanel(self._games)
        charted = panel == "statistics" and (self._games.number, self._games.current.status)
        if charted != self._charted and not (
            charted and self.progress and self.progress.is_reviewing
        ):
            self._charted = charted
            self.chart_progress()
        if panel != "games":
            self.rows = _ROWS
        if self.review and self.review.game is not self._games.current:
            self.stop_review()

    def chart_progress(self, *, review: bool = False) -> None:
        """Start afresh, while the statistics are open. What was reviewed is remembered."""
        old, self.progress = self.progress, None
        if old:
            old.job.cancel()
        if self._charted:
            shown, rules = old.standing if old else None, self._games.current.rules
            self.progress = ProgressPanel(self._games.my_games, rules, review=review, shown=shown)

    def more_games(self) -> None:
        self.rows *= 2

    def start_review(self) -> None:
        """Review the current line, unless that is done or under way."""
        if not (self.review and self.review.covers_line):
            self.stop_review()
            self.review = ReviewPanel(self._games, self._adviser, self._messages)

    def stop_review(self) -> None:
        if self.review:
            self.review.job.cancel()
        self.review = None
