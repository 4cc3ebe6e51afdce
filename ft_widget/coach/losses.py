"""What the worse of two plans loses on the table, where the player can see it."""

from collections.abc import Iterator
from typing import NamedTuple

from ..engine import Card, Table, View, breaks

# The kinds of loss that are cause enough
MAJOR = ("column", "space", "spaces", "cleared", "waste", "buried")


class Loss(NamedTuple):
    kind: str
    card: Card | None = None
    pile: str = ""
    ours: int = 0  # how many spaces or cards the better plan leaves
    theirs: int = 0


def find_losses(start: View, ours: Table, theirs: Table) -> Iterator[Loss]:
    """How their table at the end of the turn is worse than ours, the most important first."""
    mine, others = emptied(start, ours), emptied(start, theirs)
    missed = [name for name in mine if name not in others]
    if len(theirs.spaces) < len(ours.spaces):
        yield from (Loss("column", pile=name) for name in missed if name in ours.spaces)
        kind = "spaces" if theirs.spaces else "space"
        yield Loss(kind, ours=len(ours.spaces), theirs=len(theirs.spaces))
    if len(mine) > len(others):
        yield Loss("cleared", pile=missed[0])
    if left := theirs.waste[len(ours.waste) :]:
        yield Loss("waste", min(left, key=_rank), theirs=len(left))
    yield from _left_buried(start, ours, theirs)
    if theirs.home < ours.home:
        yield Loss("home", theirs=ours.home - theirs.home)
    for card in sorted(set(start.unseen), key=lambda it: (it.rank, it)):
        if _has_a_place(card, ours) and not _has_a_place(card, theirs):
            yield Loss("landing", card)
    columns = zip(map(len, ours.tableau), map(len, theirs.tableau), ours.column_names, strict=True)
    for short, long, name in sorted(columns):
        if 0 < short < long:
            yield Loss("longer", pile=name, ours=short, theirs=long)


def find_gains(start: Table, ours: Table, theirs: Table) -> dict[str, int]:
    """What their table has more of than ours, by the kinds of loss."""
    counts = {
        "space": len(theirs.spaces) - len(ours.spaces),
        "waste": len(ours.waste) - len(theirs.waste),
        "home": theirs.home - ours.home,
        "buried": len(freed(start, theirs)) - len(freed(start, ours)),
    }
    return {kind: count for kind, count in counts.items() if count > 0}


def emptied(start: Table, later: Table) -> list[str]:
    """The columns that have been emptied, whether or not they were filled again."""
    columns = zip(start.column_names, start.tableau, later.tableau, strict=True)
    return [name for name, old, new in columns if old and old[:1] != new[:1]]


def freed(start: Table, later: Table) -> list[tuple[Card, str, int]]:
    """The cards that no longer lie under a break, each with its column and its place there."""
    # No move makes a break, so a column only loses them, from the top down.
    columns = zip(start.column_names, start.tableau, later.tableau, strict=True)
    return [(old[at], it, at) for it, old, new in columns for at in breaks(old)[len(breaks(new)) :]]


def deepest_need(start: Table, end: Table) -> Loss | None:
    """The low card that is furthest out of reach, of those that a plan leaves buried."""
    found = []
    for name, old in start.sources.items():
        new = end.pile(name)
        is_column = name in start.column_names
        buried = max(breaks(new), default=-1) + 1 if is_column else len(new) - 1
        for at, card in enumerate(old[: max(buried, 0)]):
            found.append(Loss("need", card, name, theirs=len(old) - 1 - at))
    return max(found, key=_need, default=None)


def _need(loss: Loss) -> float:
    return loss.theirs / (2 + _rank(loss.card)) ** 2


def _left_buried(start: Table, ours: Table, theirs: Table) -> Iterator[Loss]:
    """Those that only our plan frees, if the other frees none as low in their place."""
    mine, others = freed(start, ours), freed(start, theirs)
    lowest = min((it[0].rank for it in others if it not in mine), default=14)
    for card, pile, _ in sorted(set(mine) - set(others), key=lambda it: (it[0].rank, it)):
        if card.rank < lowest or len(mine) > len(others):
            yield Loss("buried", card, pile)


def _has_a_place(card: Card, table: Table) -> bool:
    tops = (column[-1] for column in table.tableau if column)
    return table.foundation_for(card) is not None or any(map(card.builds_on, tops))


def _rank(card: Card | None) -> int:
    return card.rank if card else 0
