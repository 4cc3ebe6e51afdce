"""Where two plans part, told by what becomes of each card."""

from typing import Literal, NamedTuple

from ...engine import HOME, WASTE, Card, Line, Table, first_turn
from .gestures import tables_along


class Spot(NamedTuple):
    """One of two twins, known by where it lay as the turn began."""

    card: Card
    pile: str
    depth: int


Fate = Spot | Literal["home", "space"]  # a Spot is the card that it comes to lie on


class Parting(NamedTuple):
    """What another plan does with a card. With no `fate` it leaves the card where it is."""

    spot: Spot
    fate: Fate | None
    twin: bool  # our plan does the same with the twin, of this card or of the one under it
    also: bool  # it does all that ours does, and this too
    needed: bool  # our plan builds on the card
    alike: frozenset[Card]  # cards that a name does not point out: twins in play, or covered ones
    is_covered: bool = False  # as the turn starts: the card, or one that only that plan builds on
    cover: Card | None = None  # what it puts on a card that it leaves
    is_second: bool = False  # our plan takes the twin from the same pile


def fates(table: Table, line: Line) -> dict[Spot, Fate]:
    """The cards that a turn leaves in another place, in the order that it first moves them."""
    piles = {
        name: [Spot(card, name, depth) for depth, card in enumerate(table.pile(name))]
        for name in (*table.columns, WASTE)
    }
    was: dict[Spot, Fate | None] = {}
    now: dict[Spot, Fate] = {}
    for move in line[: len(tables_along(table, line)) - 1]:
        spot, *upon = piles[move.source][-move.count :]
        del piles[move.source][-move.count :]
        was.setdefault(spot, None if move.source == WASTE else _place(piles[move.source]))
        now[spot] = "home" if move.target == HOME else _place(piles[move.target])
        piles.setdefault(move.target, []).extend([spot, *upon])
    return {spot: fate for spot, fate in now.items() if fate != was[spot]}


def alike(table: Table, *plans: dict[Spot, Fate]) -> frozenset[Card]:
    """The cards of which both twins are on top, or are moved, covered or uncovered by a plan."""
    piles = ((name, table.pile(name)) for name in (*table.columns, WASTE))
    spots = {Spot(pile[-1], name, len(pile) - 1) for name, pile in piles if pile}
    spots |= {it for plan in plans for it in (*plan, *plan.values()) if isinstance(it, Spot)}
    under = ((it.pile, it.depth - 1) for plan in plans for it in plan if it.depth)
    spots |= {Spot(table.pile(pile)[depth], pile, depth) for pile, depth in under}
    return frozenset(a.card for a in spots for b in spots if a.card == b.card and a != b)


def parting(table: Table, ours: Line, other: Line, blamed: Spot | None = None) -> Parting | None:
    """The first thing that the other plan does differently, or else that it leaves undone.

    What it does with a `blamed` card comes before all.
    """
    mine, theirs = fates(table, first_turn(ours)), fates(table, first_turn(other))
    both = alike(table, mine, theirs)

    def unlike(one: dict[Spot, Fate], two: dict[Spot, Fate]) -> list[Spot]:
        spots = [spot for spot, fate in one.items() if two.get(spot) != fate]
        return sorted(spots, key=lambda spot: (spot != blamed, _is_shuffle(table, spot, one[spot])))

    done, missed = unlike(theirs, mine), unlike(mine, theirs)
    undone = [spot for spot in missed if spot not in theirs]
    says_little = not done or (done[0] != blamed and _is_shuffle(table, done[0], theirs[done[0]]))
    if undone and (says_little or undone[0] == blamed):
        cover = next((it.card for it, fate in theirs.items() if fate == undone[0]), None)
        return Parting(undone[0], None, False, also=False, needed=False, alike=both, cover=cover)
    if not done:
        return None
    spot, fate = done[0], theirs[done[0]]
    if is_covered := spot.depth < len(table.pile(spot.pile)) - 1:
        both |= {spot.card}
    if isinstance(fate, Spot) and (upon := table.pile(fate.pile)[fate.depth + 1 :]):
        is_covered |= Spot(upon[0], fate.pile, fate.depth + 1) not in mine
    twin = any(it.card == spot.card and _face(mine[it]) == _face(fate) for it in missed)
    twin &= fate != "space" and (spot not in mine or fate != "home")
    is_second = any(it[:2] == spot[:2] and it.depth > spot.depth for it in mine)
    needed = spot in mine.values()
    return Parting(spot, fate, twin, not missed, needed, both, is_covered, is_second=is_second)


def _place(under: list[Spot]) -> Fate:
    return under[-1] if under else "space"


def _face(fate: Fate) -> str:
    return fate.card if isinstance(fate, Spot) else fate


def _is_shuffle(table: Table, spot: Spot, fate: Fate) -> bool:
    """Does the card only go from one twin to the other?"""
    under = table.pile(spot.pile)[: spot.depth][-1:]
    return spot.pile != WASTE and under == (_face(fate),)
