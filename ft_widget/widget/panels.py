"""What the open panel shows, where that takes Python."""

from __future__ import annotations

from dataclasses import asdict

from ..engine.cards import SUITS
from ..engine.errors import GameError
from ..engine.moves import COLUMNS, WASTE
from ..engine.view import View
from ..texts import say
from . import wire
from .analysis_panel import AnalysisPanel
from .dealer import Dealer
from .jobs import AnyJob
from .review_panel import ReviewPanel

PANELS = ("moves", "analysis", "tracker", "review", "statistics", "record", "settings", "rules")


class Panels:
    def __init__(self, dealer: Dealer) -> None:
        self._dealer = dealer
        self._analysis: AnalysisPanel | None = None
        self._review: ReviewPanel | None = None

    @property
    def jobs(self) -> list[AnyJob]:
        return [panel.job for panel in (self._analysis, self._review) if panel]

    @property
    def review(self) -> ReviewPanel:
        if not (self._review and self._review.is_current):
            raise GameError(say("dealer.stale"))
        return self._review

    def start_review(self) -> None:
        """Review the current line, unless that is done or under way."""
        if not (self._review and self._review.covers_line):
            self.stop_review()
            self._review = ReviewPanel(self._dealer)

    def stop_review(self) -> None:
        if self._review:
            self._review.job.cancel()
        self._review = None

    def data(self, panel: str | None, language: str) -> wire.Json:
        """The panel's content. Work for a position or a game that has gone stops here."""
        if self._analysis and not (panel == "analysis" and self._analysis.is_current):
            self._analysis.job.cancel()
            self._analysis = None
        if self._review and not self._review.is_current:
            self.stop_review()
        match panel:
            case "analysis":
                self._analysis = self._analysis or AnalysisPanel(self._dealer)
                return {panel: self._analysis.data(language)}
            case "review" if self._review:
                return {panel: self._review.data(language)}
            case "tracker":
                return {panel: _track(self._dealer.game.position.view())}
            case "statistics" if self._dealer.autosave:
                return {panel: asdict(self._dealer.autosave.statistics())}
        return {}


def _track(view: View) -> wire.Json:
    """The unseen cards, and where those that the foundations need next lie, with their depth."""
    wanted = {
        card: [
            [wire.page_name(name), depth]
            for name in (*COLUMNS, WASTE)
            for depth, other in enumerate(reversed(view.pile(name)))
            if other == card
        ]
        for suit in SUITS
        for card in view._wanted(suit)
    }
    return {"unseen": list(view.unseen), "wanted": wanted}
