"""Where two plans part, told by what becomes of each card."""

from typing import Literal, NamedTuple

from ...engine import HOME, WASTE, Card, Line, Table, first_turn
from .gestures import tables_along


class Twin(NamedTuple):
    """One of two twins, known by where it lay as the turn began."""

    card: Card
    pile: str
    depth: int


Fate = Twin | Literal["home", "space"]  # a Twin is the card that it comes to lie on


class Parting(NamedTuple):
    """What another plan does with a card. With no `fate` it leaves the card where it is."""

    spot: Twin
    fate: Fate | None
    twin: bool  # our plan does the same with the twin, of this card or of the one under it
    also: bool  # it does all that ours does, and this too
    needed: bool  # our plan builds on the card
    alike: frozenset[Card]  # cards that a name does not point out: twins in play, or covered ones
    is_covered: bool = False  # as the turn starts: the card, or one that only that plan builds on
    cover: Card | None = None  # what it puts on a card that it leaves
    is_second: bool = False  # our plan takes the twin from the same pile


def fates(table: Table, line: Line) -> dict[Twin, Fate]:
    """The cards that a turn leaves in another place, in the order that it first moves them."""
    piles = {
        name: [Twin(card, name, depth) for depth, card in enumerate(pile)]
        for name, pile in table.sources.items()
    }
    was: dict[Twin, Fate | None] = {}
    now: dict[Twin, Fate] = {}
    for move in line[: len(tables_along(table, line)) - 1]:
        spot, *upon = piles[move.source][-move.count :]
        del piles[move.source][-move.count :]
        was.setdefault(spot, None if move.source == WASTE else _place(piles[move.source]))
        now[spot] = "home" if move.target == HOME else _place(piles[move.target])
        piles.setdefault(move.target, []).extend([spot, *upon])
    return {spot: fate for spot, fate in now.items() if fate != was[spot]}


def alike(table: Table, *plans: dict[Twin, Fate]) -> frozenset[Card]:
    """The cards of which both twins are on top, or are moved, covered or uncovered by a plan."""
    piles = table.sources.items()
    spots = {Twin(pile[-1], name, len(pile) - 1) for name, pile in piles if pile}
    spots |= {it for plan in plans for it in (*plan, *plan.values()) if isinstance(it, Twin)}
    under = ((it.pile, it.depth - 1) for plan in plans for it in plan if it.depth)
    spots |= {Twin(table.pile(pile)[depth], pile, depth) for pile, depth in under}
    return frozenset(a.card for a in spots for b in spots if a.card == b.card and a != b)


def parting(table: Table, ours: Line, other: Line, blamed: Twin | None = None) -> Parting | None:
    """The first thing that the other plan does differently, or else that it leaves undone.

    What it does with a `blamed` card comes before all.
    """
    mine, theirs = fates(table, first_turn(ours)), fates(table, first_turn(other))
    both = alike(table, mine, theirs)

    def unlike(one: dict[Twin, Fate], two: dict[Twin, Fate]) -> list[Twin]:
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
    if is_covered := spot.depth < len(table.pile(spot.pile)) - len(table.movable(spot.pile)):
        both |= {spot.card}
    if isinstance(fate, Twin) and (upon := table.pile(fate.pile)[fate.depth + 1 :]):
        is_covered |= Twin(upon[0], fate.pile, fate.depth + 1) not in mine
    twin = any(it.card == spot.card and _face(mine[it]) == _face(fate) for it in missed)
    twin &= fate != "space" and (spot not in mine or fate != "home")
    is_second = any(it[:2] == spot[:2] and it.depth > spot.depth for it in mine)
    needed = spot in mine.values()
    return Parting(spot, fate, twin, not missed, needed, both, is_covered, is_second=is_second)


def _place(under: list[Twin]) -> Fate:
    return under[-1] if under else "space"


def _face(fate: Fate) -> str:
    return fate.card if isinstance(fate, Twin) else fate


def _is_shuffle(table: Table, spot: Twin, fate: Fate) -> bool:
    """Does the card only go from one twin to the other?"""
    under = table.pile(spot.pile)[: spot.depth][-1:]
    return spot.pile != WASTE and under == (_face(fate),)
