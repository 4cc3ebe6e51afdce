"""How good a position is: a weighted count of named terms.

Terms about one pile alone are scored when the pile is made. Those here relate piles to each other.
"""

from .. import memory as at
from .. import terms as term
from ..card_sets import higher, lower, next_home, size, unbroken
from ..memory import ANY, COLUMNS, EMPTY, PLACES
from ..registry import Memory, kernel

W = at.WEIGHTS
_FAIR, _PEEKED = len(term.FAIR_PLACES), len(term.PEEKED_PLACES)
_TOP, _IN_RUN, _UNDER_RUN, _DEEP, _NEAR_WASTE, _ONLY_WASTE, _UNSEEN, _BOTH_UNSEEN = range(
    PLACES, PLACES + _FAIR
)


@kernel
def evaluate(m: Memory, node: int) -> int:
    """The sum of a position's terms, with their weights still packed."""
    spaces, score = _gather_all(m, node)
    _locate_cards(m, node)
    score += _space_score(m, node, spaces) + _home_score(m, node) + _building_score(m, node)
    return score + _clearing_score(m, node) + m[m[node + at.WASTE] + at.SCORE]


@kernel
def count_spaces(m: Memory, node: int) -> int:
    spaces = 0
    for column in range(m[at.FIRST], COLUMNS):
        spaces += m[node + column] == EMPTY
    return spaces


@kernel
def gather(m: Memory, node: int, field: int) -> int:
    """The cards that any column has in one of its fields."""
    cards = 0
    for column in range(m[at.FIRST], COLUMNS):
        cards |= m[m[node + column] + field]
    return cards


@kernel
def _gather_all(m: Memory, node: int) -> tuple[int, int]:
    """Gather every set of cards into ANY, in one pass. Gives the spaces and the columns' score."""
    a = b = c = d = e = f = g = h = i = j = k = spaces = score = 0
    for column in range(m[at.FIRST], COLUMNS):
        pile = m[node + column]
        a, b, c, d = a | m[pile], b | m[pile + 1], c | m[pile + 2], d | m[pile + 3]
        e, f, g, h = e | m[pile + 4], f | m[pile + 5], g | m[pile + 6], h | m[pile + 7]
        i, j, k = i | m[pile + 8], j | m[pile + 9], k | m[pile + 10]
        spaces, score = spaces + (pile == EMPTY), score + m[pile + at.SCORE]
    m[ANY], m[ANY + 1], m[ANY + 2], m[ANY + 3] = a, b, c, d
    m[ANY + 4], m[ANY + 5], m[ANY + 6], m[ANY + 7] = e, f, g, h
    m[ANY + 8], m[ANY + 9], m[ANY + 10] = i, j, k
    return spaces, score


@kernel
def _locate_cards(m: Memory, node: int) -> None:
    """Sort the cards into places. Of two twins in the tableau, the easier to reach counts."""
    tops, runs = m[ANY + at.TOP], m[ANY + at.RUN]
    under, deep = m[ANY + at.UNDER_RUN], m[ANY + at.DEEP]
    waste, unseen = m[node + at.WASTE], m[at.UNSEEN + m[at.STOCK_COUNT]]
    m[_TOP] = tops
    m[_IN_RUN] = runs & ~tops
    m[_UNDER_RUN] = under & ~runs
    m[_DEEP] = deep & ~(runs | under)
    m[_NEAR_WASTE] = m[waste + at.RUN] & ~runs
    m[_ONLY_WASTE] = m[waste + at.CARDS] & ~(runs | under | deep | unseen)
    m[_UNSEEN] = unseen
    m[_BOTH_UNSEEN] = m[at.BOTH_UNSEEN + m[at.STOCK_COUNT]]


@kernel
def _where(m: Memory, row: int, cards: int) -> int:
    """For the places in which some cards are."""
    score = 0
    for place in range(_FAIR):
        score += m[row + place] * size(cards & m[PLACES + place])
    if m[at.PEEKS]:
        for place in range(_PEEKED):
            score += m[row + _FAIR + place] * size(cards & m[at.PEEKED + place])
    return score


@kernel
def _space_score(m: Memory, node: int, spaces: int) -> int:
    if not spaces:
        return 0
    return (
        m[W + term.FIRST_SPACE]
        + m[W + term.SECOND_SPACE] * (spaces > 1)
        + m[W + term.THIRD_SPACE] * (spaces > 2)
        + m[W + term.FURTHER_SPACE] * max(0, spaces - 3)
        + m[W + term.SPACE_AND_WASTE] * m[m[node + at.WASTE] + at.HEIGHT]
        + m[W + term.SPACE_AND_BLOCKER] * size(m[ANY + at.LAST_BLOCKER])
    )


