"""A strategy's next move, and the choice of a reason for it."""

from dataclasses import replace

from .. import search
from ..engine import DRAW, HOME, Game, Line, Position, View, as_view, errors_in, pile_name
from ..search import Outlook
from ..strategies import (
    PLANNERS,
    AnalysedPlan,
    Hint,
    Reason,
    Strategy,
    ask,
    expert_line,
    lazy_hint,
    or_default,
    reason_in,
    resolve,
    whole_plan,
)
from ..texts import Phrase, join, say
from .causes import names_another_column
from .contrasts import Contrast, find_rival, obvious_plans, with_postponed_moves
from .counting import why_by_count
from .differences import likeliest_space
from .instructions import PlanProgress, Why
from .losses import deepest_need
from .principles import deciding_principle
from .reasons import compare_odds, name_rival, name_try, why_ahead
from .solving import describe_deadlock

_WORTH_A_CHANGE = 0.01  # a lead for which the arrows that are shown give way
_WAITING_SLACK = 0.03  # the principle "wait" is named unless waiting seems this far behind
_AS_GOOD_AS_WON, _HOPELESS = 0.98, 0.02


def hint(
    game: Game | Position | View,
    strategy: Strategy | None = None,
    *,
    seed: int | None = None,
    language: str = "en",
) -> Hint | None:
    """What a strategy would play, and why. None if the game is over, or the strategy resigns.

    The reason is worked out when it is first read.
    """
    with errors_in(language):
        view = as_view(game, seed)
        player = resolve(strategy := or_default(strategy))
        found = ask(player, view) if view.status == "playing" else None
    if found is None:
        return None
    return lazy_hint(
        found.line,
        lambda: reason_in(found.reason or _reason(strategy, view, found), language),
        view,
        language,
        whole_plan(found),
    )


def _reason(strategy: Strategy, view: View, found: Hint) -> Phrase:
    """Words for a hint that came with no reason. A user's strategy gets only its moves named."""
    progress = PlanProgress.of_hint(view, found)
    if strategy in PLANNERS:
        return explain(view, progress)
    if strategy == "principled":
        return progress.advise(why_by_count(view, progress.remaining))
    what = progress.instruct(with_aim=strategy == "cautious")
    if strategy == "greedy":
        return join([what, say(f"hints.greedy_{_greedy_rule(view, found.line)}")])
    return join([what, say("hints.random")]) if strategy == "random" else what


def _greedy_rule(view: View, line: Line) -> str:
    if (move := line[0]) is DRAW:
        return "draw"
    if move.target == HOME:
        return "home"
    return "build" if view.pile(move.target) else "space" if view.stock_count else "shuffle"


def second_thought(view: View, shown: Line) -> Line:
    """The best of the plan that is shown, `expert`'s, and the rival that the reason would name."""
    line = expert_line(view)
    if search.is_lost(view) or search.nothing_hidden(view):
        return line
    if line != shown:
        figures = search.Comparison(*search.complete(search.assess(view).quoted([line, shown])))
        line = line if figures.lead >= _WORTH_A_CHANGE else shown
    contrast = _against_rival(view, AnalysedPlan(view, line))
    return contrast.other.line if contrast and contrast.figures.trails else line


def explain(view: View, progress: PlanProgress) -> Reason:
    """What is left of a plan, and why it is better than what a player might have chosen."""
    plan = AnalysedPlan(view, progress.rest)
    if search.is_lost(view):
        return progress.advise(_why_lost(view), with_aim=False)
    if search.nothing_hidden(view):
        return progress.advise(why_in_endgame(view, plan))
    if (contrast := _against_rival(view, plan)) is None:
        return progress.advise(why_without_rival(view, plan))
    if progress.done and contrast.figures.trails:  # a plan that is begun is seen through
        return progress.advise(Why([say("reasons.go_on")]))
    # An aim that the rival reaches too would read as the cause, unless the rival only goes on.
    is_shared = progress.aim in contrast.other.aims and len(plan.stages) == 1
    only_goes_on = contrast.divergence and contrast.divergence.is_extra
    with_aim = (only_goes_on or not is_shared) and not names_another_column(contrast, progress.aim)
    return progress.advise(why_better(contrast), with_aim=bool(with_aim))


def _against_rival(view: View, plan: AnalysedPlan) -> Contrast | None:
    rival = find_rival(view, plan)
    return Contrast.up_to_worst_move(view, plan, rival) if rival else None


