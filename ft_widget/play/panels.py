"""The panels that keep Python at work, and when that work starts and stops."""

from .analysis_panel import AnalysisPanel
from .games import Games
from .hint_adviser import Adviser
from .jobs import AnyJob
from .messages import Messages
from .review_panel import ReviewPanel

PANELS = ("moves", "analysis", "tracker", "review", "statistics", "record", "settings", "rules")


class Panels:
    def __init__(self, games: Games, adviser: Adviser, messages: Messages) -> None:
        self._games, self._adviser, self._messages = games, adviser, messages
        self.analysis: AnalysisPanel | None = None
        self.review: ReviewPanel | None = None

    @property
    def jobs(self) -> list[AnyJob]:
        return [panel.job for panel in (self.analysis, self.review) if panel]

    def update(self, panel: str | None) -> None:
        """Follow the open panel. Work for a position or a game that has gone stops here."""
        node = self._games.history.node
        if self.analysis and not (panel == "analysis" and self.analysis.node is node):
            self.analysis.job.cancel()
            self.analysis = None
        if panel == "analysis":
            self.analysis = self.analysis or AnalysisPanel(self._games.current)
        if self.review and self.review.game is not self._games.current:
            self.stop_review()

    def start_review(self) -> None:
        """Review the current line, unless that is done or under way."""
        if not (self.review and self.review.covers_line):
            self.stop_review()
            self.review = ReviewPanel(self._games, self._adviser, self._messages)

    def stop_review(self) -> None:
        if self.review:
            self.review.job.cancel()
        self.review = None
