"""The waste cut: can any table at all have just the lowest cards of this waste left in it?

The nodes of one search ask much the same, so it remembers its answers, and the tables that fitted.
No move adds a break, so a node's breaks say how much of each column can still be kept.
"""

from .. import memory as at
from ..card_sets import NONE, Twins, plus
from ..memory import BELOW, COLUMNS, EMPTY, WASTE
from ..piles import cards_of, scramble
from ..positions import unseen_at
from ..registry import Memory, kernel
from .crowding import crowding, left_undrawn
from .keeping import fetch, fewest_undrawn, spend, store

_MOST_SUMS, _FEW_SUMS = 100_000, 32  # for one pile of the waste: in a proof, and in a beam
_LANE_BITS = 4  # the columns' breaks share one number, each with a bit to spare
_SPARE = sum(1 << _LANE_BITS * column + _LANE_BITS - 1 for column in range(COLUMNS))


@kernel
def cut(m: Memory, node: int, columns: int) -> int:
    """The highest pile of the waste that no table of so many columns can uncover, or EMPTY."""
    breaks = 0
    for column in range(m[at.FIRST], COLUMNS):
        if m[m[node + column] + at.BREAKS] >> _LANE_BITS - 1:  # no deal has so many
            return EMPTY
        breaks |= m[m[node + column] + at.BREAKS] << _LANE_BITS * column
    pile = m[m[node + WASTE] + BELOW]
    while pile != EMPTY:
        cards = cards_of(m, pile)
        fits_at_once = crowding(cards, cards, cards, m[node + at.HOME_ONCE]) <= columns
        if not fits_at_once and _is_cut(m, node, breaks, cards, columns):
            break
        pile = m[pile + BELOW]
    return pile


@kernel
def _is_cut(m: Memory, node: int, breaks: int, waste: Twins, columns: int) -> bool:
    """A cut still holds with less to keep, less to draw and more cards home."""
    home, stock = m[node + at.HOME_ONCE], m[at.STOCK_COUNT]
    question = _question(m, waste, columns)
    for index in range(min(m[question + at.ANSWERED], at.MOST_ANSWERS)):
        answer = question + at.ANSWERS + index * at.ANSWER_SIZE
        kept, undrawn, was_home = m[answer], m[answer + 1], m[answer + 2]
        if m[answer + 3]:
            if stock <= undrawn and _within(breaks, kept) and not was_home & ~home:
                return True
        elif undrawn <= stock and _within(kept, breaks) and not home & ~was_home:
            return False
    m[at.SUMS_LEFT] = _MOST_SUMS if m[at.THOROUGH] else _FEW_SUMS
    fit, undrawn = _old_fit(m, breaks, waste, home, columns), 0
    if not fit:
        undrawn = fewest_undrawn(m, node, waste, columns)
        if undrawn <= stock and m[at.SUMS_LEFT]:
            fit = _new_fit(m, undrawn)
    if fit:
        breaks, undrawn = m[fit + at.FIT_BREAKS], m[fit + at.FIT_UNDRAWN]
    answer = question + at.ANSWERS + m[question + at.ANSWERED] % at.MOST_ANSWERS * at.ANSWER_SIZE
    m[question + at.ANSWERED] += 1
    m[answer], m[answer + 1], m[answer + 2] = breaks, min(undrawn, stock), home
    m[answer + 3] = int(undrawn > stock)
    return undrawn > stock


@kernel
def _question(m: Memory, waste: Twins, columns: int) -> int:
    """Where the answers about a waste are. It is stored whole: a proof cannot rest on a hash."""
    asker = m[at.LOADS] << 8 | columns
    slot = scramble(scramble(waste[0] + asker) + waste[1]) % at.QUESTIONS
    question = m[at.CUT_AREA] + slot * at.QUESTION_SIZE
    if fetch(m, question + at.ASKED) != waste or m[question + at.ASKER] != asker:
        store(m, question + at.ASKED, waste)
        m[question + at.ASKER], m[question + at.ANSWERED] = asker, 0
    return question


@kernel
def _within(breaks: int, most: int) -> bool:
    return (most | _SPARE) - breaks & _SPARE == _SPARE


@kernel
def _old_fit(m: Memory, breaks: int, waste: Twins, home: int, columns: int) -> int:
    """One of the latest tables that fitted, if it fits here too."""
    stock = m[at.STOCK_COUNT]
    unseen = NONE if m[at.PEEKS] else unseen_at(m, stock)
    for age in range(min(m[at.FITTED], at.MOST_FITS)):
        fit = at.FITS + (m[at.FITTED] - 1 - age) % at.MOST_FITS * at.FIT_SIZE
        undrawn = m[fit + at.FIT_UNDRAWN]
        if undrawn <= stock and _within(m[fit + at.FIT_BREAKS], breaks) and spend(m):
            away = plus(waste, unseen_at(m, undrawn))
            held = plus(away, fetch(m, fit + at.FIT_HELD))
            covered = plus(away, fetch(m, fit + at.FIT_COVERED))
            fixed = plus(held, left_undrawn(held, covered, unseen))
            if crowding(fixed, covered, held, home) + m[fit + at.FIT_COLUMNS] <= columns:
                return fit
    return 0


@kernel
def _new_fit(m: Memory, undrawn: int) -> int:
    """Note the table that has just been found."""
    fit = at.FITS + m[at.FITTED] % at.MOST_FITS * at.FIT_SIZE
    m[at.FITTED] += 1
    held, covered, columns, breaks = NONE, NONE, 0, 0
    for level in range(m[at.FIRST_LEVEL], at.LEVELS + COLUMNS * at.LEVEL_SIZE, at.LEVEL_SIZE):
        kept = m[level + at.CHOICE]
        held, covered = plus(held, cards_of(m, kept)), plus(covered, cards_of(m, m[kept + BELOW]))
        columns += kept != EMPTY
        breaks |= m[kept + at.BREAKS] << _LANE_BITS * m[level + at.COLUMN]
    store(m, fit + at.FIT_HELD, held)
    store(m, fit + at.FIT_COVERED, covered)
    m[fit + at.FIT_COLUMNS], m[fit + at.FIT_BREAKS] = columns, breaks
    m[fit + at.FIT_UNDRAWN] = undrawn
    return fit
