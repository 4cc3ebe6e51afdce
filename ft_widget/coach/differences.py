"""How two plans differ: in what they do with a card now, and in what happens after them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from .. import search
from ..engine import WASTE, Card, Table, View
from ..strategies import AnalysedPlan, Destination, PlacedCard
from .losses import emptied, freed, one_move_on

_SHUFFLES, _STOPS = 100, (8, 20)  # events are counted in so many games, after so many draws
_HOPEFUL_SHUFFLES, _HOPEFUL_SHARE = 24, 0.25  # of games in which a column must empty, to be an aim
_CACHED_PLANS = 64
_LEAST_GAP = 0.15  # between how often an event follows the one plan and the other
# How much each kind of event says about a game, for a card of the lowest rank.
_WEIGHTS = {"space": 1.4, "spaces": 1.2, "empty": 1.2, "free": 1.0}


class Divergence(NamedTuple):
    """The card that another plan treats differently from ours, and how."""

    card: PlacedCard
    destination: Destination | None  # None if the other plan leaves the card where it is
    ambiguous: frozenset[Card]  # cards that must be named with their pile
    is_wrong_twin: bool = False  # our plan makes this move with, or onto, the twin
    is_extra: bool = False  # the other plan does all that ours does, and this too
    is_needed: bool = False  # our plan builds on the card
    is_second_twin: bool = False  # our plan takes the card's twin from higher in the same pile
    covered_by: Card | None = None  # what the other plan puts on a card that it leaves


class Event(NamedTuple):
    """Something good that is true of a later table."""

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
    if moved.depth < len(table.pile(moved.pile)) - len(table.movable(moved.pile)):
        ambiguous |= {moved.card}  # it is covered, so the player must be told where to look
    is_mirrored = any(it.card == moved.card and _face(mine[it]) == _face(place) for it in missed)
    return Divergence(
        moved,
        place,
        ambiguous,
        is_wrong_twin=is_mirrored and place != "space" and (moved not in mine or place != "home"),
        is_extra=not missed,
        is_needed=moved in mine.values(),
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
    # What one more move would bring about is a choice, and no matter of chance.
    ignored |= {it for end in one_move_on(ours.end) for it in events_between(start, end)} - done
    ignored = {event for event in ignored if event.pile}  # a space may come and go
    # An event in a column is named only if the other plan leaves that column longer.
    longer = {
        name
        for name in start.column_names
        if all(len(end.pile(name)) > len(ours.end.pile(name)) for end in (other.end, *other_ends))
    }
    found: list[tuple[float, str, Consequence]] = []
    shares = (yield from _event_shares(start, ours)), (yield from _event_shares(start, other))
    for index, (stop, mine, theirs) in enumerate(zip(stops_for(start), *shares, strict=True)):
        draws = stop if stop < start.stock_count else None
        for event in (mine.keys() | theirs.keys()) - ignored:
            if event.pile and event.pile not in longer:
                continue
            at_once = bool(event.pile) and event in done
            a, b = 1.0 if at_once else mine.get(event, 0.0), theirs.get(event, 0.0)
            # At the game's end, most events only repeat how often the game was won.
            is_news = draws or (event.pile and a - chance >= _LEAST_GAP)
            if a - b >= _LEAST_GAP and (is_news or at_once):
                score = (a - b) * _weight(event) * 0.7**index
                found.append((score, repr(event), Consequence(event, draws, a, b)))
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
    """A list for `_event_shares` to fill, since `lru_cache` cannot wrap a generator."""
    return []


def _weight(event: Event) -> float:
    return _WEIGHTS[event.kind] * (1 - 0.03 * event.card.rank if event.card else 1)
