"""The reason for a plan: it is set against a rival, and what is found decides what is said."""

from .. import search
from ..engine import DRAW, Line, View
from ..texts import Phrase, join, percent, say
from .facts.contrasts import BRIEF, Contrast, cut_short
from .facts.gestures import end_of, gestures, put_off
from .facts.prospects import RolloutStats, measure, quick_estimate
from .facts.rivals import WORTH_TELLING, obvious_plans, rival_of
from .words.losses import out_of_reach
from .words.reasons import advice, for_ours, name_rival, name_try, odds_of

_SAFE, _HOPELESS = 0.98, 0.01
_UNSURE = say("reasons.unsure")
_LEVEL = 0.05  # plans that are surely closer than this are as good as each other


def explain(view: View, line: Line) -> Phrase:
    """A whole turn's plan, with why it and not the one that a player might have chosen."""
    if search.is_lost(view):
        return advice(view, line, *_why_lost(view), with_aim=False)
    if search.nothing_hidden(view):
        return advice(view, line, *in_the_open(view, line))
    if rival := rival_of(view, line):
        contrast = cut_short(view, line, rival.line).weigh(BRIEF)
        other = contrast.other.line
        behind = (
            rival.behind
            if other == rival.line
            else quick_estimate(view, line) - quick_estimate(view, other)
        )
        return reason(contrast, compared(contrast, behind))
    measure([ours := RolloutStats(view, line)], BRIEF // 3)
    return advice(view, line, *alone(ours))


def reason(contrast: Contrast, whys: list[Phrase]) -> Phrase:
    found = contrast.consequence
    repeats_aim = bool(found and found.at_once and contrast.lead > 0)
    return advice(contrast.table, contrast.ours.line, *whys, with_aim=not repeats_aim)


def compared(contrast: Contrast, behind: float) -> list[Phrase]:
    """`behind` is the expert's quick guess at the lead, which is the finer where that is small."""
    ours, other = contrast.ours, contrast.other
    rival, clear = name_rival(ours.line, other.line, contrast.parting), contrast.leads_by(0.02)
    if not clear and (decided := standing(ours)):
        return [decided]
    if contrast.trails:
        return [odds_of(contrast, "doubt", rival=rival)]
    likely = behind >= WORTH_TELLING and contrast.lead > -contrast.error
    ahead = contrast.leads_by(0.02, 1.3)
    if not (ahead or (likely and contrast.consequence)) and _only_waits(contrast):
        return [say("reasons.wait", rival=rival)]
    if clear or likely or contrast.leads_by(0.03, 1.3):
        if found := contrast.consequence:
            told = for_ours(found, rival)
            # Joined, so that the doubt is not left out for want of room.
            return [told, odds_of(contrast, "odds")] if ahead else [join([told, _UNSURE])]
        return [odds_of(contrast, "odds_if" if ahead else "close", rival=rival)]
    if abs(contrast.lead) + contrast.error < _LEVEL:
        return [say("reasons.either", rival=rival, ours=percent(ours.chance))]
    return [odds_of(contrast, "close", rival=rival)]


def _only_waits(contrast: Contrast) -> bool:
    """Can all that the other plan does still be done after our draw?"""
    table, other = contrast.table, contrast.other.line
    later = put_off(table, other, contrast.ours.line)
    return end_of(table, later).shape == end_of(table, other).shape


def alone(ours: RolloutStats) -> list[Phrase]:
    """For a plan that has no rival."""
    if ours.view.legal_moves() == [DRAW]:
        only = say("reasons.no_move")
    elif ours.line == (DRAW,):
        only = say("reasons.can_wait")
    elif put_off(ours.view, ours.line, (DRAW,)) == ours.line:
        only = say("reasons.could_wait")
    else:
        only = say("reasons.no_choice")
    return [only, decided] if (decided := standing(ours)) else [only]


def in_the_open(view: View, line: Line) -> list[Phrase]:
    """Where nothing is hidden, the solver's word. Only what it has proved is said to lose."""
    table = view
    if RolloutStats(view, line).verdict != "winnable":
        verdict = search.solve_open(view).verdict
        return [say(f"reasons.{'misses_win' if verdict == 'winnable' else verdict}")]
    whys = [say("reasons.wins" if end_of(table, line).home == 104 else "reasons.still_wins")]
    for other in obvious_plans(view):
        if len(gestures(table, other)) <= 1 and RolloutStats(view, other).verdict == "unwinnable":
            return [*whys, say("reasons.rival_loses", rival=name_try(table, other))]
    return whys


def _why_lost(view: View) -> list[Phrase]:
    lost = say("reasons.unwinnable" if search.nothing_hidden(view) else "reasons.lost_in_any_order")
    cut = search.cut_of(view)
    return [lost, out_of_reach(view, cut, brief=True)] if cut else [lost]


def standing(ours: RolloutStats) -> Phrase | None:
    """A word on a game that is all but decided."""
    if ours.chance >= _SAFE:
        return say("reasons.as_good_as_won", wins=sum(ours.wins), games=len(ours.wins))
    if not ours.chance and search.is_lost(ours.view):
        return say("reasons.lost_in_any_order")
    if ours.chance < _HOPELESS:
        return say("reasons.hopeless", wins=sum(ours.wins), games=len(ours.wins))
    return None
