"""The search for a table that has room, with some cards left in the waste.

A column is kept up to one of its blockers, or not at all. The search decides one column after
another. Until a column is decided, its blockers are taken to need no place.
"""

from .. import memory as at
from ..card_sets import NONE, Twins, minus, plus
from ..frontier import is_full
from ..memory import BELOW, COLUMNS, EMPTY, KEPT
from ..piles import cards_of
from ..positions import count_columns, unseen_at
from ..registry import Memory, kernel
from .crowding import crowding, left_undrawn

SUMS_PER_NODE = 16  # so many take about as long as a node, and count as one


@kernel
def fewest_undrawn(m: Memory, node: int, waste: Twins, columns: int) -> int:
    """The fewest cards in the stock with which a table fits, or more than it has if none does.

    It rules out ever longer stretches of the stock at once. A fair search has only one to try.
    """
    _list_columns(m, node)
    stock, home = m[at.STOCK_COUNT], m[node + at.HOME_ONCE]
    if not m[at.PEEKS]:
        return 0 if _may_fit(m, waste, unseen_at(m, stock), home, columns) else stock + 1
    fewest, stretch = 0, 0  # of the cards that stay in the stock
    while fewest <= stock:
        most = min(fewest + stretch, stock)
        undrawn = unseen_at(m, fewest)
        if not _may_fit(m, plus(waste, undrawn), minus(unseen_at(m, most), undrawn), home, columns):
            fewest, stretch = most + 1, 2 * stretch + 1
        elif most == fewest:
            break
        else:
            stretch = (most - fewest) // 2
    return fewest


@kernel
def _list_columns(m: Memory, node: int) -> None:
    """One level for each blocked column, the most blocked first, with the blockers from it on."""
    level, blockers = at.LEVELS + COLUMNS * at.LEVEL_SIZE, NONE
    m[level + at.WHOLE] = EMPTY
    store(m, level + at.UNDECIDED, blockers)
    breaks, left = 0, count_columns(m)
    while left:
        for column in range(m[at.FIRST], COLUMNS):
            pile = m[m[node + column] + KEPT]
            if m[pile + at.BREAKS] != breaks:
                continue
            left -= 1
            if breaks:
                level -= at.LEVEL_SIZE
                m[level + at.WHOLE], m[level + at.COLUMN] = pile, column
                while pile != EMPTY:
                    blockers, pile = (
                        plus(blockers, (m[pile + at.TOP], 0)),
                        m[m[pile + BELOW] + KEPT],
                    )
                store(m, level + at.UNDECIDED, blockers)
        breaks += 1
    m[at.FIRST_LEVEL] = level


@kernel
def _may_fit(m: Memory, away: Twins, unseen: Twins, home: int, columns: int) -> bool:
    """With the cards `away` off the table, and any of `unseen` on it. In doubt, it says yes."""
    level = first = m[at.FIRST_LEVEL]
    held = covered = away
    while spend(m):
        fixed = plus(held, fetch(m, level + at.UNDECIDED))
        fixed = plus(fixed, left_undrawn(fixed, covered, unseen))
        if crowding(fixed, covered, held, home) <= columns:
            if m[level + at.WHOLE] == EMPTY:
                return True
            store(m, level + at.HELD, held)
            store(m, level + at.COVERED, covered)
            m[level + at.FREE], kept = columns, EMPTY
        else:
            kept = EMPTY
            while kept == EMPTY:  # back to a column that can be kept in another way
                if level == first:
                    return False
                level -= at.LEVEL_SIZE
                last = m[level + at.CHOICE]
                kept = m[level + at.WHOLE] if last == EMPTY else m[m[last + BELOW] + KEPT]
        m[level + at.CHOICE] = kept
        held = plus(fetch(m, level + at.HELD), cards_of(m, kept))
        covered = plus(fetch(m, level + at.COVERED), cards_of(m, m[kept + BELOW]))
        columns = m[level + at.FREE] - (kept != EMPTY)
        level += at.LEVEL_SIZE
    return True


@kernel
def spend(m: Memory) -> bool:
    """Pay for one more sum out of the search's nodes, if there are any left."""
    if not m[at.SUMS_LEFT] or is_full(m):
        m[at.SUMS_LEFT] = 0
        return False
    m[at.SUMS_LEFT] -= 1
    m[at.SUMS] += 1
    if m[at.SUMS] % SUMS_PER_NODE == 0:
        m[at.SEARCHED] += 1
        m[at.LAST_NODE] -= at.NODE_SIZE
    return True


@kernel
def fetch(m: Memory, address: int) -> Twins:
    return m[address], m[address + 1]


@kernel
def store(m: Memory, address: int, cards: Twins) -> None:
    m[address], m[address + 1] = cards
