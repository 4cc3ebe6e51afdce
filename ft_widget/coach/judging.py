"""Judging a player's moves against the best plan: for `why`, the tutor, and exercises."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from .. import search
from ..engine import (
    HOME,
    Game,
    GameError,
    Line,
    Moves,
    Node,
    Position,
    View,
    as_view,
    errors_in,
    first_turn,
    split_moves,
)
from ..pictures import charts, folded_principle
from ..search import COSTLY, THOROUGH, Slices
from ..strategies import (
    AnalysedPlan,
    Hint,
    Reason,
    expert_line_in_slices,
    guide_page,
    irreversible_key,
    reason_in,
)
from ..texts import Phrase, join, percent, say
from .alternatives import Plan
from .contrasts import Contrast, finish_turn
from .hints import explain, why_in_endgame, why_little_hope
from .instructions import PlanProgress, Why, name_played
from .intervals import Odds
from .reasons import compare_odds, criticise, name_try, why_ahead, why_not_trap, with_principle
from .titles import titles_for

BLUNDER = 0.065  # a loss in the chance of winning that is worth interrupting the player for


@dataclass(frozen=True)
class Critique:
    """Some moves of one turn, finished as well as possible, and compared with the best plan."""

    contrast: Contrast
    tried: AnalysedPlan

    @property
    def view(self) -> View:
        return self.contrast.view

    @property
    def played(self) -> Line:
        return self.tried.line

    @property
    def best(self) -> Line:
        return self.contrast.ours.line

    @property
    def keeps_to_best(self) -> bool:
        return keeps_to(self.contrast.ours, self.tried)

    @property
    def is_costly(self) -> bool:
        return self.contrast.figures.is_costly

    @property
    def is_blunder(self) -> bool:
        return self.is_costly and self.contrast.figures.lead >= BLUNDER

    @property
    def principle(self) -> str | None:
        """The principle that the moves go against."""
        return self.contrast.principle

    @property
    def reason(self) -> Reason:
        if self.contrast.is_ahead:
            return criticise(self.contrast, self.tried)
        return self._why_not_worse(name_try(self.tried)).reason()

    def remark(self, move: int | None = None) -> Reason:
        """As `reason`, but it leaves the better plan for the player to find.

        `move` is the number of the first move, which then stands for several.
        """
        contrast = self.contrast
        if move and len(self.tried.gestures) + self.tried.draws > 1:
            rival = say("rivals.from_move", move=move)
        else:
            rival = name_try(self.tried, contrast.ambiguous)
        if not contrast.is_ahead:
            return self._why_not_worse(rival).reason()
        if contrast.figures.is_exact:
            return Reason(join([say("reasons.thrown_if", rival=rival), say("reasons.other_wins")]))
        return why_ahead(contrast, rival, say("reasons.another_plan")).reason()

    def question(self, move: int) -> Reason:
        """What the tutor asks. `move` is the number of the first move."""
        key = "tutor.question_from" if len(self.tried.gestures) > 1 else "tutor.question"
        asked = say(key, move=move, deed=name_played(self.tried))
        return with_principle(self.contrast, [asked]).reason()

    def _why_not_worse(self, rival: Phrase) -> Why:
        contrast, figures = self.contrast, self.contrast.figures
        if search.is_lost(self.view):
            return Why([join([say("reasons.was_lost"), say("reasons.give_up")])])
        if figures.is_exact:
            return Why([say(f"reasons.try_{figures.other.verdict}")])
        if figures.trails:
            return Why([join([compare_odds(contrast, rival), say("reasons.try_better")])])
        if hope := why_little_hope(self.view, contrast.other, figures.ours):
            return Why([join([say("reasons.try_fine"), it]) for it in hope.wordings])
        if contrast.other == contrast.ours:
            drew = "try_best" if self.keeps_to_best else "try_put_off"
            key = drew if self.tried.draws else "try_on_course"
            return Why([say(f"reasons.{key}", ours=percent(figures.ours.chance))])
        verdict = say("reasons.try_ahead" if figures.points < 0 else "reasons.try_as_good")
        return Why([join([compare_odds(contrast, rival), verdict])])


def judge(
    view: View, played: Line, best: Line = (), *, least: float = 0, effort: int = THOROUGH
) -> Slices[Critique]:
    """Compare some moves with the best plan, which is `expert`'s unless another is given.

    A caller who speaks only of a clear loss of `least` or more saves time by saying so. The figures
    of a smaller loss are then not fit to quote.
    """
    plan = AnalysedPlan(view, best or (yield from expert_line_in_slices(view, effort)))
    tried, assessment = AnalysedPlan(view, played), search.assess(view)
    other = plan if keeps_to(plan, tried) else (yield from finish_turn(view, tried, plan, effort))
    if other.ends_like(plan):
        other, figures = plan, search.Comparison(*(yield from assessment.quoted([plan.line] * 2)))
    else:
        figures = yield from assessment.compare(
            plan.line, other.line, least=max(least, COSTLY), effort=effort
        )
        if not least or (figures.is_costly and figures.lead >= least):
            figures = yield from assessment.quote(plan.line, figures)
    contrast = Contrast(view, plan, other, figures, played=tried)
    if contrast.is_ahead and (not least or (figures.is_costly and figures.lead >= least)):
        yield from contrast.measure()
    return Critique(contrast, tried)


def keeps_to(plan: AnalysedPlan, played: AnalysedPlan) -> bool:
    """Are these moves the plan, or the start of it, in whatever order? It needs no search."""
    if played.draws:
        return plan.draws and played.ends_like(plan)
    return plan.rest_after(played.line) is not None


def judge_turn(line: Sequence[Node], least: float = 0) -> Slices[Critique | None]:
    """The moves of a turn from where they left the best plan. None if they have kept to it."""
    view, moves = line[0].view(), line[-1].moves_since(line[0])
    best = AnalysedPlan(view, (yield from expert_line_in_slices(view)))
    played = AnalysedPlan(view, moves)
    if keeps_to(best, played):
        return None
    kept = 0  # how many of the moves kept to the plan
    for gesture in played.gestures:
        steps = range(kept + 1, kept + len(gesture.line) + 1)
        on_course = [step for step in steps if best.rest_after(moves[:step])]
        if steps[-1] not in on_course:
            # Cards that go home are judged one by one, but a run is judged as a whole.
            kept = max(on_course, default=kept) if gesture.target == HOME else kept
            break
        kept = steps[-1]
    rest = best.rest_after(moves[:kept]) or best.line
    return (yield from judge(line[kept].view(), moves[kept:], rest, least=least))


@dataclass(frozen=True, repr=False, eq=False)
class Judgement:
    """What `why` finds."""

    chance: float
    best: Plan
    loss: float
    theme: str | None
    principle: str | None
    reason: str
    _language: str

    def _repr_html_(self) -> str:
        link = folded_principle(guide_page(self.reason), self._language)
        return charts.paragraph(self.reason) + link

    def __repr__(self) -> str:
        return f"<Judgement: {self.reason}>"


def why(
    game: Game | Position | View,
    moves: Moves | Hint,
    *,
    seed: int | None = None,
    language: str = "en",
) -> Judgement:
    """Judge a move, or a line within this turn, without playing it."""
    view = as_view(game, seed)
    with errors_in(language):
        played = _read_one_turn(view, moves.line if isinstance(moves, Hint) else moves)
    critique = search.complete(judge(view, played))
    contrast = critique.contrast
    plan, other, figures = contrast.ours, contrast.other, contrast.figures
    best = Plan(
        view,
        plan,
        Odds.of(figures.ours),
        lambda: titles_for([plan] if plan == other else [plan, other])[0],
        lambda: explain(view, PlanProgress(plan)),
        language,
    )
    theme = contrast.blaming_worst_move().theme if critique.is_costly else None
    reason = reason_in(critique.reason, language)
    loss = max(figures.lead, 0.0)
    return Judgement(figures.other.chance, best, loss, theme, critique.principle, reason, language)


def _read_one_turn(view: View, moves: Moves) -> Line:
    line = view.read_turn(words := iter(split_moves(moves)))
    if any(words):
        raise GameError(say("hints.past_draw"))
    if not line:
        raise GameError(say("hints.no_moves"))
    if view.status != "playing":
        raise GameError(say("play.game_over"))
    return line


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
    A solved try is told what the trap loses, which is called `tempting` or `played` in their game.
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
        """A lead that is not clear is not quoted, since a smaller one may fail another try."""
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
