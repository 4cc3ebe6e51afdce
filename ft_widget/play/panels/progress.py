"""The statistics panel's chart: the accuracy and the themes of the player's latest games."""

from typing import NamedTuple

from ...coach import ReviewCache, ReviewSummary, review_all
from ...engine import Rules
from ...records import MyGames
from ...search import Slices
from ..jobs import AnyJob, Job
from ..messages import error_text

_LATEST = 30


class Standing(NamedTuple):
    digests: list[ReviewSummary]
    unreviewed: int


class ProgressPanel:
    """A review takes seconds, so games that have none get one only when the player asks."""

    def __init__(
        self,
        my_games: MyGames,
        rules: Rules,
        *,
        review: bool = False,
        shown: Standing | None = None,
    ) -> None:
        self._my_games, self._rules, self._reviews = my_games, rules, review
        self.problem: object = ""
        self.job = Job(self._gather, lambda _: None, self._fail)
        self.job.progress = shown

    @property
    def standing(self) -> Standing | None:
        standing: Standing | None = self.job.progress
        return standing

    @property
    def is_reviewing(self) -> bool:
        return self._reviews and self.job.active

    def _gather(self, job: AnyJob) -> Slices[None]:
        games = self._my_games.own_games(_LATEST, self._rules, over=True)
        memory = memory_of(self._my_games)

        def standing() -> Standing:
            known = [digest for game in games if (digest := memory.recall(game))]
            return Standing(known, len(games) - len(known))

        job.progress = standing()
        if self._reviews:
            yield from review_all(games, memory)
            job.progress = standing()

    def _fail(self, error: BaseException) -> None:
        self.problem = error_text(error)


def memory_of(my_games: MyGames) -> ReviewCache:
    return ReviewCache(my_games.folder.path if my_games.folder else None)
