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

    @property
    def is_solved_plan(self) -> bool:
        """Then the answer is still worth a look, since the try may have been another plan."""
        return self.verdict.state == "solved" and self.lesson.asks_for_plan

    def is_taken_back_unjudged(self, now: "Attempt") -> bool:
        """Has a whole turn been undone before its verdict came? It is a try all the same."""
        first, last = self.line[0], self.line[-1]
        has_drawn = last.position.stock_count < first.position.stock_count
        is_undone = now.line[0] is first and last not in now.line
        is_unjudged = self.job.active and self.verdict.state == "trying"
        return self.lesson.asks_for_plan and has_drawn and is_undone and is_unjudged

    def judge_fully(self) -> Verdict:
        return self.lesson.judge(self.line, patient=True)
