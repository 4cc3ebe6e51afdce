"""A try at a lesson, with its verdict: a quick one first, and a patient one when it is ready."""

from collections.abc import Callable
from functools import partial

from ...coach import Verdict
from ...engine import Node
from ...exercises import Lesson
from ..jobs import Job


class Marking:
    """`line` runs from where the lesson starts, at step `start`. Its job waits for a poll."""

    def __init__(
        self,
        lesson: Lesson,
        line: list[Node],
        start: int,
        marked: Callable[[], None],
        failed: Callable[[BaseException], None],
    ) -> None:
        self.lesson, self.line, self.start = lesson, line, start
        self.verdict = lesson.judge(line)
        done = partial(self._done, marked)
        self.job = Job(lambda _: lesson.judge(line, patient=True), done, failed)
        if self.verdict.final:
            self.job.cancel()

    def wait(self) -> None:
        """For code, which reads `solved` on its next line. Only a plan can be solved so late."""
        if self.job.active and self.lesson.asks_for_plan and self.verdict.state == "trying":
            self.job.cancel()
            self.verdict = self.lesson.judge(self.line, patient=True)

    def _done(self, marked: Callable[[], None], verdict: Verdict) -> None:
        self.verdict = verdict
        marked()
