"""What the worse of two plans loses on the table, where the player can see it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from ..engine import DRAW, NEXT_HIGHER, NEXT_LOWER, Card, Table, View, breaks
from ..strategies import LOW_RANK, AnalysedPlan, fitting_cards, has_exit
from .principles import pattern_of

# The kinds of loss that are cause enough
MAJOR = ("column", "space", "spaces", "cleared", "twin", "waste", "buried")
# The kinds of loss that show each principle at work
_SHOWN_BY = {
    "spaces": ("column", "space", "spaces"),
    "waste": ("waste",),
    "rescue": ("pair", "low"),
    "ladders": ("ladder",),
    "breaks": ("buried",),
    "doors": ("door",),
    "exits": ("exit", "exit_back"),
    "borrow": ("borrow", "borrow_back"),
    "switch": ("switch",),
    "wait": ("wait",),
}
_SHORT_COLUMN = 3  # cards. Every build makes some column longer, so only a short one is named.
_LADDER_REACH = 8  # cards of the waste that a player may hope to dig through


class Loss(NamedTuple):
    """A way in which the worse plan's table is worse. Its words are `losses.<kind>`."""

    kind: str
    card: Card | None = None
    pile: str = ""
    ours: int = 0  # how many spaces or cards the better plan leaves
    theirs: int = 0
    other: Card | None = None  # the card that `card` goes on, or takes


def find_losses(start: View, ours: Table, theirs: Table) -> Iterator[Loss]:
    """How their table at the end of the turn is worse than ours, the most important first."""
    mine, others = emptied(start, ours), emptied(start, theirs)
    missed = [name for name in mine if name not in others]
    if len(theirs.spaces) < len(ours.spaces):
        yield from (Loss("column", pile=name) for name in missed if name in ours.spaces)
        kind = "spaces" if theirs.spaces else "space"
        yield Loss(kind, ours=len(ours.spaces), theirs=len(theirs.spaces))
    if len(mine) > len(others) and len(ours.spaces) >= len(theirs.spaces):
        yield from [Loss("cleared", pile=name) for name in missed if name in ours.spaces][:1]
    yield from _twins_shut_out(ours, theirs)
    yield from _left_in_waste(ours, theirs)
    yield from _left_buried(start, ours, theirs)
    doors = (fitting_cards(ours) - fitting_cards(theirs)).intersection(start.unseen)
    # A card that can go home needs no door, and it is no use to refuse a card for its twin's sake.
    doors = doors.difference(theirs.wanted(), ours.waste[len(theirs.waste) :])
    for card in sorted(doors, key=lambda it: (it.rank, it)):
        yield Loss("door", card, other=NEXT_HIGHER[card])
    if theirs.home < ours.home:
        yield Loss("home", theirs=ours.home - theirs.home)
    columns = zip(map(len, ours.tableau), map(len, theirs.tableau), ours.column_names, strict=True)
    for short, long, name in sorted(columns):
        if 0 < short < long and short <= _SHORT_COLUMN:
            yield Loss("longer", pile=name, ours=short, theirs=long)
    yield from _ladders_taken(ours, theirs)
    yield from _exits_missed(start, ours, theirs)


def showing(principle: str | None, losses: Iterable[Loss]) -> list[Loss]:
    """The losses that show a principle at work."""
    return [it for it in losses if it.kind in _SHOWN_BY.get(principle or "", ())]


def principle_shown(loss: Loss) -> str | None:
    """The principle that a loss is about."""
    kind = "column" if loss.kind == "cleared" else loss.kind
    return next((name for name, kinds in _SHOWN_BY.items() if kind in kinds), None)


def patterns_missed(ours: AnalysedPlan, other: AnalysedPlan) -> Iterator[Loss]:
    """Where our plan borrows a space or switches twins and the other does not, and waiting."""
    shared = {(it.cards[0], it.source, pattern_of(it)) for it in other.gestures}
    for gesture in ours.gestures:
        card, pile = gesture.cards[0], gesture.source
        if (kind := pattern_of(gesture)) and (card, pile, kind) not in shared:
            if kind == "borrow" and len(ours.end.spaces) >= len(gesture.before.spaces):
                kind = "borrow_back"
            yield Loss(kind, card, pile, other=gesture.after.top(pile))
    yield Loss("wait")


