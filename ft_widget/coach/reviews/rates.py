"""The error rate of many games, its habits and its trend, each with how sure it is.

The choices of one game are alike, so every standard error counts games, not choices.
"""

import math
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple, Self

from ...strategies import PRINCIPLES
from ..intervals import Z
from .errors import MOST_ERROR, Errors
from .summaries import ReviewSummary

_STRIDE = 5  # games between the places where a change is looked for
FEWEST_FOR_TREND = 2 * _STRIDE
_CLEAR_CHANGE = 2.8  # standard errors. It is strict, because a player looks after every game.
_FEWEST_FOR_HABIT = 5  # games
_RARE = 0.1  # one more error of this size, so that a few games that agree do not look certain

# Of `cautious` and `principled` in Forty Thieves: benchmarks/progress.py
USUAL_RATE, GUIDES_RATE = 0.033, 0.008


class Rate(float):
    """A plain number from 0 to 1, which also has its 95% interval from `low` to `high`."""

    low: float
    high: float

    @classmethod
    def of(cls, games: Sequence[Errors], part: Callable[[Errors], float]) -> Self:
        """The mean of a part of the errors, over games that all have choices."""
        mean, margin = _mean_and_margin(games, part)
        rate = cls(mean)
        # A few large errors make most of a rate, so it may be further off above than below.
        skew = 1 - mean / (mean + margin)
        rate.low, rate.high = max(mean - margin, 0.0), min(mean + margin * (1 + skew), MOST_ERROR)
        return rate

    @property
    def is_bounded(self) -> bool:
        """One game says nothing of how much games differ."""
        return self.high < MOST_ERROR


class Trend(NamedTuple):
    way: Literal["better", "worse"]
    latest: int  # how many games differ from those before them
    before: Rate
    now: Rate


def with_choices(summaries: Sequence[ReviewSummary]) -> list[Errors]:
    return [it.errors for it in summaries if it.errors.choices]


def error_rate(games: Sequence[Errors]) -> Rate:
    return Rate.of(games, lambda it: it.total)


def unexplained(games: Sequence[Errors]) -> Rate:
    return Rate.of(games, lambda it: max(it.total - sum(it.by_principle.values()), 0))


def habits_of(summaries: Sequence[ReviewSummary]) -> dict[str, Rate]:
    """Each principle's part of the error rate, the costliest first. Empty with no real choice."""
    if not (games := with_choices(summaries)):
        return {}
    rates = {name: Rate.of(games, _cost_of(name)) for name in PRINCIPLES}
    return dict(sorted(rates.items(), key=lambda it: -it[1]))


def clearly_costs_more(games: Sequence[Errors], first: str, second: str) -> bool:
    lead, margin = _mean_and_margin(games, lambda it: _cost_of(first)(it) - _cost_of(second)(it))
    return len(games) >= _FEWEST_FOR_HABIT and lead > margin


def trend_of(games: Sequence[Errors]) -> Trend | None:
    """None unless the latest games differ more from the others than their order could by chance."""
    if len(games) < FEWEST_FOR_TREND:
        return None
    count, mean = len(games), error_rate(games)
    # The root tames the rare game with several blunders.
    excess = [math.sqrt(it.total) - math.sqrt(mean * it.choices) for it in games]
    centre = sum(excess) / count
    variance = sum((it - centre) ** 2 for it in excess) / (count - 1)

    def change(latest: int) -> float:
        """In standard errors, as they are over all orders of these games."""
        error = math.sqrt(variance * latest * (count - latest) / count)
        return (sum(excess[-latest:]) - latest * centre) / error if error > 1e-9 else 0.0

    latest = max(range(count - _STRIDE, _STRIDE - 1, -_STRIDE), key=lambda it: abs(change(it)))
    before, now = error_rate(games[:-latest]), error_rate(games[-latest:])
    if abs(change(latest)) < _CLEAR_CHANGE or (change(latest) < 0) != (now < before):
        return None
    return Trend("better" if now < before else "worse", latest, before, now)


def since_change(summaries: Sequence[ReviewSummary]) -> Sequence[ReviewSummary]:
    """The games that show how the player plays now: all, unless there is a trend."""
    judged = [it for it in summaries if it.errors.choices]
    return judged[-trend.latest :] if (trend := trend_of(with_choices(judged))) else summaries


def _cost_of(principle: str) -> Callable[[Errors], float]:
    return lambda game: game.by_principle.get(principle, 0.0)


def _mean_and_margin(
    games: Sequence[Errors], part: Callable[[Errors], float]
) -> tuple[float, float]:
    """The mean for each choice, and half the width of its 95% interval."""
    choices, free = sum(it.choices for it in games), len(games) - 1
    mean = math.fsum(map(part, games)) / choices
    if not free:
        return mean, math.inf
    squares = math.fsum((part(it) - mean * it.choices) ** 2 for it in games) + _RARE**2
    students_t = Z + 2.37 / free + 2.82 / free**2 + 2.56 / free**3 + 1.59 / free**4
    return mean, students_t * math.sqrt(squares * len(games) / free) / choices
