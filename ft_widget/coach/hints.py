"""A strategy's next move, and the choice of a reason for it."""

from .. import search
from ..engine import DRAW, HOME, Game, Line, Position, View, as_view, errors_in
from ..search import Outlook
from ..strategies import (
    PLANNERS,
    Aim,
    AnalysedPlan,
    Hint,
    Strategy,
    ask,
    expert_line,
    lazy_hint,
    or_default,
    resolve,
    whole_plan,
)
from ..texts import Phrase, in_language, join, percent, say
from .contrasts import Contrast, find_rival, obvious_plans, with_postponed_moves
from .instructions import PlanProgress
from .reasons import name_rival, name_try, quote_consequence, quote_odds
from .solving import describe_deadlock

AS_GOOD = 0.05  # two plans whose chances are surely closer than this are equally good
_LEAST_LEAD = 0.02  # that a reason speaks of
_WORTH_A_CHANGE = 0.01  # a lead for which the arrows that are shown give way
_PROBABLY, _PERHAPS = 1.5, 0.5  # standard errors of a lead that is not clear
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
        lambda: in_language(found.reason or _reason(strategy, view, found), language),
        view,
        language,
        whole_plan(found),
    )


def _reason(strategy: Strategy, view: View, found: Hint) -> Phrase:
    """Words for a hint that came with no reason. A user's strategy gets only its moves named."""
    progress = PlanProgress.of_hint(view, found)
    if strategy in PLANNERS:
        return explain(view, progress)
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
    """The plan that is shown, unless `expert`'s does better, or the rival in its reason does."""
    line = expert_line(view)
    if search.is_lost(view) or search.nothing_hidden(view):
        return line
    if line != shown:
        figures = search.Comparison(*search.complete(search.assess(view).quoted([line, shown])))
        line = line if figures.lead >= _WORTH_A_CHANGE else shown
    contrast = _against_rival(view, AnalysedPlan(view, line))
    return contrast.other.line if contrast and contrast.figures.trails else line


def explain(view: View, progress: PlanProgress) -> Phrase:
    """What is left of a plan, and why it is better than what a player might have chosen."""
    plan = AnalysedPlan(view, progress.rest)
    if search.is_lost(view):
        return progress.advise(*_why_lost(view), with_aim=False)
    if search.nothing_hidden(view):
        return progress.advise(*why_in_endgame(view, plan))
    if (contrast := _against_rival(view, plan)) is None:
        return progress.advise(*why_without_rival(view, plan))
    if progress.done and contrast.figures.trails:  # a plan that is begun is seen through
        return progress.words
    return progress.advise(*why_better(contrast, progress.aim))


def _against_rival(view: View, plan: AnalysedPlan) -> Contrast | None:
    rival = find_rival(view, plan)
    return Contrast.up_to_worst_move(view, plan, rival) if rival else None


def why_better(contrast: Contrast, aim: Aim | None = None) -> list[Phrase]:
    """Sentences on how our plan compares with the other, as sure as the figures allow.

    `aim` is the one that has just been named.
    """
    rival, figures = name_rival(contrast), contrast.figures
    # A plan that keeps the other's moves open cannot be the worse, whatever `planner` makes of it.
    if figures.trails and not _other_can_wait(contrast):
        return [quote_odds(contrast, "doubt", rival=rival)]
    if not figures.is_costly and (decided := remark_if_decided(figures.ours)):
        return [decided]
    found = contrast.consequence if _may_be_ahead(contrast) else None
    told = found and quote_consequence(found, "measured", aim, rival=rival)
    if is_ahead(contrast):
        key = "odds" if figures.is_costly else "probably"
        if told:
            return [told, quote_odds(contrast, key)]
        return [quote_odds(contrast, f"{key}_if", rival=rival)]
    if told:  # joined, so that the doubt is never dropped to make the reason fit
        return [join([told, say("reasons.unsure")])]
    if _other_can_wait(contrast):
        return [say("reasons.wait", rival=rival)]
    if not figures.points or abs(figures.lead) + figures.error < AS_GOOD:
        key = "either" if abs(figures.lead) + figures.error < AS_GOOD else "level"
        return [say(f"reasons.{key}", rival=rival, ours=percent(figures.ours.chance))]
    return [quote_odds(contrast, "close", rival=rival)]


def is_ahead(contrast: Contrast) -> bool:
    """Is our plan probably the better, if not clearly?"""
    return contrast.figures.leads_by(_LEAST_LEAD, _PROBABLY)


def _may_be_ahead(contrast: Contrast) -> bool:
    """Is the lead worth the games that it takes to look for its cause?"""
    return contrast.figures.leads_by(_LEAST_LEAD, _PERHAPS)


def why_without_rival(view: View, plan: AnalysedPlan) -> list[Phrase]:
    """Sentences for a plan that is the only real choice."""
    if view.legal_moves() == [DRAW]:
        only = say("reasons.no_move")
    elif plan.only_draws:
        only = say("reasons.can_wait")
    elif with_postponed_moves(AnalysedPlan(plan.table, (DRAW,)), plan) == plan:
        only = say("reasons.could_wait")
    else:
        only = say("reasons.no_choice")
    return [only, decided] if (decided := remark_if_decided(_outlook(view, plan))) else [only]


def why_in_endgame(view: View, plan: AnalysedPlan) -> list[Phrase]:
    """What the solver says where nothing is hidden. A move is said to lose only on a proof."""
    if _outlook(view, plan).verdict != "winnable":
        verdict = search.solve_open(view).verdict
        return [say(f"reasons.{'misses_win' if verdict == 'winnable' else verdict}")]
    wins = say("reasons.wins" if plan.end.home == 104 else "reasons.still_wins")
    for other in obvious_plans(view):
        if len(other.gestures) <= 1 and _outlook(view, other).verdict == "unwinnable":
            return [wins, say("reasons.rival_loses", rival=name_try(other))]
    return [wins]


def remark_if_decided(ours: Outlook) -> Phrase | None:
    """A sentence for a game that is all but won or lost."""
    if ours.chance >= _AS_GOOD_AS_WON:
        return say("reasons.as_good_as_won")
    return say("reasons.hopeless") if ours.chance < _HOPELESS else None


def _outlook(view: View, plan: AnalysedPlan) -> Outlook:
    return search.complete(search.assess(view).quoted([plan.line]))[0]


def _why_lost(view: View) -> list[Phrase]:
    lost = say("reasons.unwinnable" if search.nothing_hidden(view) else "reasons.lost_in_any_order")
    deadlock = search.deadlock_of(view)
    return [lost, describe_deadlock(view, deadlock, brief=True)] if deadlock else [lost]


def _other_can_wait(contrast: Contrast) -> bool:
    """Can all that the other plan does still be done after our draw?"""
    other = contrast.other
    return with_postponed_moves(contrast.ours, other).ends_like(other)
