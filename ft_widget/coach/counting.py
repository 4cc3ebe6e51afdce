"""`principled`'s own reason for a plan: the guide's count, with no search."""

from ..engine import DRAW, Table, View
from ..strategies import PATTERNS, AnalysedPlan, best_turn, count
from ..texts import Phrase, join, number, say, uncapitalised
from .instructions import Why
from .principles import count_by_principle, deciding_principle


def why_by_count(view: View, plan: AnalysedPlan) -> Why:
    before, after = count_by_principle(view), count_by_principle(plan.end)
    totals = {"before": _total(view), "after": _total(plan.end)}
    gains = {name: gain for name in after if (gain := after[name] - before[name])}
    verdict = say("hints.count_verdict")
    if sum(gains.values()) > 0:
        names = sorted(gains, key=gains.__getitem__, reverse=True)
        terms = join((_name_gain(it, gains[it]) for it in names), ", ")
        rises = say("hints.count_terms", terms=terms, **totals), say("hints.count_rises", **totals)
        name = deciding_principle(plan, AnalysedPlan(view, (DRAW,))) or names[0]
        return Why([*(join([it, verdict]) for it in rises), verdict], name)
    eager = best_turn(view, count, patterns=set(PATTERNS) - {"wait"})
    if eager and eager.line != plan.line:
        waits = say("hints.count_wait", after=_total(AnalysedPlan(view, eager.line).end))
        return Why([waits, verdict], "wait")
    if plan.only_draws:
        return Why([say("hints.count_draw", **totals)])
    return Why([join([say("hints.count_best", **totals), verdict]), verdict])


def _total(table: Table) -> Phrase:
    return number(count(View(table)))


def _name_gain(name: str, gain: int) -> Phrase:
    return join([uncapitalised(say(f"principles.{name}_label")), number(gain, sign="+")])
