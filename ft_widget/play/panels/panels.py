"""The panels that keep Python at work, and when that work starts and stops."""

from ..games import Games
from ..hint_adviser import Adviser
from ..jobs import AnyJob
from ..messages import Messages
from .analysis import AnalysisPanel
from .review import ReviewPanel

PANELS = (
    *("moves", "record", "analysis", "tracker", "review"),
    *("games", "statistics", "rules", "settings"),
)
_ROWS = 30  # of My games at a time


class Panels:
    def __init__(self, games: Games, adviser: Adviser, messages: Messages) -> None:
        self._games, self._adviser, self._messages = games, adviser, messages
        self.analysis: AnalysisPanel | None = None
        self.review: ReviewPanel | None = None
        self.rows = _ROWS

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
            self.analysis = self.analysis or AnalysisPanel(self._games.shown)
        if panel != "games":
            self.rows = _ROWS
        if self.review and self.review.game is not self._games.current:
            self.stop_review()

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
