"""An easier game, in which cards that have been moved may lie anywhere that there is room.

A node holds only the waste, and each column as far as its top blocker. A step lifts one card
off these. If that game cannot be won, nor can the real one.
"""

from .. import memory as at
from ..card_sets import DECK, NONE, plus, reach
from ..frontier import is_full, is_new, keep, push
from ..memory import BELOW, COLUMNS, EMPTY, FREE_NODE, KEPT, WASTE, WON
from ..piles import cards_of
from ..positions import copy_position, count_columns, key_of, unseen_at
from ..registry import Memory, kernel
from .crowding import crowding, left_undrawn


@kernel
def add_loose(m: Memory) -> None:
    """Keep what is fixed of the position in the first free node, if it is new and there is room."""
    node = m[FREE_NODE]
    left = m[m[node + WASTE] + at.HEIGHT]
    for column in range(m[at.FIRST], COLUMNS):
        m[node + column] = m[m[node + column] + KEPT]
        left += m[m[node + column] + at.BREAKS]
    if not is_full(m) and is_new(m, node, key_of(m, node)):
        push(m, node, -left)
        keep(m, -left if left or (m[at.PEEKS] and m[at.STOCK_COUNT]) else WON, 0, 0)


@kernel
def expand_loose(m: Memory, node: int) -> None:
    for source in range(m[at.FIRST], COLUMNS + 1):
        if m[node + source] != EMPTY and _can_lift(m, node, source):
            copy_position(m, node, m[FREE_NODE])
            m[m[FREE_NODE] + source] = m[m[node + source] + BELOW]
            add_loose(m)


@kernel
def _can_lift(m: Memory, node: int, source: int) -> bool:
    """Is there room just after a pile's top card has left it, with nothing yet in its place?"""
    stock, home = unseen_at(m, m[at.STOCK_COUNT]), m[node + at.HOME_ONCE]
    away, unseen = (stock, NONE) if m[at.PEEKS] else (NONE, stock)
    held, covered, free = away, away, count_columns(m)
    for index in range(m[at.FIRST], COLUMNS + 1):
        pile = m[node + index]
        rest = m[pile + BELOW] if index == source else pile
        held = plus(held, cards_of(m, rest))
        covered = plus(covered, cards_of(m, rest if index == WASTE else m[pile + BELOW]))
        free -= index != WASTE and pile != EMPTY
    card = m[m[node + source] + at.TOP]
    goes_alone = source == WASTE or not m[at.RUNS]
    if goes_alone and not card & (reach(DECK & ~held[1]) & ~home | reach(DECK & ~held[0])):
        covered = plus(covered, (card, 0))  # it has not gone home, and nothing lies on it yet
    fixed = plus(held, left_undrawn(held, covered, unseen))
    return crowding(fixed, covered, held, home) <= free
