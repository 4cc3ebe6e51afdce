"""Judging a player's moves against the best plan: for `why`, the tutor, reviews and exams."""

from collections.abc import Sequence
from dataclasses import dataclass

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
    split_moves,
)
from ..pictures import charts, folded_principle
from ..search import COSTLY, THOROUGH, Slices
from ..strategies import AnalysedPlan, Hint, Reason, expert_line_in_slices, guide_page, reason_in
from ..texts import Phrase, join, percent, say
from .alternatives import Plan
from .contrasts import Contrast, finish_turn
from .hints import explain, why_little_hope
from .instructions import PlanProgress, Why, name_played
from .intervals import Odds
from .reasons import compare_odds, criticise, name_try, why_ahead, with_principle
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
        return why_ahead(contrast, say("reasons.another_plan"), rival).reason()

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

    def is_wanted(figures: search.Comparison) -> bool:
        return not least or (figures.is_costly and figures.lead >= least)

    if other.ends_like(plan):
        other, figures = plan, search.Comparison(*(yield from assessment.quoted([plan.line] * 2)))
    else:
        figures = yield from assessment.compare(
            plan.line, other.line, least=max(least, COSTLY), effort=effort
        )
        if is_wanted(figures):
            figures = yield from assessment.quote(plan.line, figures)
    contrast = Contrast(view, plan, other, figures, played=tried)
    if contrast.is_ahead and is_wanted(figures):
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


def from_first_mistake(line: Sequence[Node], critique: Critique) -> Slices[Critique]:
    """A costly critique of a line's last moves, without the harmless gestures that they begin with.

    A review judges each gesture by itself, so this starts at the move that a review blames.
    """
    while critique.is_costly and critique.tried.gestures:
        played, first = critique.played, critique.tried.gestures[0]
        size = 1 if first.target == HOME else len(first.line)
        if size == len(played):
            break
        if (yield from judge(critique.view, played[:size], least=COSTLY)).is_costly:
            break
        rest = yield from judge_turn(line[size - len(played) - 1 :], COSTLY)
        if not (rest and rest.is_costly):
            break
        critique = rest
    return critique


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
