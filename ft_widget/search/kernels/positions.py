"""Positions in memory, and the search's own copy of the rules that change them."""

from . import memory as at
from .card_sets import RANKS, Twins, lower, next_home
from .memory import BELOW, COLUMNS, EMPTY, HOME_ONCE, HOME_TWICE, STOCK, TO_HOME, TOP, WASTE
from .piles import build, new_column, new_waste
from .registry import Memory, kernel
from .terms import HORIZONS


@kernel
def load(m: Memory) -> None:
    """Make the start from the input: two sets of cards home, then piles that each end in 0."""
    m[at.LOADS], m[at.FITTED] = m[at.LOADS] + 1, 0
    m[at.FREE_COLUMN], m[at.FREE_WASTE] = m[at.COLUMN_AREA], m[at.WASTE_AREA]
    m[EMPTY + BELOW], m[EMPTY + at.KEPT], m[EMPTY + at.LOWEST] = EMPTY, EMPTY, RANKS
    for index in range(4 * RANKS):
        m[at.SINGLES + index] = 0
    m[at.START + HOME_ONCE], m[at.START + HOME_TWICE] = m[at.INPUT], m[at.INPUT + 1]
    cell = at.INPUT + 2
    for index in range(m[at.FIRST], COLUMNS + 1):
        pile = EMPTY
        while m[cell]:
            pile = new_waste(m, pile, m[cell]) if index == WASTE else _deal(m, pile, m[cell])
            cell += 1
        m[at.START + index] = pile
        cell += 1
    count = 0
    while m[cell + count]:
        m[STOCK + count] = m[cell + count]
        count += 1
    set_stock(m, count)


@kernel
def _deal(m: Memory, pile: int, card: int) -> int:
    if pile == EMPTY or lower(m[pile + TOP]) == card:
        return build(m, pile, card)
    return new_column(m, pile, card)


@kernel
def set_stock(m: Memory, count: int) -> None:
    """Note which cards will be unseen after each draw."""
    for index in range(count):
        card, unseen = m[STOCK + index], m[at.UNSEEN + index]
        m[at.UNSEEN + index + 1] = unseen | card
        m[at.BOTH_UNSEEN + index + 1] = m[at.BOTH_UNSEEN + index] | unseen & card
    count_stock(m, count)


@kernel
def unseen_at(m: Memory, count: int) -> Twins:
    return m[at.UNSEEN + count], m[at.BOTH_UNSEEN + count]


@kernel
def count_stock(m: Memory, count: int) -> None:
    """Set how many cards are left to draw. The solver also gets to know which come soon."""
    m[at.STOCK_COUNT] = count
    if m[at.PEEKS]:
        for place in range(len(HORIZONS)):
            m[at.PEEKED + place] = 0
            for index in range(max(0, count - HORIZONS[place]), count):
                m[at.PEEKED + place] |= m[STOCK + index]


@kernel
def copy_position(m: Memory, source: int, target: int) -> None:
    for field in range(at.POSITION_SIZE):
        m[target + field] = m[source + field]


@kernel
def count_columns(m: Memory) -> int:
    return COLUMNS - m[at.FIRST]


@kernel
def wanted(m: Memory, node: int) -> int:
    """The cards that can go home."""
    return next_home(m[node + HOME_ONCE]) | next_home(m[node + HOME_TWICE])


@kernel
def move(m: Memory, node: int, source: int, target: int, count: int) -> None:
    """Move the top `count` cards of a pile, which must be legal."""
    card = m[m[node + source] + TOP]
    for depth in range(count):
        m[node + source] = m[m[node + source] + BELOW]
        if target != TO_HOME:
            m[node + target] = build(m, m[node + target], card << count - 1 - depth)
    if target == TO_HOME:
        _add_home(m, node, card)


@kernel
def _add_home(m: Memory, node: int, card: int) -> None:
    m[node + HOME_TWICE] |= m[node + HOME_ONCE] & card
    m[node + HOME_ONCE] |= card


@kernel
def send_safe_cards_home(m: Memory, node: int) -> None:
    index, safe = m[at.FIRST], next_home(m[node + HOME_TWICE])
    while index <= WASTE:
        pile = m[node + index]
        if m[pile + TOP] & safe:
            m[node + index] = m[pile + BELOW]
            _add_home(m, node, m[pile + TOP])
            index, safe = m[at.FIRST], next_home(m[node + HOME_TWICE])
        else:
            index += 1


@kernel
def turn_card(m: Memory, node: int) -> None:
    """Put on the waste the card by which the stock's count was last lowered."""
    m[node + WASTE] = new_waste(m, m[node + WASTE], m[STOCK + m[at.STOCK_COUNT]])


@kernel
def key_of(m: Memory, node: int) -> int:
    """A hash of a position of this turn, whatever the order of its columns."""
    key = 0
    for index in range(m[at.FIRST], COLUMNS + 1):
        key += m[m[node + index] + at.KEY]
    return key


@kernel
def same_position(m: Memory, one: int, other: int) -> bool:
    """Is it certain that two nodes of a turn differ only in the order of their columns?"""
    for column in range(m[at.FIRST], COLUMNS):
        surplus = 0
        for index in range(m[at.FIRST], COLUMNS):
            surplus += m[one + index] == m[one + column]
            surplus -= m[other + index] == m[one + column]
        if surplus:
            return False
    one, other = m[one + WASTE], m[other + WASTE]
    while one != other and m[one + TOP] == m[other + TOP]:
        one, other = m[one + BELOW], m[other + BELOW]
    return one == other
