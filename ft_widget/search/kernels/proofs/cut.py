"""The waste cut: can any table at all have just the lowest cards of this waste left in it?

A column is kept up to one of its blockers, or not at all. The search decides one column after
another. Until a column is decided, its blockers are taken to need no place.
"""

from .. import memory as at
from ..card_sets import NONE, Twins, minus, plus
from ..frontier import is_full
from ..memory import BELOW, COLUMNS, EMPTY, KEPT, WASTE
from ..piles import cards_of, scramble
from ..positions import unseen_at
from ..registry import Memory, kernel
from .crowding import crowding, left_undrawn

SUMS_PER_NODE = 16  # so many take about as long as a node, and count as one
_MOST_SUMS, _FEW_SUMS = 100_000, 32  # for one pile of the waste: in a proof, and in a beam


@kernel
def cut(m: Memory, node: int, columns: int) -> int:
    """The highest pile of the waste that no table of so many columns can uncover, or EMPTY."""
    pile = m[m[node + WASTE] + BELOW]
    while pile != EMPTY:
        cards = cards_of(m, pile)
        fits_at_once = crowding(cards, cards, cards, m[node + at.HOME_ONCE]) <= columns
        if not fits_at_once and _is_cut(m, node, cards, columns):
            break
        pile = m[pile + BELOW]
    return pile


@kernel
def _is_cut(m: Memory, node: int, waste: Twins, columns: int) -> bool:
    """As `_never_fits`, from memory if it can. An entry holds its whole question, not a hash."""
    breaks, home = 0, m[node + at.HOME_ONCE]
    for column in range(COLUMNS):
        breaks *= m[m[at.START + column] + at.BREAKS] + 1
        breaks += m[m[node + column] + at.BREAKS]  # no move adds a break, so this says what is kept
    rest = (breaks << 7 | m[at.STOCK_COUNT]) << 6 | columns
    slot = scramble(scramble(scramble(waste[0] + home) + waste[1]) + rest) % at.CUTS
    entry = m[at.CUT_AREA] + slot * at.CUT_SIZE
    question = waste[0], waste[1], home, rest, m[at.LOADS]
    if (m[entry], m[entry + 1], m[entry + 2], m[entry + 3], m[entry + 4]) != question:
        m[entry], m[entry + 1], m[entry + 2], m[entry + 3], m[entry + 4] = question
        m[entry + 5] = int(_never_fits(m, node, waste, columns))
    return m[entry + 5] != 0


@kernel
def _never_fits(m: Memory, node: int, waste: Twins, columns: int) -> bool:
    """However many cards are drawn? It rules out ever longer stretches of the stock at once."""
    _list_columns(m, node)
    m[at.SUMS_LEFT] = _MOST_SUMS if m[at.THOROUGH] else _FEW_SUMS
    stock, home = m[at.STOCK_COUNT], m[node + at.HOME_ONCE]
    if not m[at.PEEKS]:
        return not _may_fit(m, waste, unseen_at(m, stock), home, columns)
    fewest, stretch = 0, 0  # of the cards that stay in the stock
    while fewest <= stock:
        most = min(fewest + stretch, stock)
        undrawn = unseen_at(m, fewest)
        if not _may_fit(m, plus(waste, undrawn), minus(unseen_at(m, most), undrawn), home, columns):
            fewest, stretch = most + 1, 2 * stretch + 1
        elif most == fewest:
            return False
        else:
            stretch = (most - fewest) // 2
    return True


@kernel
def _list_columns(m: Memory, node: int) -> None:
    """One level for each blocked column, the most blocked first, with the blockers from it on."""
    level, blockers = at.LEVELS + COLUMNS * at.LEVEL_SIZE, NONE
    m[level + at.WHOLE] = EMPTY
    _store(m, level + at.UNDECIDED, blockers)
    breaks, left = 0, COLUMNS
    while left:
        for column in range(COLUMNS):
            pile = m[m[node + column] + KEPT]
            if m[pile + at.BREAKS] != breaks:
                continue
            left -= 1
            if breaks:
                level -= at.LEVEL_SIZE
                m[level + at.WHOLE] = pile
                while pile != EMPTY:
                    blockers, pile = (
                        plus(blockers, (m[pile + at.TOP], 0)),
                        m[m[pile + BELOW] + KEPT],
                    )
                _store(m, level + at.UNDECIDED, blockers)
        breaks += 1
    m[at.FIRST_LEVEL] = level


@kernel
def _may_fit(m: Memory, away: Twins, unseen: Twins, home: int, columns: int) -> bool:
    """With the cards `away` off the table, and any of `unseen` on it. In doubt, it says yes."""
    level = first = m[at.FIRST_LEVEL]
    held = covered = away
    while _spend(m):
        fixed = plus(held, _fetch(m, level + at.UNDECIDED))
        fixed = plus(fixed, left_undrawn(fixed, covered, unseen))
        if crowding(fixed, covered, held, home) <= columns:
            if m[level + at.WHOLE] == EMPTY:
                return True
            _store(m, level + at.HELD, held)
            _store(m, level + at.COVERED, covered)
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
        held = plus(_fetch(m, level + at.HELD), cards_of(m, kept))
        covered = plus(_fetch(m, level + at.COVERED), cards_of(m, m[kept + BELOW]))
        columns = m[level + at.FREE] - (kept != EMPTY)
        level += at.LEVEL_SIZE
    return True


@kernel
def _spend(m: Memory) -> bool:
    """Pay for one more sum out of the search's nodes, if there are any left."""
    if not m[at.SUMS_LEFT] or is_full(m):
        return False
    m[at.SUMS_LEFT] -= 1
    if m[at.SUMS_LEFT] % SUMS_PER_NODE == 0:
        m[at.SEARCHED] += 1
        m[at.LAST_NODE] -= at.NODE_SIZE
    return True


@kernel
def _fetch(m: Memory, address: int) -> Twins:
    return m[address], m[address + 1]


@kernel
def _store(m: Memory, address: int, cards: Twins) -> None:
    m[address], m[address + 1] = cards