def find_gains(start: Table, ours: Table, theirs: Table) -> dict[str, int]:
    """How many more spaces their table has than ours, and cards out, home and uncovered."""
    counts = {
        "space": len(theirs.spaces) - len(ours.spaces),
        "waste": len(ours.waste) - len(theirs.waste),
        "home": theirs.home - ours.home,
        "buried": len(freed(start, theirs)) - len(freed(start, ours)),
    }
    return {kind: count for kind, count in counts.items() if count > 0}


def one_move_on(table: Table) -> Iterator[Table]:
    """The tables that one move reaches, with no draw."""
    return (table.after(move) for move in table.legal_moves() if move is not DRAW)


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
            above = len(old) - 1 - at
            found.append((above / (2 + card.rank) ** 2, Loss("need", card, name, theirs=above)))
    return max(found, key=lambda it: it[0], default=(0, None))[1]


def _left_buried(start: Table, ours: Table, theirs: Table) -> Iterator[Loss]:
    """The cards that only our plan frees, unless the other frees as many, and one as low."""
    mine, others = freed(start, ours), freed(start, theirs)
    lowest = min((it[0].rank for it in others if it not in mine), default=14)
    for card, pile, _ in sorted(set(mine) - set(others), key=lambda it: (it[0].rank, it)):
        if card.rank < lowest or len(mine) > len(others):
            yield Loss("buried", card, pile)


def _left_in_waste(ours: Table, theirs: Table) -> Iterator[Loss]:
    if left := sorted(theirs.waste[len(ours.waste) :], key=lambda card: card.rank):
        yield Loss("waste", left[0], theirs=len(left))
        if left[1:]:  # the deepest may stay however the turn is ended, though the others need not
            yield Loss("waste", theirs.waste[len(ours.waste)], theirs=1)
        yield from (Loss("pair", card) for card in left if theirs.waste.count(card) > 1)
        yield from (Loss("low", card) for card in left if card.rank <= LOW_RANK)


def _twins_shut_out(ours: Table, theirs: Table) -> Iterator[Loss]:
    """The cards in the columns whose only place has gone to their twin."""
    taken = set(_built(theirs) - _built(ours)) & (fitting_cards(ours) - fitting_cards(theirs))
    for name, mine, column in zip(ours.column_names, ours.tableau, theirs.tableau, strict=True):
        loose = [column[at] for at in (0, *(it + 1 for it in breaks(column)))] if column else []
        for card in loose:
            if any(it == card and it.builds_on(under) for under, it in pairwise(column)):
                continue  # it lies beneath that very place
            if card in taken and card in mine and card not in theirs.wanted():
                yield Loss("twin", card, name, other=NEXT_HIGHER[card])


def _ladders_taken(ours: Table, theirs: Table) -> Iterator[Loss]:
    for depth in range(len(theirs.waste), len(ours.waste)):
        # The card that they leave on top can follow at once, so nothing is lost there.
        within_reach = theirs.waste[max(depth - _LADDER_REACH, 0) : -1]
        lower = NEXT_LOWER.get(card := ours.waste[depth])
        if lower in within_reach and lower != theirs.waste[-1]:
            yield Loss("ladder", card, other=lower)


def _exits_missed(start: View, ours: Table, theirs: Table) -> Iterator[Loss]:
    """The columns with no break that a card of the stock could empty, after our plan alone."""

    def exits(table: Table) -> dict[str, Card]:
        columns = zip(table.column_names, table.tableau, strict=True)
        return {name: it[0] for name, it in columns if has_exit(it, start.unseen)}

    kept = list(exits(theirs).values())
    for name, card in exits(ours).items():
        if card in kept:
            kept.remove(card)
        else:
            is_spent = len(ours.spaces) < len(theirs.spaces) and name in theirs.spaces
            yield Loss("exit_back" if is_spent else "exit", card, name, other=NEXT_HIGHER[card])


def _built(table: Table) -> Counter[Card]:
    """The cards that lie on the next higher card of their suit."""
    pairs = (pair for column in table.tableau for pair in pairwise(column))
    return Counter(card for under, card in pairs if card.builds_on(under))
