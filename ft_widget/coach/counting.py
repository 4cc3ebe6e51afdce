"""How some moves change the guide's count, in words. That is also `principled`'s own reason."""

from collections.abc import Iterable

from ..engine import DRAW, Table, View
from ..strategies import PATTERNS, AnalysedPlan, best_turn, count
from ..texts import Phrase, join, number, say, uncapitalised
from .instructions import Why
from .principles import count_changes, deciding_principle


def describe_change(before: Table, after: Table, *, in_all: bool = False) -> Phrase:
    """As in "Count: 20 → 27 (spaces +10, waste −3)"."""
    key = "guide.count_in_all" if in_all else "guide.count"
    whole, changes = (
        say(key, before=_total(before), after=_total(after)),
        count_changes(before, after),
    )
    return join([whole, " (", _name_terms(changes.items()), ")"], "") if changes else whole


def why_by_count(view: View, plan: AnalysedPlan) -> Why:
    totals = {"before": _total(view), "after": _total(plan.end)}
    changes, verdict = count_changes(view, plan.end), say("hints.count_verdict")
    if sum(changes.values()) > 0:
        names = sorted(changes, key=changes.__getitem__, reverse=True)
        terms = _name_terms((name, changes[name]) for name in names)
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


def _name_terms(changes: Iterable[tuple[str, int]]) -> Phrase:
    terms = (
        join([uncapitalised(say(f"principles.{name}_label")), number(change, sign="+")], "\xa0")
        for name, change in changes
    )
    return join(terms, ", ")
