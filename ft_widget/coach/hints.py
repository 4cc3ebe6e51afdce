"""A strategy's next move, and the choice of a reason for it."""

from .. import search
from ..engine import DRAW, HOME, Game, Line, Position, View, as_view, errors_in
from ..strategies import PLANNERS, AnalysedPlan, Hint, Strategy, ask, lazy_hint, or_default, resolve
from ..texts import Phrase, in_language, join, percent, say
from .contrasts import (
    HINT_NODES,
    NOTABLE_GAP,
    Contrast,
    find_rival,
    obvious_plans,
    with_postponed_moves,
)
from .instructions import advise, describe
from .reasons import name_rival, name_try, quote_consequence, quote_odds
from .rollouts import RolloutStats, quick_estimate, sample_until
from .solving import describe_deadlock

AS_GOOD = 0.05  # two plans whose chances are surely closer than this are equally good
_AS_GOOD_AS_WON, _HOPELESS = 0.98, 0.01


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
    line = found.line
    return lazy_hint(
        line,
        lambda: in_language(found.reason or _reason(strategy, view, line), language),
        view,
        language,
    )


def _reason(strategy: Strategy, view: View, line: Line) -> Phrase:
    """Words for a line that came with no reason. A user's strategy gets only its moves named."""
    if strategy in PLANNERS:
        return explain(view, AnalysedPlan(view, line))
    if strategy == "cautious":
        return advise(AnalysedPlan(view, line))
    what = describe(view, line)
    if strategy == "greedy":
        return join([what, say(f"hints.greedy_{_greedy_rule(view, line)}")])
    return join([what, say("hints.random")]) if strategy == "random" else what


def _greedy_rule(view: View, line: Line) -> str:
    if (move := line[0]) is DRAW:
        return "draw"
    if move.target == HOME:
        return "home"
    return "build" if view.pile(move.target) else "space" if view.stock_count else "shuffle"


def explain(view: View, plan: AnalysedPlan) -> Phrase:
    """A whole turn's plan, and why it is better than the one that a player might have chosen."""
    if search.is_lost(view):
        return advise(plan, *_why_lost(view), with_aim=False)
    if search.nothing_hidden(view):
        return advise(plan, *why_in_endgame(view, plan))
    if (rival := find_rival(view, plan)) is None:
        ours = RolloutStats(view, plan)
        search.complete(sample_until([ours], HINT_NODES // 3))
        return advise(plan, *why_without_rival(ours))
    contrast = Contrast.up_to_worst_move(view, plan, rival.plan).weigh(HINT_NODES)
    if contrast.other.plan == rival.plan:
        return explain_contrast(contrast, rival.behind)
    behind = quick_estimate(view, plan.line) - quick_estimate(view, contrast.other.line)
    return explain_contrast(contrast, behind)


def explain_contrast(contrast: Contrast, behind: float) -> Phrase:
    """Our plan, and how it compares with the other."""
    found = contrast.consequence
    repeats_aim = bool(found and found.at_once and contrast.lead > 0)
    return advise(contrast.ours.plan, *why_better(contrast, behind), with_aim=not repeats_aim)


def why_better(contrast: Contrast, behind: float) -> list[Phrase]:
    """Sentences on how our plan compares with the other, as sure as the figures allow.

    `behind` is the lead by the quick estimate, which shows a small lead better than whole games.
    """
    rival, is_clear = name_rival(contrast), contrast.leads_by(0.02)
    if not is_clear and (decided := remark_if_decided(contrast.ours)):
        return [decided]
    if contrast.trails:
        return [quote_odds(contrast, "doubt", rival=rival)]
    is_likely = behind >= NOTABLE_GAP and contrast.lead > -contrast.error
    is_ahead = contrast.leads_by(0.02, 1.3)
    if not (is_ahead or (is_likely and contrast.consequence)) and _other_can_wait(contrast):
        return [say("reasons.wait", rival=rival)]
    if is_clear or is_likely or contrast.leads_by(0.03, 1.3):
        if not (found := contrast.consequence):
            return [quote_odds(contrast, "odds_if" if is_ahead else "close", rival=rival)]
        told = quote_consequence(found, "measured", rival=rival)
        if is_ahead:
            return [told, quote_odds(contrast, "odds")]
        # The two are joined, so that the doubt is never dropped to make the reason fit.
        return [join([told, say("reasons.unsure")])]
    if abs(contrast.lead) + contrast.error < AS_GOOD:
        return [say("reasons.either", rival=rival, ours=percent(contrast.ours.chance))]
    return [quote_odds(contrast, "close", rival=rival)]


def why_without_rival(ours: RolloutStats) -> list[Phrase]:
    """Sentences for a plan that is the only real choice."""
    plan = ours.plan
    if ours.view.legal_moves() == [DRAW]:
        only = say("reasons.no_move")
    elif plan.only_draws:
        only = say("reasons.can_wait")
    elif with_postponed_moves(AnalysedPlan(plan.table, (DRAW,)), plan) == plan:
        only = say("reasons.could_wait")
    else:
        only = say("reasons.no_choice")
    return [only, decided] if (decided := remark_if_decided(ours)) else [only]


def why_in_endgame(view: View, plan: AnalysedPlan) -> list[Phrase]:
    """What the solver says where nothing is hidden. A move is said to lose only on a proof."""
    if RolloutStats(view, plan).verdict != "winnable":
        verdict = search.solve_open(view).verdict
        return [say(f"reasons.{'misses_win' if verdict == 'winnable' else verdict}")]
    wins = say("reasons.wins" if plan.end.home == 104 else "reasons.still_wins")
    for other in obvious_plans(view):
        if len(other.gestures) <= 1 and RolloutStats(view, other).verdict == "unwinnable":
            return [wins, say("reasons.rival_loses", rival=name_try(other))]
    return [wins]


def remark_if_decided(ours: RolloutStats) -> Phrase | None:
    """A sentence for a game that is all but won or lost."""
    if ours.chance >= _AS_GOOD_AS_WON:
        return say("reasons.as_good_as_won", wins=sum(ours.wins), games=len(ours.wins))
    if not ours.chance and search.is_lost(ours.view):
        return say("reasons.lost_in_any_order")
    if ours.chance < _HOPELESS:
        return say("reasons.hopeless", wins=sum(ours.wins), games=len(ours.wins))
    return None


def _why_lost(view: View) -> list[Phrase]:
    lost = say("reasons.unwinnable" if search.nothing_hidden(view) else "reasons.lost_in_any_order")
    deadlock = search.deadlock_of(view)
    return [lost, describe_deadlock(view, deadlock, brief=True)] if deadlock else [lost]


def _other_can_wait(contrast: Contrast) -> bool:
    """Can all that the other plan does still be done after our draw?"""
    other = contrast.other.plan
    return with_postponed_moves(contrast.ours.plan, other).ends_like(other)
