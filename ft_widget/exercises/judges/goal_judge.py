"""Judges tries at a goal. Any line that reaches it will do, and "failed" takes a proof."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import suppress

from ...coach import Verdict, describe
from ...engine import GameError, Line, Node, Step, read_steps
from ...texts import Phrase, say
from ..lesson_record import LessonRecord
from .goal import read_goal
from .nudge import Nudge, sentences
from .routes import Routes, Undecided

# Positions to search: at once after every move, then in the background, and for a hint.
_QUICK, _PATIENT, _THOROUGH = 800, 5000, 10_000


class GoalJudge:
    def __init__(self, record: LessonRecord) -> None:
        self._record = record
        self._goal = read_goal(record.goal, start := record.start.position)
        self._routes, self.text = Routes(self._goal), self._goal.text
        solutions = list(self._solutions())
        for line in solutions:
            self._routes.remember(start, [node.move for node in line])
        self.solution = [node.step for node in solutions[0]] if solutions else self._search()
        praised = {node for line in solutions for node in line}
        self._comment = record.commentator(self._routes.shape, praised)

    def judge(self, line: Sequence[Node], *, patient: bool) -> Verdict:
        moves, position = len(line) - 1, line[-1].position
        if self.solves(line):
            return Verdict("solved", sentences(self._comment(line, False), say("lessons.solved")))
        try:
            route = self._routes.find(position, moves, _PATIENT if patient else _QUICK)
        except Undecided:
            return Verdict("trying", self._comment(line, False) or say("lessons.go_on"), patient)
        if route is not None:
            ours = say("lessons.within_reach" if moves else "lessons.your_move")
            return Verdict("trying", self._comment(line, False) or ours)
        ours = self._goal.overstep(position, moves) or say("lessons.out_of_reach")
        why = self._comment(line, True) or ours
        return Verdict("failed", sentences(why, say("lessons.try_again")))

    def solves(self, line: Sequence[Node], *, patient: bool = False) -> bool:
        return any(
            not self._goal.missing(node.position) and not self._goal.overstep(node.position, moves)
            for moves, node in enumerate(line)
        )

    def hint(self, line: Sequence[Node]) -> Nudge | None:
        """The next move from the end, or from the last step with a way on. None once solved."""
        if self.solves(line):
            return None
        step = len(line) - 1
        route = self._route(line, step, _THOROUGH)
        if not route:
            # Whoever can still reach the goal could do so a move earlier, so halving finds it.
            steps = [index for index, node in enumerate(line[:-1]) if not node.inside_action] or [0]
            lost = bisect_left(steps, True, 1, key=lambda at: not self._route(line, at, _QUICK))
            route = self._route(line, step := steps[lost - 1], _QUICK)
        teachers = self._record.tag("Hint") if not step else Phrase("")
        advice = teachers or describe(line[step].position, route[:1])
        return Nudge(route[:1], advice, step, len(line) - 1 - step)

    def _solutions(self) -> Iterator[list[Node]]:
        """The recorded lines that reach the goal, each cut off there, the main line first."""
        path: list[Node] = []
        stack = [(node, 1) for node in reversed(self._record.start.children)]
        while stack:
            node, moves = stack.pop()
            path[moves - 1 :] = [node]
            if self._goal.overstep(node.position, moves):
                continue
            if self._goal.missing(node.position):
                stack += [(child, moves + 1) for child in reversed(node.children)]
            else:
                yield path.copy()

    def _search(self) -> list[Step]:
        start = self._record.start.position
        with suppress(Undecided):
            if route := self._routes.find(start, 0, _THOROUGH):
                return read_steps(start, route)
            raise GameError(f"No moves can reach this lesson's goal: {self.text}")
        raise GameError(
            "No line in the record reaches the goal; play the solution before saving,"
            " and let a Start tag name the step where it begins"
        )

    def _route(self, line: Sequence[Node], step: int, effort: int) -> Line:
        """A way on from a step, or no moves if none is found."""
        with suppress(Undecided):
            return self._routes.find(line[step].position, step, effort) or ()
        return ()