@kernel
def _clearing_score(m: Memory, node: int) -> int:
    """For columns that open and unseen cards could empty, with no help from a space."""
    handy = m[_TOP] | m[_IN_RUN] | m[_UNSEEN]
    once = m[node + at.HOME_ONCE]
    movable = lower(handy) | next_home(unbroken(once | handy)) | unbroken(once | handy) & ~once
    movable |= next_home(m[node + at.HOME_TWICE])
    unblocked = ordered = one_break = more_breaks = nearly = 0
    for column in range(m[at.FIRST], COLUMNS):
        pile = m[node + column]
        breaks, fixed = m[pile + at.BREAKS], size(m[pile + at.HEADS] & ~movable)
        unblocked += breaks == 0
        ordered += (fixed == 0) & (breaks == 0) & (pile != EMPTY)
        one_break += (fixed == 0) & (breaks == 1)
        more_breaks += (fixed == 0) & (breaks > 1)
        nearly += (fixed == 1) & (breaks > 0)
    return (
        m[W + term.CLEARABLE_ORDERED] * ordered
        + m[W + term.CLEARABLE_ONE] * one_break
        + m[W + term.CLEARABLE_MORE] * more_breaks
        + m[W + term.CLEARABLE_NEARLY] * nearly
        + m[W + term.CLEARABLE_ANY] * min(1, ordered + one_break)
        + m[W + term.UNBLOCKED_ONE] * min(1, unblocked)
        + m[W + term.UNBLOCKED_THREE] * min(3, unblocked)
        + m[W + term.UNBLOCKED_SIX] * min(6, unblocked)
    )


@kernel
def _home_score(m: Memory, node: int) -> int:
    """For the cards that are home, and for how easily more can follow."""
    once, twice = m[node + at.HOME_ONCE], m[node + at.HOME_TWICE]
    waste, unseen = m[m[node + at.WASTE] + at.CARDS], m[_UNSEEN]
    open_cards = m[_TOP] | m[_IN_RUN]
    first, second = next_home(once), next_home(twice)
    third = higher(higher(first))
    reach = unbroken(once | ~m[_ONLY_WASTE] & (open_cards | m[_UNDER_RUN] | m[_DEEP] | unseen))
    return (
        m[W + term.HOME_FIRST] * size(once)
        + m[W + term.HOME_SECOND] * size(twice)
        + m[W + term.HOME_STRANDS] * size(once & waste)
        + m[W + term.HOME_DESERTS] * size(once & unseen)
        + m[W + term.REACH_OPEN] * size(unbroken(once | open_cards))
        + m[W + term.REACH_SOON] * size(unbroken(once | open_cards | unseen))
        + m[W + term.REACH_FIRST] * size(reach)
        + m[W + term.REACH_SECOND] * size(unbroken(reach & ~waste))
        + m[W + term.REACH_WASTE] * size(higher(reach) & waste)
        + _where(m, W + term.NEXT_FIRST, first)
        + _where(m, W + term.NEXT_SECOND, second)
        + _where(m, W + term.THEN_FIRST, higher(first))
        + _where(m, W + term.THEN_SECOND, higher(second))
        + _where(m, W + term.LATER_FIRST, third | higher(third))
    )


@kernel
def _building_score(m: Memory, node: int) -> int:
    """For what could be built on what, now or later."""
    waste, room = m[node + at.WASTE], m[ANY + at.ROOM]
    last_blockers, blockers = m[ANY + at.LAST_BLOCKER], m[ANY + at.BLOCKER]
    ordered_tops = m[ANY + at.ORDERED_TOP]
    return (
        m[W + term.ORDERED_DISTINCT] * size(m[ANY + at.IN_ORDER])
        + m[W + term.ROOM_UNSEEN] * size(room & m[_UNSEEN])
        + m[W + term.ROOM_WASTE] * size(room & m[waste + at.CARDS])
        + m[W + term.ROOM_BLOCKER] * size(room & (last_blockers | blockers))
        + m[W + term.DISTINCT_TOPS] * size(m[_TOP])
        + m[W + term.DISTINCT_OPEN] * size(m[_TOP] | m[_IN_RUN])
        + m[W + term.WASTE_ONLY] * size(m[_ONLY_WASTE])
        + m[W + term.WASTE_ORPHAN] * size(higher(m[waste + at.CARDS]) & m[_ONLY_WASTE])
        + _where(m, W + term.TAKES_LAST_BLOCKER, higher(last_blockers))
        + _where(m, W + term.TAKES_BLOCKER, higher(blockers))
        + _where(m, W + term.TAKES_BURIED_BLOCKER, higher(m[ANY + at.BURIED_BLOCKERS]))
        + _where(m, W + term.TAKES_ORDERED, higher(m[ANY + at.ORDERED_BASE]))
        + _where(m, W + term.TAKES_WASTE, higher(m[waste + at.RUN]))
        + _where(m, W + term.FITS_ORDERED, lower(ordered_tops))
        + _where(m, W + term.FITS_BLOCKED, lower(m[_TOP] & ~ordered_tops))
    )
