"""What every panel has in common."""

from collections.abc import Callable
from typing import Any

from ...search import Slices
from ...texts import translate
from ..games import Games
from ..hints import Adviser
from ..jobs import AnyJob, Job
from ..messages import Messages, error_text
from ..settings import Settings


class Panel:
    """A board has one of each kind for as long as it lives, open or not.

    A subclass overrides `data`, and has a method with `@command` for each of its buttons.
    """

    job: AnyJob | None = None  # its slow work, which starts when the page next polls
    problem: object = ""  # why that work failed, if it did
    has_more = False  # the page should poll, since `data` has not told everything yet

    def __init__(
        self, games: Games, adviser: Adviser, messages: Messages, settings: Settings
    ) -> None:
        self.games, self.adviser, self.messages = games, adviser, messages
        self.settings = settings

    def data(self) -> Any:
        """What the page gets while the panel is open. Its return type becomes the page's type."""

    def opened(self) -> None:
        """The player has opened this panel."""

    def update(self, *, is_open: bool) -> None:
        """The position on the table has changed, or a panel has been opened or closed."""

    def words(self, text: object) -> str:
        """A phrase in the board's language."""
        return translate(text, self.settings.language)

    def start_job(self, work: Callable[[AnyJob], Slices[None]], found: object = None) -> None:
        """The work leaves what it has found so far in its job's `found`."""
        self.stop_job()
        self.job = Job(work, lambda _: None, self._fail)
        self.job.found = found

    def stop_job(self) -> None:
        if self.job:
            self.job.cancel()
        self.job, self.problem = None, ""

    def _fail(self, error: BaseException) -> None:
        self.problem = error_text(error)
