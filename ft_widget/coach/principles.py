"""The guide's principles: their words and worth, and which of them decides between two plans."""

from dataclasses import dataclass

from ..engine import Table
from ..strategies import COUNT, PRINCIPLES, AnalysedPlan, count
from ..texts import Phrase, in_language, say

# What `principled` loses without each, in points, with its 95% interval: benchmarks/principles.py
_WORTH = dict.fromkeys(PRINCIPLES, (0.0, 0.0, 0.0))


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
    words = (in_language(say(f"principles.{name}_{part}"), language) for part in parts)
    return Principle(name, *words, name, *_WORTH[name])


def name_principle(name: str) -> Phrase:
    return say(f"principles.{name}_title")


def wrong_tips(language: str = "en") -> list[str]:
    return []


def count_by_principle(table: Table) -> dict[str, int]:
    return {name: points(table) for name, points in COUNT.items()}


def deciding_principle(better: AnalysedPlan, worse: AnalysedPlan) -> str | None:
    """The principle that favours the better plan, and without which the choice would flip."""
    lead = count(better.end) - count(worse.end)
    gaps = {name: points(better.end) - points(worse.end) for name, points in COUNT.items()}
    name = max(gaps, key=gaps.__getitem__)
    return name if 0 < lead <= gaps[name] else None


def misleading_principle(better: AnalysedPlan, worse: AnalysedPlan) -> str | None:
    """The principle that makes the guide choose the worse plan."""
    return deciding_principle(worse, better)
