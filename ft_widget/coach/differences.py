"""How two plans differ: in what they do with a card now, and in what happens after them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from .. import search
from ..engine import SUITS, WASTE, Card, Table, View, card_of
from ..strategies import AnalysedPlan, Destination, PlacedCard
from .losses import emptied, freed

_SHUFFLES, _STOPS = 100, (8, 20)  # events are counted in so many games, after so many draws
_HOPEFUL_SHUFFLES, _HOPEFUL_SHARE = 24, 0.25  # of games in which a column must empty, to be an aim
_CACHED_PLANS = 64
_LEAST_GAP = 0.15  # between how often an event follows the one plan and the other
_MOST_STAGES = 2  # a plan with more stages is too long to be about one card
_WASTE_REACH = 6  # cards that lie deeper in the waste are out of a plan's reach
# How much each kind of event says about a game, for a card of the lowest rank.
_WEIGHTS = {
    **{"space": 1.4, "spaces": 1.2, "empty": 1.2, "free": 1.0},
    **{"saved": 1.0, "caught": 1.1, "home": 0.7, "twin_home": 0.7},
}
_TEMPORARY = ("space", "spaces", "caught")  # the other kinds stay true once they have happened


class Divergence(NamedTuple):
    """The card that another plan treats differently from ours, and how."""

    card: PlacedCard
    destination: Destination | None  # None if the other plan leaves the card where it is
    ambiguous: frozenset[Card]  # cards that must be named with their pile
    is_wrong_twin: bool = False  # our plan makes this move with, or onto, the twin
    is_extra: bool = False  # the other plan does all that ours does, and this too
    is_needed: bool = False  # our plan builds on the card
    is_covered: bool = False  # the card or its destination must first be uncovered
    is_second_twin: bool = False  # our plan takes the card's twin from higher in the same pile
    covered_by: Card | None = None  # what the other plan puts on a card that it leaves


class Event(NamedTuple):
    """Something that is true of a later table. All are good, except a card caught in the waste."""

    kind: str
    card: Card | None = None
    pile: str = ""
    depth: int = 0  # since a pile may hold both twins


class Consequence(NamedTuple):
    """An event, and the share of games in which it follows our plan and the other."""

    event: Event
    draws: int | None  # how many draws later it is counted, or None for the end of the game
    ours: float
    theirs: float
    is_twin: bool  # the card is still to be drawn, and its twin lies in a column


def find_divergence(
    ours: AnalysedPlan, other: AnalysedPlan, blamed: PlacedCard | None = None
) -> Divergence | None:
    """The first thing that the other plan does differently, or else that it leaves undone.

    If the plans differ on the `blamed` card, that difference is chosen.
    """
    table, mine, theirs = ours.table, ours.destinations, other.destinations
    ambiguous = ambiguous_cards([ours, other])

    def only_in(
        one: dict[PlacedCard, Destination], two: dict[PlacedCard, Destination]
    ) -> list[PlacedCard]:
        cards = [card for card, place in one.items() if two.get(card) != place]
        return sorted(cards, key=lambda it: (it != blamed, _goes_twin_to_twin(table, it, one[it])))

    done, missed = only_in(theirs, mine), only_in(mine, theirs)
    unmoved = [card for card in missed if card not in theirs]
    says_little = not done or (
        done[0] != blamed and _goes_twin_to_twin(table, done[0], theirs[done[0]])
    )
    if unmoved and (says_little or unmoved[0] == blamed):
        cover = next((it.card for it, place in theirs.items() if place == unmoved[0]), None)
        return Divergence(unmoved[0], None, ambiguous, covered_by=cover)
    if not done:
        return None

    moved, place = done[0], theirs[done[0]]
    if is_covered := moved.depth < len(table.pile(moved.pile)) - len(table.movable(moved.pile)):
        ambiguous |= {moved.card}
    if isinstance(place, PlacedCard) and (above := table.pile(place.pile)[place.depth + 1 :]):
        is_covered |= PlacedCard(above[0], place.pile, place.depth + 1) not in mine
    is_mirrored = any(it.card == moved.card and _face(mine[it]) == _face(place) for it in missed)
    return Divergence(
        moved,
        place,
        ambiguous,
        is_wrong_twin=is_mirrored and place != "space" and (moved not in mine or place != "home"),
        is_extra=not missed,
        is_needed=moved in mine.values(),
        is_covered=is_covered,
        is_second_twin=any(it[:2] == moved[:2] and it.depth > moved.depth for it in mine),
    )


def ambiguous_cards(plans: Sequence[AnalysedPlan]) -> frozenset[Card]:
    """The cards whose twins are both in play: on top, or moved, covered or uncovered by a plan."""
    table = plans[0].table
    moves = [move for plan in plans for move in plan.destinations.items()]
    cards = {PlacedCard(it[-1], name, len(it) - 1) for name, it in table.sources.items() if it}
    cards |= {it for move in moves for it in move if isinstance(it, PlacedCard)}
    uncovered = ((it.pile, it.depth - 1) for it, _ in moves if it.depth)
    cards |= {PlacedCard(table.pile(pile)[depth], pile, depth) for pile, depth in uncovered}
    return frozenset(card for card, count in Counter(it.card for it in cards).items() if count > 1)


def _face(place: Destination) -> str:
    """The destination, without telling twins apart."""
    return place.card if isinstance(place, PlacedCard) else place


def _goes_twin_to_twin(table: Table, card: PlacedCard, place: Destination) -> bool:
    under = table.pile(card.pile)[: card.depth][-1:]
    return card.pile != WASTE and under == (_face(place),)


def events_between(start: Table, later: Table) -> Iterator[Event]:
    """What has happened between two tables of a game."""
    yield from (Event("empty", pile=name) for name in emptied(start, later))
    yield from (Event("free", *it) for it in freed(start, later))
    yield from map(Event, ("space", "spaces")[: later.tableau.count(())])
    pairs = zip(start.waste, later.waste, strict=False)
    kept = next((at for at, (a, b) in enumerate(pairs) if a != b), len(later.waste))
    for at in range(max(kept, len(start.waste) - _WASTE_REACH), len(start.waste)):
        yield Event("saved", start.waste[at], WASTE, at)
    yield from (Event("caught", card) for card in set(later.waste).difference(start.waste))
    for slot, (low, high) in enumerate(zip(start.heights, later.heights, strict=True)):
        for rank in range(low + 1, min(high, low + 3) + 1):
            yield Event("twin_home" if slot % 2 else "home", card_of(rank, SUITS[slot // 2]))


def find_consequence(
    start: View,
    ours: AnalysedPlan,
    other: AnalysedPlan,
    chance: float,
    other_ends: Sequence[Table] = (),
) -> search.Slices[Consequence | None]:
    """The event that speaks most for our plan, if any differs enough. Early events count more.

    `chance` is that of our plan. `other_ends` are further tables on which the other's could end.
    """
    done = set(events_between(start, ours.end))
    ignored = {event for end in (other.end, *other_ends) for event in events_between(start, end)}
    ignored |= _side_effects(ours, done)
    ignored = {event for event in ignored if event.kind not in _TEMPORARY}
    found: list[tuple[float, str, Consequence]] = []
    shares = (yield from _event_shares(start, ours)), (yield from _event_shares(start, other))
    for index, (stop, mine, theirs) in enumerate(zip(stops_for(start), *shares, strict=True)):
        draws = stop if stop < start.stock_count else None
        for event in (mine.keys() | theirs.keys()) - ignored:
            lasts = event.kind not in _TEMPORARY
            at_once = lasts and event in done
            a, b = 1.0 if at_once else mine.get(event, 0.0), theirs.get(event, 0.0)
            gap = b - a if event.kind == "caught" else a - b
            # At the game's end, most events only repeat how often the game was won.
            is_news = draws or (lasts and a - chance >= _LEAST_GAP)
            if gap >= _LEAST_GAP and (is_news or at_once):
                twin = event.kind == "caught" and any(event.card in it for it in start.tableau)
                score = gap * _weight(event) * 0.7**index
                found.append((score, repr(event), Consequence(event, draws, a, b, twin)))
    return max(found, key=lambda it: it[:2])[2] if found else None


def likeliest_space(view: View, plan: AnalysedPlan) -> str | None:
    """The column that is most often emptied soon after a plan, if one often is."""
    starts, stops = [search.RolloutStart.of(view, plan.line)], stops_for(view)[:1]
    (games,) = search.complete(search.tables_after(starts, range(_HOPEFUL_SHUFFLES), stops))
    counts = Counter(name for (table,) in games for name in emptied(plan.end, table))
    often = (name for name, count in counts.most_common(1) if count >= _HOPEFUL_SHARE * len(games))
    return next(often, None)


def stops_for(view: View) -> tuple[int, int]:
    """After how many draws the events are counted."""
    # The table at a game's end shows little but the result, so stop before the last draw.
    return (view.stock_count - 1, _STOPS[1]) if 2 < view.stock_count <= _STOPS[0] else _STOPS


def _side_effects(plan: AnalysedPlan, done: set[Event]) -> set[Event]:
    """A long plan moves many cards. To name one would mislead, unless the plan aims to free it."""
    if len(plan.stages) <= _MOST_STAGES:
        return set()
    freed = {aim.card for aim in plan.aims if aim.kind == "free"}
    return {event for event in done if event.card and event.card not in freed}


def _event_shares(view: View, plan: AnalysedPlan) -> search.Slices[list[dict[Event, float]]]:
    """For each stop: in what share of the games after a plan each event has happened."""
    start = search.RolloutStart.of(view, plan.line)
    if not (shares := _cached_shares(view, start)):
        (games,) = yield from search.tables_after([start], range(_SHUFFLES), stops_for(view))
        counts = (
            Counter(event for table in tables for event in events_between(view, table))
            for tables in zip(*games, strict=True)
        )
        shares[:] = [{event: count / _SHUFFLES for event, count in it.items()} for it in counts]
    return shares


@lru_cache(_CACHED_PLANS)
def _cached_shares(view: View, start: search.RolloutStart) -> list[dict[Event, float]]:
    """It is empty until `_event_shares` fills it in, since slices cannot be cached."""
    return []


def _weight(event: Event) -> float:
    return _WEIGHTS[event.kind] * (1 - 0.03 * event.card.rank if event.card else 1)
