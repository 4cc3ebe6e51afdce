"""What tells two plans apart: something that happens more often after one than after the other."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...engine import SUITS, WASTE, Card, Line, Table, breaks, card_of
from .gestures import end_of
from .prospects import RolloutStats
from .stages import aims_of, stages_of

_LEAST_GAP = 0.15  # between the two shares
_MOST_STAGES = 2  # in a plan that is short enough to be about one card
_DEEPEST = 6  # of the waste's cards, those further down are out of a plan's reach
# How much each kind says about a game, for a card of the lowest rank.
_WEIGHTS = {
    **{"space": 1.4, "spaces": 1.2, "empty": 1.2, "free": 1.0},
    **{"saved": 1.0, "caught": 1.1, "home": 0.7, "twin_home": 0.7},
}
_PASSING = ("space", "spaces", "caught")  # these come and go; the others stay once they happen


class Event(NamedTuple):
    """Something that is true of a later table. All are welcome, but for a card that is caught."""

    kind: str
    card: Card | None = None
    pile: str = ""
    depth: int = 0  # since a pile may hold both twins


class Consequence(NamedTuple):
    event: Event
    draws: int | None  # after so many, or None for the end of the game
    ours: float
    theirs: float
    at_once: bool  # our plan brings it about before its draw
    is_twin: bool  # the card is still to be drawn, and its twin lies in a column


def events(start: Table, later: Table) -> Iterator[Event]:
    """Those that have come about between two tables of a game."""
    for name, old, new in zip(start.column_names, start.tableau, later.tableau, strict=True):
        if old != new:
            if old and old[:1] != new[:1]:
                yield Event("empty", pile=name)
            # No move makes a break, so a column only loses them, from the top down.
            yield from (Event("free", old[at], name, at) for at in breaks(old)[len(breaks(new)) :])
    yield from map(Event, ("space", "spaces")[: later.tableau.count(())])
    pairs = zip(start.waste, later.waste, strict=False)
    kept = next((at for at, (a, b) in enumerate(pairs) if a != b), len(later.waste))
    for at in range(max(kept, len(start.waste) - _DEEPEST), len(start.waste)):
        yield Event("saved", start.waste[at], WASTE, at)
    yield from (Event("caught", card) for card in set(later.waste).difference(start.waste))
    for slot, (low, high) in enumerate(zip(start.heights, later.heights, strict=True)):
        for rank in range(low + 1, min(high, low + 3) + 1):
            yield Event("twin_home" if slot % 2 else "home", card_of(rank, SUITS[slot // 2]))


def consequence(
    ours: RolloutStats, other: RolloutStats, ends: Sequence[Table] = ()
) -> Consequence | None:
    """The event that speaks most for our plan, if any differs enough. A near one is preferred.

    `ends` are other tables on which the other plan's turn could still end.
    """
    start, count = ours.view, min(len(ours.tables), len(other.tables))
    done, shared = (set(events(start, end_of(start, it.line))) for it in (ours, other))
    shared |= {event for end in ends for event in events(start, end)}
    shared |= _by_the_way(start, ours.line, done)
    found: list[tuple[float, str, Consequence]] = []
    for index, stop in enumerate(ours.stops if count else ()):
        draws = stop if stop < start.stock_count else None
        mine, theirs = (
            _shares(start, [t[index] for t in it.tables[:count]]) for it in (ours, other)
        )
        for event in (mine.keys() | theirs.keys()) - {
            it for it in shared if it.kind not in _PASSING
        }:
            at_once = event in done and event.kind not in _PASSING
            a, b = 1.0 if at_once else mine.get(event, 0.0), theirs.get(event, 0.0)
            gap = b - a if event.kind == "caught" else a - b
            # By the game's end, most events only tell again how often it was won.
            is_news = draws or (event.kind not in _PASSING and a - ours.chance >= _LEAST_GAP)
            if gap >= _LEAST_GAP and (is_news or at_once):
                twin = event.kind == "caught" and any(event.card in it for it in start.tableau)
                score = gap * _weight(event) * 0.7**index
                found.append((score, repr(event), Consequence(event, draws, a, b, at_once, twin)))
    return max(found, key=lambda it: it[:2])[2] if found else None


def _by_the_way(start: Table, line: Line, done: set[Event]) -> set[Event]:
    """A long plan moves so many cards that to single one out would mislead, but for its aims."""
    if len(stages_of(start, line)) <= _MOST_STAGES:
        return set()
    aims = {aim.card for aim in aims_of(start, line) if aim.kind == "free"}
    return {event for event in done if event.card and event.card not in aims}


def _shares(start: Table, tables: Sequence[Table]) -> dict[Event, float]:
    counts = Counter(event for table in tables for event in events(start, table))
    return {event: count / len(tables) for event, count in counts.items()}


def _weight(event: Event) -> float:
    return _WEIGHTS[event.kind] * (1 - 0.03 * event.card.rank if event.card else 1)
