"""The judges of a try: one for a goal that shows on the table, and one for the best plan.

A try is a line of nodes, from the lesson's start to the player's last move.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Literal

from ..coach import Exam, PlanProgress, Verdict
from ..engine import HOME, GameError, Line, Node, Position, Step, read_steps
from ..strategies import AnalysedPlan, Hint, Reason
from ..texts import Phrase, join, reworded, say
from .goal import read_goal
from .goal_search import GoalSearch, Undecided
from .lesson_record import LessonRecord, TeacherComments

# Positions to search: at once after every move, then in the background, and for a hint.
_QUICK, _PATIENT, _THOROUGH = 800, 5000, 10_000


class LessonHint(Hint):
    """A hint for the position at `step`, which is an earlier one if the player has gone wrong."""

    progress: PlanProgress
    step: int
    opening: Phrase  # says that the board has gone back, or is empty

    def __init__(self, progress: PlanProgress, advice: Phrase, step: int, back: int) -> None:
        key = "back_to_start" if not step else "back_one" if back == 1 else "back"
        opening = say(f"lessons.{key}", count=back) if back else Phrase("")
        super().__init__(progress.rest[0], progress.rest, join_sentences(opening, advice))
        vars(self).update(progress=progress, step=step, opening=opening)


class GoalJudge:
    """Accepts any line that reaches the goal, and fails a try only when that is proved."""

    def __init__(self, record: LessonRecord) -> None:
        self._record = record
        self._goal = read_goal(record.goal, start := record.start.position)
        self._search, self.text = GoalSearch(self._goal), self._goal.text
        solutions = list(self._recorded_solutions())
        for line in solutions:
            self._search.remember(start, [node.move for node in line])
        self.solution = [node.step for node in solutions[0]] if solutions else self._find_solution()
        on_solutions = {node for line in solutions for node in line}
        self._comments = TeacherComments(record.start, self._search.shape, on_solutions)

    def judge(self, line: Sequence[Node], *, patient: bool) -> Verdict:
        moves, position = len(line) - 1, line[-1].position
        if self.solves(line):
            return Verdict("solved", join_sentences(say("lessons.solved"), self._comments.on(line)))
        try:
            route = self._search.find(position, moves, _PATIENT if patient else _QUICK)
        except Undecided:
            return Verdict("trying", self._comments.on(line) or say("lessons.go_on"), patient)
        if route is not None:
            fallback = say("lessons.within_reach" if moves else "lessons.your_move")
            return Verdict("trying", self._comments.on(line) or fallback)
        fallback = self._goal.broken_limit(position, moves) or say("lessons.out_of_reach")
        why = self._comments.on(line, failed=True) or fallback
        return Verdict("failed", join_sentences(why, say("lessons.try_again")))

    def solves(self, line: Sequence[Node], *, patient: bool = False) -> bool:
        return any(
            self._goal.is_met(node.position) and not self._goal.broken_limit(node.position, moves)
            for moves, node in enumerate(line)
        )

    def hint(self, line: Sequence[Node]) -> LessonHint | None:
        """The next drag, from the latest step that can still reach the goal. None once solved."""
        if self.solves(line):
            return None
        step = len(line) - 1
        route = self._route_from(line, step, _THOROUGH)
        if not route:
            # Once the goal is out of reach it stays so, and a binary search finds where.
            steps = [index for index, node in enumerate(line[:-1]) if not node.inside_action] or [0]
            lost = bisect_left(
                steps, True, 1, key=lambda at: not self._route_from(line, at, _QUICK)
            )
            route = self._route_from(line, step := steps[lost - 1], _QUICK)
        teachers_hint = self._record.tag("Hint") if not step else Phrase("")
        drag = PlanProgress.of(line[step].view(), _first_drag(line[step].position, route))
        advice = teachers_hint or drag.instruct(with_aim=False)
        return LessonHint(drag, advice, step, len(line) - 1 - step)

    def _recorded_solutions(self) -> Iterator[list[Node]]:
        """The recorded lines that reach the goal, each cut off there, the main line first."""
        path: list[Node] = []
        stack = [(node, 1) for node in reversed(self._record.start.children)]
        while stack:
            node, moves = stack.pop()
            path[moves - 1 :] = [node]
            if self._goal.broken_limit(node.position, moves):
                continue
            if self._goal.is_met(node.position):
                yield path.copy()
            else:
                stack += [(child, moves + 1) for child in reversed(node.children)]

    def _find_solution(self) -> list[Step]:
        start = self._record.start.position
        with suppress(Undecided):
            if route := self._search.find(start, 0, _THOROUGH):
                return read_steps(start, route)
            raise GameError(f"No moves can reach this lesson's goal: {self.text}")
        raise GameError(
            "No line in the record reaches the goal; play the solution before saving,"
            " and let a Start tag name the step where it begins"
        )

    def _route_from(self, line: Sequence[Node], step: int, max_positions: int) -> Line:
        """Moves that reach the goal from a step of the try, or none if none are found."""
        with suppress(Undecided):
            return self._search.find(line[step].position, step, max_positions) or ()
        return ()


class PlanJudge:
    """Judges without seeing the stock. It takes the record's first turn as the answer."""

    def __init__(self, record: LessonRecord) -> None:
        self._record, start = record, record.start.position
        self._conclusion = record.tag("Conclusion")  # it takes the place of the coach's reason
        call_trap: Literal["played", "tempting"] = "played" if record.is_own_mistake else "tempting"
        self._exam = Exam(
            start.view(), record.plan, record.trap, None if self._conclusion else call_trap
        )
        self.text, self.solution = say("lessons.best_plan"), read_steps(start, self._exam.answer)
        self._comments = TeacherComments(record.start, lambda it: it.shape, set(record.main_line))

    def explain(self) -> Phrase:
        """The answer, and why it is best."""
        if not self._conclusion:
            return self._exam.explain()
        answer = PlanProgress.of(self._exam.view, self._exam.answer)
        words = join_sentences(answer.instruct(), self._conclusion)
        return Reason(words, page=self._record.principle)

    def judge(self, line: Sequence[Node], *, patient: bool) -> Verdict:
        if not (played := self._exam.first_turn_of(line[-1].moves_since(line[0]))):
            return Verdict("trying", self._comments.on(line) or say("lessons.your_move"))
        if self._conclusion and self._is_answer(played):
            verdict = Verdict("solved", Phrase(""))
        else:
            verdict = (self._exam.mark if patient else self._exam.quick_verdict)(played)
        comment = self._comments.on(line[: len(played) + 1], failed=verdict.state == "failed")
        opening = say("lessons.solved") if verdict.state == "solved" else Phrase("")
        advice = say("lessons.try_again") if verdict.state == "failed" else Phrase("")
        return verdict._replace(text=join_sentences(opening, comment, verdict.text, advice))

    def solves(self, line: Sequence[Node], *, patient: bool = False) -> bool:
        return self.judge(line, patient=patient).state == "solved"

    def hint(self, line: Sequence[Node]) -> LessonHint | None:
        """The rest of the answer, from the last step that keeps to it. None once solved."""
        if self.solves(line):
            return None
        whole = PlanProgress.of(line[0].view(), self._exam.answer)
        played = self._exam.first_turn_of(line[-1].moves_since(line[0]))
        by_step = ((step, whole.after(played[:step])) for step in range(len(played), 0, -1))
        step, progress = next(((step, it) for step, it in by_step if it), (0, whole))
        teachers_hint = self._record.tag("Hint") if not step else Phrase("")
        return LessonHint(progress, teachers_hint or progress.words, step, len(line) - 1 - step)

    def _is_answer(self, played: Line) -> bool:
        """Only the answer is solved at a glance, before the search has made the verdict final."""
        verdict = self._exam.quick_verdict(played)
        return verdict.state == "solved" and not verdict.final


def _first_drag(position: Position, route: Line) -> Line:
    """A route's first move, or all the moves that carry a run if it starts with that."""
    gestures = AnalysedPlan(position, route).gestures
    return gestures[0].line if gestures and gestures[0].target != HOME else route[:1]


def join_sentences(*parts: Phrase) -> Phrase:
    """Join the parts, and add a full stop where a teacher's comment lacks one."""
    text = join(filter(None, parts), "\n")
    return reworded(text, lambda words: re.sub(r"(\w)\n", r"\1. ", words).replace("\n", " "))
