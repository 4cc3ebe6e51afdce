"""Judges tries at the goal "find the best plan", by what the player can see."""

from collections.abc import Sequence

from ...coach import Exam, PlanProgress, Verdict
from ...engine import DRAW, GameError, Line, Node, read_steps
from ...texts import Phrase, say
from ..lesson_record import LessonRecord
from .nudge import Nudge, sentences


class PlanJudge:
    """The answer is the first turn of the record, so a lesson opens with no search."""

    def __init__(self, record: LessonRecord) -> None:
        self._record, start, nodes = record, record.start.position, [record.start]
        while nodes[-1].children:
            nodes.append(nodes[-1].children[0])
        if not (moves := _moves(nodes)):
            raise GameError(
                "The record has no plan to find; play the best plan before saving,"
                " and let a Start tag name the step where it begins"
            )
        try:
            trap = tuple(step.move for step in read_steps(start, record.tag("Trap")))
        except GameError as error:
            raise GameError(f"The Trap tag is moves from the lesson's start: {error}") from None
        self._exam = Exam(start.view(), moves + (DRAW,) * bool(start.stock_count), trap)
        self.text, self.solution = say("lessons.best_plan"), read_steps(start, self._exam.answer)
        self.explain = self._exam.explain
        self._comment = record.commentator(lambda position: position.shape, set(nodes))

    def judge(self, line: Sequence[Node], *, patient: bool) -> Verdict:
        if not (played := self._exam.turn_in(_moves(line))):
            return Verdict("trying", self._comment(line, False) or say("lessons.your_move"))
        state, text, final = (self._exam.mark if patient else self._exam.glance)(played)
        comment = self._comment(line[: len(played) + 1], state == "failed")
        if state == "solved":
            return Verdict(state, sentences(say("lessons.solved"), comment, text), final)
        advice = say("lessons.try_again") if state == "failed" else Phrase("")
        return Verdict(state, sentences(comment, text, advice), final)

    def solves(self, line: Sequence[Node], *, patient: bool = False) -> bool:
        return self.judge(line, patient=patient).state == "solved"

    def hint(self, line: Sequence[Node]) -> Nudge | None:
        """The rest of the answer, from the last step that keeps to it. None once solved."""
        if self.solves(line):
            return None
        whole = PlanProgress.of(line[0].position, self._exam.answer)
        played = self._exam.turn_in(_moves(line))
        guides = ((step, whole.after(played[:step])) for step in range(len(played), 0, -1))
        step, guide = next(((step, it) for step, it in guides if it), (0, whole))
        teachers = self._record.tag("Hint") if not step else Phrase("")
        return Nudge(guide.rest, teachers or guide.opening, step, len(line) - 1 - step)


def _moves(line: Sequence[Node]) -> Line:
    return tuple(node.move for node in line[1:])
