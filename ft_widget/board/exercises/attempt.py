"""A try at an exercise, and its verdict."""

from collections.abc import Callable

from ...coach import Verdict
from ...engine import Node
from ...exercises import Series
from ..jobs import Job


class Attempt:
    """It gets a quick verdict at once, and a thorough one from its job."""

    def __init__(
        self,
        series: Series,
        line: list[Node],
        start: int,
        judged: Callable[["Attempt", Verdict], None],
        failed: Callable[[BaseException], None],
    ) -> None:
        self.series, self.lesson, self.line = series, series.lesson, line
        self.start = start  # the step at which `line` begins
        self.verdict = self.lesson.judge(line)
        self.job = Job(lambda _: self.judge_fully(), lambda it: judged(self, it), failed)
        if self.verdict.final:
            self.job.cancel()

    def judge_fully(self) -> Verdict:
        return self.lesson.judge(self.line, patient=True)
