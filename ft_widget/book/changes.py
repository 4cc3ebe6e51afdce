"""How some moves change the count, for the book's examples and for the board."""

from ..coach import count_by_principle
from ..engine import Table
from ..texts import Phrase, join, number, say, uncapitalised


def count_changes(before: Table, after: Table) -> dict[str, int]:
    """By principle. The terms that stay as they are, are left out."""
    old, new = count_by_principle(before), count_by_principle(after)
    return {name: new[name] - old[name] for name in new if new[name] != old[name]}


def describe_change(before: Table, after: Table, *, in_all: bool = False) -> Phrase:
    """As in "Count: 20 → 27 (spaces +12, waste −5)"."""
    key = "count_in_all" if in_all else "count"
    old, new = (sum(count_by_principle(it).values()) for it in (before, after))
    whole = say(f"guide.{key}", before=number(old), after=number(new))
    terms = [
        join([uncapitalised(say(f"principles.{name}_label")), number(change, sign="+")], "\xa0")
        for name, change in count_changes(before, after).items()
    ]
    return join([whole, " (", join(terms, ", "), ")"], "") if terms else whole
