"""The guide as a program: a count for judging a table, and the patterns to look for."""

from collections.abc import Callable

from ..engine import Table, breaks
from .looking_ahead import look_ahead

COUNT: dict[str, Callable[[Table], int]] = {
    "spaces": lambda table: 12 * len(table.spaces),
    "home": lambda table: 6 * table.home,
    "waste": lambda table: -5 * len(table.waste),
    "breaks": lambda table: -4 * sum(len(breaks(column)) for column in table.tableau),
}
PATTERNS = ("wait", "borrow")
PRINCIPLES = (*COUNT, *PATTERNS)


def count(table: Table) -> int:
    return sum(points(table) for points in COUNT.values())


principled = look_ahead(count)
