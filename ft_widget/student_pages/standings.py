"""Whose each strategy of a tournament is, and the place that it took among the students'."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ..classroom import Comparison, Grades
from ..running import StrategyResult
from ..strategies import STRATEGIES


class Standing(NamedTuple):
    """All that a student is told of a tournament. A strategy that never played has no `total`."""

    result: StrategyResult
    total: dict[str, Any] | None = None  # its row of the summary
    place: int = 0
    tied: int = 0  # the others in that place
    field: int = 0  # the students' strategies that played
    yardsticks: Sequence[dict[str, Any]] = ()  # the rows of the built-in strategies


def standings_in(tournament: Comparison, grades: Grades | None) -> dict[str, Standing]:
    """The students' strategies, by name. Those with the same wins and cards home share a place."""
    totals = {total["strategy"]: total for total in tournament.summary}
    everyone = _students_strategies(tournament, grades)
    results = [it for it in everyone if it.is_loaded and it.games]
    scores = [(totals[it.name]["wins"], totals[it.name]["home"]) for it in results]
    # A name that the teacher gave to a built-in strategy could be a student's.
    yardsticks = [
        total
        for name, total in totals.items()
        if name in STRATEGIES and tournament.results[name].is_built_in
    ]
    return {it.name: Standing(it) for it in everyone} | {
        result.name: Standing(
            result,
            totals[result.name],
            place=1 + sum(other > score for other in scores),
            tied=scores.count(score) - 1,
            field=len(results),
            yardsticks=yardsticks,
        )
        for result, score in zip(results, scores, strict=True)
    }


def _students_strategies(tournament: Comparison, grades: Grades | None) -> list[StrategyResult]:
    """A plain function is the teacher's, unless it has a student's name, or no student is known."""
    own = [it for it in tournament.results.values() if not it.is_built_in]
    known = [it for it in own if it.is_hand_in or (grades and grades.student_of(it.name))]
    return known if known or grades else own
