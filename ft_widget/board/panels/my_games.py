"""The two panels about all of the player's games: My games, and Statistics."""

from functools import partial
from itertools import islice
from typing import NamedTuple, TypedDict

from ...coach import MyReviews, ReviewSummary, headline, name_theme, themes_of
from ...engine import FORTY_THIEVES, Rules
from ...records import MyGames, Outcome, OwnRecord, Statistics
from ...search import Slices
from ..commands import Needs, command
from ..jobs import AnyJob
from .panel import Panel

_FIRST_ROWS = 30
_CHARTED_GAMES = 30  # the latest
_READING_TIME = 0.05  # seconds of a frame that may go to replaying records


class GameRow(TypedDict):
    key: str
    number: int
    game: str  # empty for Forty Thieves
    deal: str
    title: str
    outcome: Outcome
    length: int
    home: int
    current: bool


class GamesData(TypedDict):
    rows: list[GameRow]
    count: int
    reading: bool  # records that were put in the folder are read a few for each frame


class MyGamesPanel(Panel):
    _most_rows = _FIRST_ROWS

    def opened(self) -> None:
        self._most_rows = _FIRST_ROWS

    @command("more games", Needs.NOTHING)
    def show_more(self) -> None:
        self._most_rows *= 2

    def data(self) -> GamesData:
        with self.games.my_games.listing(_READING_TIME) as listing:
            entry = self.games.my_games.entry(self.games.current)
            rows = [
                GameRow(
                    key=row.key,
                    number=row.number,
                    game="" if row.rules == FORTY_THIEVES else self.words(row.rules.title),
                    deal=str(row.deal or ""),
                    title=row.summary.title,
                    outcome=row.outcome,
                    length=row.summary.length,
                    home=row.summary.home,
                    current=row.key in (entry.key, entry.name),
                )
                for row in islice(listing.rows(), self._most_rows)
            ]
        self.has_more = not listing.complete
        return GamesData(rows=rows, count=len(listing), reading=self.has_more)


class ProgressData(TypedDict):
    headline: str
    accuracies: list[int]
    themes: list[tuple[str, int, int]]  # each with its count of mistakes, and the points lost
    unreviewed: int
    done: float | None  # how far the reviewing has come, while it goes on
    problem: str


class StatisticsData(TypedDict):
    figures: Statistics  # by the present rules
    others: list[tuple[str, Statistics]]  # by other rules, with their titles
    reading: bool
    progress: ProgressData


class _Reviews(NamedTuple):
    summaries: list[ReviewSummary]
    missing: int


class StatisticsPanel(Panel):
    """A review takes seconds, so games that have none get one only when the player asks."""

    _charted: tuple[int, str] | None = None  # the number and the status of the player's game
    _was_asked_to_review = False

    def update(self, *, is_open: bool) -> None:
        """The chart is made again when the game ends or is replaced, but not in mid-review."""
        if not is_open:
            self._charted = None
            self.stop_job()
            return
        now = self.games.number, self.games.current.status
        if now != self._charted and not self._is_reviewing:
            self._charted = now
            self._chart(review=False)

    @command("review all", Needs.NOTHING)
    def start_reviews(self) -> None:
        self._chart(review=True)

    @command("stop all", Needs.NOTHING)
    def stop_reviews(self) -> None:
        self._chart(review=False)

    def data(self) -> StatisticsData:
        rules = self.games.current.rules
        with self.games.my_games.listing(_READING_TIME) as listing:
            others = [
                (self.words(other.title), figures)
                for other, figures in listing.by_rules.items()
                if other != rules and figures["played"]
            ]
        self.has_more = not listing.complete
        return StatisticsData(
            figures=listing.statistics(rules),
            others=others,
            reading=self.has_more,
            progress=self._progress_data(),
        )

    @property
    def _is_reviewing(self) -> bool:
        return self._was_asked_to_review and self.job is not None and self.job.active

    def _chart(self, *, review: bool) -> None:
        if self._charted:
            self._was_asked_to_review = review
            work = partial(_gather, self.games.my_games, self.games.current.rules, review)
            self.start_job(work, self.job and self.job.found)  # the old chart stays meanwhile

    def _progress_data(self) -> ProgressData:
        summaries, missing = (self.job and self.job.found) or _Reviews([], 0)
        accuracies = [summary.accuracy for summary in summaries]
        return ProgressData(
            headline=self.words(headline(accuracies)) if summaries else "",
            accuracies=list(map(round, accuracies)),
            themes=[
                (self.words(name_theme(name)), notes, round(100 * loss))
                for name, notes, loss in themes_of(summaries)
            ],
            unreviewed=missing,
            done=self.job.share_done if self.job and self._is_reviewing else None,
            problem=self.words(self.problem),
        )


def _gather(my_games: MyGames, rules: Rules, review: bool, job: AnyJob) -> Slices[None]:
    reviews = MyReviews(my_games, rules)

    def wanted() -> list[OwnRecord]:
        return [it for it in reviews.unreviewed if not it.in_hand][-_CHARTED_GAMES:]

    job.found = _Reviews(reviews.summaries[-_CHARTED_GAMES:], len(wanted()))
    if review:
        yield from reviews.review_each(wanted())
        job.found = _Reviews(reviews.summaries[-_CHARTED_GAMES:], len(wanted()))