def why_better(contrast: Contrast) -> Why:
    """How our plan compares with the other, as sure as the figures allow."""
    rival, figures, ours = name_rival(contrast), contrast.figures, contrast.ours
    # A plan that keeps the other's moves open cannot be the worse, whatever `planner` makes of it.
    if figures.trails and not _other_can_wait(contrast):
        verdict = say("reasons.doubt", rival=rival)
        return Why([join([compare_odds(contrast, rival), say("reasons.play_that")]), verdict])
    if decided := why_if_no_matter(contrast):
        return decided
    does_harm = figures.is_costly or contrast.principle or _loses_space(contrast)
    if not does_harm and _other_can_wait(contrast):
        name = deciding_principle(ours, contrast.other) if figures.lead > -_WAITING_SLACK else None
        wordings = [say("reasons.wait", rival=rival), say("reasons.rest_can_wait")]
        return Why(wordings, name if name == "wait" else None)
    if contrast.is_ahead:
        plan = say("reasons.drawing" if ours.only_draws else "reasons.the_plan")
        return why_ahead(contrast, plan, brief="otherwise")
    if contrast.played:  # no move is at fault, and the figures are for the whole turn
        rival = name_rival(replace(contrast, played=contrast.other))
    either = join([compare_odds(contrast, rival), say("reasons.either")])
    return Why([either, say("reasons.either_way", rival=rival), say("reasons.as_good_as_any")])


def why_without_rival(view: View, plan: AnalysedPlan) -> Why:
    """For a plan that is the only real choice."""
    if view.legal_moves() == [DRAW]:
        key = "no_move"
    elif plan.only_draws:
        key = "can_wait"
    elif with_postponed_moves(AnalysedPlan(plan.table, (DRAW,)), plan) == plan:
        key = "could_wait"
    else:
        key = "no_choice"
    only = Why([say(f"reasons.{key}"), say("reasons.as_good_as_any")])
    return _why_if_decided(view, plan, _outlook(view, plan)) or only


def why_in_endgame(view: View, plan: AnalysedPlan) -> Why:
    """What the solver says where nothing is hidden. A move is said to lose only on a proof."""
    if _outlook(view, plan).verdict != "winnable":
        if (verdict := search.solve_open(view).verdict) == "unwinnable":
            return _why_lost(view)
        return Why([say("reasons.misses_win" if verdict == "winnable" else "reasons.unknown")])
    wins = say("reasons.wins" if plan.end.home == 104 else "reasons.still_wins")
    for other in obvious_plans(view):
        if len(other.gestures) <= 1 and _outlook(view, other).verdict == "unwinnable":
            return Why([join([say("reasons.thrown_if", rival=name_try(other)), wins]), wins])
    return Why([wins])


def why_if_no_matter(contrast: Contrast) -> Why | None:
    """For a game that is all but decided, whichever of the two plans is played."""
    if contrast.figures.is_costly:
        return None
    return _why_if_decided(contrast.view, contrast.ours, contrast.figures.ours)


def _why_if_decided(view: View, plan: AnalysedPlan, outlook: Outlook) -> Why | None:
    """For a game that is all but won or lost."""
    if outlook.chance >= _AS_GOOD_AS_WON:
        return Why([say("reasons.as_good_as_won")])
    return why_little_hope(view, plan, outlook)


def why_little_hope(view: View, plan: AnalysedPlan, outlook: Outlook) -> Why | None:
    """What would have to happen after the plan, if the game is all but lost."""
    if outlook.chance >= _HOPELESS:
        return None
    hopes, verdicts = [say("reasons.hopeless")], [say("reasons.play_on")]
    if need := deepest_need(view, plan.end):
        key = "reasons.need_many" if need.theirs > 1 else "reasons.need"
        is_twin = any(view.top(pile) == need.card for pile in view.sources)
        card = say("events.other", what=need.card) if is_twin else need.card
        hopes.insert(0, say(key, card=card, count=need.theirs, pile=pile_name(need.pile)))
    if not outlook.chance and view.stock_count <= search.LAST_CHANCE:  # no luck is left to come
        verdicts = [say("reasons.give_up")]
    elif column := likeliest_space(view, plan):
        verdicts.insert(0, say("reasons.play_for_space", number=column))
    return Why([join([hope, verdict]) for hope in hopes for verdict in verdicts])


def _outlook(view: View, plan: AnalysedPlan) -> Outlook:
    return search.complete(search.assess(view).quoted([plan.line]))[0]


def _why_lost(view: View) -> Why:
    lost = say("reasons.unwinnable" if search.nothing_hidden(view) else "reasons.lost_in_any_order")
    deadlock = search.deadlock_of(view)
    proofs = [[describe_deadlock(view, deadlock, brief=True)]] if deadlock else []
    return Why([join([lost, *proof, say("reasons.give_up")]) for proof in (*proofs, [])])


def _loses_space(contrast: Contrast) -> bool:
    return contrast.is_ahead and bool(contrast.showing("spaces"))


def _other_can_wait(contrast: Contrast) -> bool:
    """Can all that the other plan does still be done after our draw?"""
    other = contrast.other
    return with_postponed_moves(contrast.ours, other).ends_like(other)
