"""Marking a player's tries at an exercise that asks for the best plan."""

from typing import Literal, NamedTuple

from .. import search
from ..engine import Line, View, first_turn
from ..strategies import AnalysedPlan, Reason, guide_page, irreversible_key
from ..texts import Phrase, join, say
from .hints import why_in_endgame
from .instructions import PlanProgress, Why
from .judging import Critique, judge, keeps_to
from .reasons import why_not_trap


class Verdict(NamedTuple):
    """How a try at an exercise stands, and what to tell the player."""

    state: Literal["trying", "solved", "failed"]
    text: Phrase
    final: bool = True  # False if a search may still change it, or add to it
    principle: str | None = None  # the one that the text leads with
    broken: str | None = None  # the principle that a failed try goes against, if one is known
    is_other_plan: bool = False  # it is accepted, though it is not the answer


def _verdict(state: Literal["solved", "failed"], *sentences: Phrase) -> Verdict:
    return Verdict(state, join(sentences), principle=guide_page(sentences[-1]))


class Exam:
    """Marks a player's tries at a turn against an `answer`, which another plan may equal or beat.

    The `trap` is a plan that is thought to be worse. Both are recognised without a search.
    After a solve, the player is told what the trap loses. `call_trap` says whether it is called
    tempting, or what they played in their game. With None it is not mentioned.
    """

    def __init__(
        self,
        view: View,
        answer: Line,
        trap: Line = (),
        call_trap: Literal["tempting", "played"] | None = "tempting",
    ) -> None:
        self.view, self._call_trap = view, call_trap
        self.answer = self.first_turn_of(answer)
        self._answer = AnalysedPlan(view, self.answer)
        self._trap = AnalysedPlan(view, self.first_turn_of(trap)) if trap else None
        self._marked: dict[Line, Verdict] = {}

    def first_turn_of(self, moves: Line) -> Line:
        """The moves that make up one try.

        A try ends at its draw. With an empty stock, it ends at a move that cannot be taken back.
        """
        if self.view.stock_count:
            return first_turn(moves)
        keys = list(map(irreversible_key, AnalysedPlan(self.view, moves).tables))
        return next((moves[:made] for made, key in enumerate(keys) if key != keys[0]), moves)

    def quick_verdict(self, played: Line) -> Verdict:
        """What can be said at once, without a search."""
        if played in self._marked:
            return self._marked[played]
        tried = AnalysedPlan(self.view, played)
        if keeps_to(self._answer, tried):
            if self._is_complete(tried):
                return Verdict("solved", say("exam.answer"), final=False)
            return self._go_on(say("exam.on_course"))
        if self._trap and tried.ends_like(self._trap) and tried.draws == self._trap.draws:
            return Verdict("failed", say("exam.trap"), final=False)
        return Verdict("trying", say("exam.weighing"), final=False)

    def mark(self, played: Line) -> Verdict:
        """The final verdict. It takes a second or so."""
        if not (verdict := self.quick_verdict(played)).final:
            verdict = self._marked[played] = self._weigh(played, verdict)
        return verdict

    def explain(self) -> Reason:
        """The answer, and why it is best. It takes a second or so."""
        return PlanProgress(self._answer).advise(self._why_best() or Why([say("exam.answer")]))

    def _weigh(self, played: Line, at_a_glance: Verdict) -> Verdict:
        if at_a_glance.state == "solved":
            why = self._why_best()
            return _verdict("solved", at_a_glance.text, *([why.reason()] if why else []))
        critique = search.complete(judge(self.view, played, self.answer))
        contrast, figures = critique.contrast, critique.contrast.figures
        if critique.is_costly or (search.nothing_hidden(self.view) and not figures.other.chance):
            return _verdict("failed", critique.remark())._replace(broken=contrast.topic)
        # The lesson's author may be wrong, so the trap fails only if it does seem worse.
        if at_a_glance.state == "failed" and figures.lead > 0:
            remarks = [critique.remark()] * contrast.is_ahead
            return _verdict("failed", at_a_glance.text, *remarks)._replace(broken=contrast.topic)
        if self._is_complete(critique.tried):
            return _verdict("solved", self._accept(critique))._replace(is_other_plan=True)
        return self._go_on(say("exam.no_harm"))

    def _accept(self, critique: Critique) -> Phrase:
        """Words for a good plan other than the answer. The answer's unclear lead is not quoted."""
        is_unclear = critique.contrast.is_ahead
        words = say("exam.close") if is_unclear else critique.reason
        avoids_trap = self._trap and not keeps_to(critique.tried, self._trap)
        if not (avoids_trap and (why := self._why_not_trap())):
            return words
        openings = [words] if is_unclear else [words, say("exam.other")]
        return Why(why.wordings, topic=guide_page(why.reason())).reason(after=openings)

    def _why_best(self) -> Why | None:
        try:
            why = self._why_not_trap()
            if not why and search.nothing_hidden(self.view):
                return why_in_endgame(self.view, self._answer)
            return why
        except search.SearchUnavailable as error:  # the answer is known without the search
            return Why([error.args[0]])

    def _why_not_trap(self) -> Why | None:
        if not (self._trap and self._call_trap):
            return None
        contrast = search.complete(judge(self.view, self._trap.line, self.answer)).contrast
        if not contrast.is_ahead or contrast.figures.other.verdict == "unknown":
            return None
        was_played = self._call_trap == "played"
        return why_not_trap(contrast.blaming_worst_move(), self._trap, was_played=was_played)

    def _is_complete(self, tried: AnalysedPlan) -> bool:
        return (
            tried.draws if self.view.stock_count else tried.outcome != irreversible_key(self.view)
        )

    def _go_on(self, opening: Phrase) -> Verdict:
        key = "exam.until_draw" if self.view.stock_count else "lessons.go_on"
        return Verdict("trying", join([opening, say(key)]))
