"""A review, as users see it."""

from ...engine import Game
from ...pictures import progress_bar
from ...search import complete
from ...texts import check_language, say
from .findings import Findings
from .report import show
from .studying import study


class Review:
    """A reviewed game. Shows itself in a cell, with a chart of the odds."""

    def __init__(self, findings: Findings, language: str) -> None:
        self._findings, self._language = findings, language
        self.curve = findings.curve
        self.notes = [note.in_language(language) for note in findings.notes]
        self.accuracy = findings.accuracy
        self.split = findings.split
        self.falls = findings.falls
        self.luck = findings.luck
        self.hindsight = findings.hindsight

    def annotated(self, language: str | None = None) -> Game:
        """A copy of the game, with the review as comments, marks and variations."""
        game = self._findings.game.copy()
        self._findings.annotate(game, self._language if language is None else language)
        return game

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        return show(self._findings, self._language)

    def __repr__(self) -> str:
        return self._repr_mimebundle_()["text/plain"]


def review(game: Game, *, seed: int = 0, progress: bool = True, language: str = "en") -> Review:
    """Review a game's whole current line. The game itself is left as it is."""
    check_language(language)
    with progress_bar(say("review.reviewing"), language, show=progress) as advance:
        return Review(complete(study(game, seed), advance), language)
