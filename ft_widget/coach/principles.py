"""The guide's principles: their words and worth, and which of them decides between two plans."""

from dataclasses import dataclass

from ..engine import HOME, WASTE, GameError, Table, View, quote
from ..strategies import COUNT, PRINCIPLES, AnalysedPlan, Gesture, moves_of
from ..texts import LANGUAGES, Phrase, in_language, number, say, translate

# What `principled` loses without each, in points, with its 95% interval: benchmarks/principles.py
_WORTH = {
    "spaces": (6.9, 6.4, 7.3),
    "waste": (7.3, 6.8, 7.8),
    "rescue": (2.6, 2.2, 3.0),
    "ladders": (1.8, 1.4, 2.2),
    "breaks": (2.2, 1.7, 2.6),
    "doors": (1.6, 1.2, 2.0),
    "exits": (0.7, 0.4, 1.0),
    "borrow": (14.9, 14.4, 15.4),
    "switch": (1.3, 1.1, 1.6),
    "wait": (2.6, 2.2, 3.0),
}
_COST_OF_TIPS = {"home": 1.8, "fill": 12.5, "draw": 13.4}  # likewise: benchmarks/advice.py


@dataclass(frozen=True)
class Principle:
    """One page of the guide."""

    name: str
    title: str  # a few words
    text: str  # one sentence
    detail: str  # how to use it, and why it works
    exception: str  # when it does not hold
    lesson: str
    worth: float
    low: float
    high: float


def principle(name: str, language: str = "en") -> Principle:
    parts = ("title", "text", "detail", "exception")
    title, text, detail, exception = (
        in_language(say(f"principles.{name}_{part}"), language) for part in parts
    )
    return Principle(name, title, text, detail, exception, name, *_WORTH[name])


def name_principle(name: str) -> Phrase:
    return say(f"principles.{name}_title")


def check_principle(given: object) -> str:
    """The name of a principle that is given by its name, or by its title in any language."""
    typed = " ".join(given.casefold().split()).rstrip(".") if isinstance(given, str) else None
    for name in PRINCIPLES:
        if typed in (name, *(translate(name_principle(name), it).casefold() for it in LANGUAGES)):
            return name
    raise GameError(say("guide.no_principle", name=quote(given), known=", ".join(PRINCIPLES)))


def advice_on(name: str) -> Phrase:
    """What to do next time, with no arithmetic."""
    return say(f"principles.{name}_advice")


def wrong_tips(language: str = "en") -> list[str]:
    tips = [say(f"principles.tip_{name}", cost=number(it, 1)) for name, it in _COST_OF_TIPS.items()]
    return [in_language(tip, language) for tip in (*tips, say("principles.tip_runs"))]


def count_by_principle(table: Table) -> dict[str, int]:
    view = View(table)
    return {name: term(view) for name, term in COUNT.items()}


def count_changes(before: Table, after: Table) -> dict[str, int]:
    """By principle, for the terms that change."""
    old, new = count_by_principle(before), count_by_principle(after)
    return {name: new[name] - old[name] for name in new if new[name] != old[name]}


def counts_higher(ours: AnalysedPlan, other: AnalysedPlan) -> bool:
    return sum(_gaps(ours, other).values()) > 0


def pattern_of(gesture: Gesture) -> str | None:
    """The name of the pattern that it is: cards parked in a space, or moved to the other twin."""
    if gesture.source == WASTE or gesture.target == HOME:
        return None
    if not (uncovered := gesture.after.top(gesture.source)):
        return None
    if not gesture.before.pile(gesture.target):
        return "borrow"
    return "switch" if gesture.cards[0].builds_on(uncovered) else None


def deciding_principle(better: AnalysedPlan, worse: AnalysedPlan) -> str | None:
    """The principle by which the guide chooses the better plan, and without which it would not."""
    if not _prefers(better, worse):
        return "wait" if _can_wait(worse, better) else None
    patterns = [
        name
        for name in ("borrow", "switch")
        if (rest := _without(name, better)) != better and not _prefers(rest, _without(name, worse))
    ]
    missed = [name for name in patterns if _without(name, worse) == worse]
    terms = _deciding_terms(better, worse)
    # A pattern that was overlooked teaches more than the gain it brings, unless a space is spent.
    spends = len(worse.end.spaces) < len(worse.table.spaces)
    found = [*terms, *missed] if spends else [*missed, *terms]
    return next(iter(found or patterns or _against_first_step(better, worse)), None)


def misleading_principle(better: AnalysedPlan, worse: AnalysedPlan) -> str | None:
    """The principle that makes the guide choose the worse plan."""
    if deciding_principle(better, worse):
        return None
    gaps = _gaps(worse, better)
    greatest = max(gaps, key=gaps.__getitem__) if sum(gaps.values()) > 0 else None
    return deciding_principle(worse, better) or greatest


def _gaps(ours: AnalysedPlan, other: AnalysedPlan) -> dict[str, int]:
    return count_changes(other.end, ours.end)


def _prefers(ours: AnalysedPlan, other: AnalysedPlan) -> bool:
    """Does our plan count higher, or as high in fewer gestures?"""
    lead = sum(_gaps(ours, other).values())
    return lead > 0 or (lead == 0 and len(ours.gestures) < len(other.gestures))


def _deciding_terms(better: AnalysedPlan, worse: AnalysedPlan) -> list[str]:
    """The terms without which the better plan would not count higher, the greatest first."""
    gaps = _gaps(better, worse)
    names = [name for name, gap in gaps.items() if gap > 0 and gap >= sum(gaps.values())]
    return sorted(names, key=lambda it: -gaps[it])


def _without(pattern: str, plan: AnalysedPlan) -> AnalysedPlan:
    """As much of a plan as a player sees who does not know the pattern."""
    for done, gesture in enumerate(plan.gestures):
        if pattern_of(gesture) == pattern:
            return AnalysedPlan(plan.table, moves_of(plan.gestures[:done]))
    return plan


def _against_first_step(better: AnalysedPlan, worse: AnalysedPlan) -> list[str]:
    """Where several terms favour the better plan: those that forbid the step which leaves it."""
    for done in range(len(worse.gestures)):
        before, after = (
            AnalysedPlan(worse.table, moves_of(worse.gestures[:it])) for it in (done, done + 1)
        )
        if better.rest_after(after.line) is None:
            terms = _deciding_terms(before, after) if _prefers(before, after) else []
            return [name for name in terms if _gaps(better, worse).get(name, 0) > 0]
    return []


def _can_wait(longer: AnalysedPlan, shorter: AnalysedPlan) -> bool:
    """Does the longer plan only add moves that take no waste card and make no space?"""
    early, late = shorter.end, longer.end
    if not shorter.draws or early.shape == late.shape or early.waste != late.waste:
        return False
    is_start = longer.rest_after(shorter.line[:-1]) is not None
    return is_start and len(late.spaces) <= len(early.spaces)
