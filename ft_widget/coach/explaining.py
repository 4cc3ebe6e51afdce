"""The reason for a plan: it is set against a rival, and what is found decides what is said."""

from .. import search
from ..engine import DRAW, Line, View, table_of
from ..texts import Phrase, percent, say
from .facts.contrasts import Contrast
from .facts.gestures import end_of
from .facts.prospects import Prospect, measure
from .facts.rivals import WORTH_TELLING, obvious_plans, rival_of
from .words.reasons import advice, for_ours, name_rival, name_try, odds_of

_NODES = 900_000  # about half a second
_SAFE, _HOPELESS = 0.98, 0.01
_LEVEL = 0.05  # plans that are surely closer than this are as good as each other


def explain(view: View, line: Line) -> Phrase:
    """A whole turn's plan, with why it and not the one that a player might have chosen."""
    if search.is_open(view):
        return advice(table_of(view), line, *in_the_open(view, line))
    if rival := rival_of(view, line):
        contrast = weighed(view, line, rival.line)
        return reason(contrast, compared(contrast, rival.behind))
    measure([ours := Prospect(view, line)], _NODES // 3)
    return advice(table_of(view), line, *alone(ours))


def weighed(view: View, line: Line, rival: Line) -> Contrast:
    contrast = Contrast.of(view, line, rival)
    measure([contrast.ours, contrast.other], _NODES, lambda: contrast.is_decided(0.03, least=200))
    return contrast


def reason(contrast: Contrast, whys: list[Phrase]) -> Phrase:
    found = contrast.consequence
    repeats_aim = bool(found and found.at_once and contrast.lead > 0)
    return advice(contrast.table, contrast.ours.line, *whys, with_aim=not repeats_aim)


def compared(contrast: Contrast, behind: float) -> list[Phrase]:
    """`behind` is the expert's quick guess at the lead, which is the finer where that is small."""
    ours, other = contrast.ours, contrast.other
    rival, clear = name_rival(contrast.table, ours.line, other.line), contrast.leads_by(0.02)
    if not clear and (standing := _standing(ours)):
        return [standing]
    likely = behind >= WORTH_TELLING and contrast.lead > -contrast.error
    if clear or likely or contrast.leads_by(0.03, 1.3):
        ahead = contrast.points > 0
        if found := contrast.consequence:
            return [for_ours(found, rival), *([odds_of(contrast, "odds")] if ahead else [])]
        return [odds_of(contrast, "odds_if" if ahead else "close", rival=rival)]
    if abs(contrast.lead) + contrast.error < _LEVEL:
        return [say("reasons.either", rival=rival, ours=percent(ours.chance))]
    if Contrast(other, ours).leads_by(0.03):
        return [odds_of(contrast, "doubt", rival=rival)]
    return [odds_of(contrast, "close", rival=rival)]


def alone(ours: Prospect) -> list[Phrase]:
    """For a plan that has no rival."""
    if ours.view.legal_moves() == [DRAW]:
        only = say("reasons.no_move")
    else:
        only = say("reasons.can_wait" if ours.line == (DRAW,) else "reasons.no_choice")
    return [only, standing] if (standing := _standing(ours)) else [only]


def in_the_open(view: View, line: Line) -> list[Phrase]:
    """Where nothing is hidden, the solver's word. Only what it has proved is said to lose."""
    table = table_of(view)
    if Prospect(view, line).verdict != "winnable":
        verdict = search.settle(view).verdict
        return [say(f"reasons.{'misses_win' if verdict == 'winnable' else verdict}")]
    whys = [say("reasons.wins" if end_of(table, line).home == 104 else "reasons.still_wins")]
    for other in obvious_plans(view):
        if Prospect(view, other).verdict == "unwinnable":
            return [*whys, say("reasons.rival_loses", rival=name_try(table, line, other))]
    return whys


def _standing(ours: Prospect) -> Phrase | None:
    """A word on a game that is all but decided."""
    if ours.chance >= _SAFE:
        return say("reasons.as_good_as_won", wins=sum(ours.wins), games=len(ours.wins))
    if not ours.chance and search.is_lost(ours.view):
        return say("reasons.lost_in_any_order")
    if ours.chance < _HOPELESS:
        return say("reasons.hopeless", wins=sum(ours.wins), games=len(ours.wins))
    return None
