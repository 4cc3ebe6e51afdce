"""The error rate and the habits of many games."""

from collections import Counter
from collections.abc import Sequence

from .summaries import ReviewSummary


def habits_of(summaries: Sequence[ReviewSummary]) -> dict[str, float]:
    """The principles that have cost something, the costliest first."""
    costs = Counter[str]()
    for mistake in (it for summary in summaries for it in summary.mistakes):
        if mistake.topic:
            costs[mistake.topic] += round(100 * mistake.loss)
    return {name: cost / 100 / len(summaries) for name, cost in costs.most_common()}
