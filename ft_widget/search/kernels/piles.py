"""Piles that never change, so that each is described and scored once, however often it is met."""

from . import memory as at
from . import terms as term
from .card_sets import KINGS, RANKS, Twins, all_lower, higher, index_of, lower, rank_of, size
from .memory import EMPTY, HEIGHT, PILE_SIZE, RUN, TOP
from .registry import Memory, kernel

W = at.WEIGHTS
_KEYS = (1 << 59) - 1  # fourteen of them add up within 63 bits
_ODD = 0x2545F4914F6CDD1D


@kernel
def scramble(number: int) -> int:
    """A hash of a number that is not negative."""
    number = ((number ^ number >> 31) * _ODD) & _KEYS
    number = ((number ^ number >> 29) * _ODD) & _KEYS
    return number ^ number >> 30


@kernel
def cards_of(m: Memory, pile: int) -> Twins:
    return m[pile + at.CARDS], m[pile + at.TWINS]


@kernel
def build(m: Memory, pile: int, card: int) -> int:
    """The column that comes of a legal move to `pile`."""
    link = at.SINGLES + index_of(card) if pile == EMPTY else pile + at.ABOVE
    if not m[link]:
        m[link] = new_column(m, pile, card)
    return m[link]


@kernel
def new_column(m: Memory, below: int, card: int) -> int:
    pile = _new_pile(m, at.FREE_COLUMN, below, card)
    builds = below == EMPTY or lower(m[below + TOP]) == card
    if builds:
        m[pile + RUN] |= card
    else:
        _add_break(m, pile, below, card)
    if below == EMPTY or not builds:
        m[pile + at.HEADS] |= card
    ordered = m[pile + at.BREAKS] == 0
    m[pile + at.IN_ORDER] = m[pile + RUN] if ordered else 0
    m[pile + at.ORDERED_TOP] = card if ordered else 0
    m[pile + at.ORDERED_BASE] = card << m[below + HEIGHT] if ordered else 0
    m[pile + at.ROOM] = all_lower(card) if ordered else 0
    if not builds:
        m[pile + at.CARD_SCORE] += _break_score(m, below, card)
    elif not ordered:
        m[pile + at.CARD_SCORE] += _built_score(m, below, card)
    m[pile + at.CARD_SCORE] -= _blocked_regrets(m, pile)
    m[pile + at.SCORE] = m[pile + at.CARD_SCORE] + _shape_score(m, pile)
    return pile


@kernel
def new_waste(m: Memory, below: int, card: int) -> int:
    pile = _new_pile(m, at.FREE_WASTE, below, card)
    m[pile + at.KEY] = scramble(m[pile + at.KEY])  # unlike a column of the same cards
    m[pile + RUN] = card | m[below + TOP] | m[m[below + at.BELOW] + TOP]
    m[pile + at.SCORE] += _waste_score(m, below, card)
    return pile


@kernel
def _new_pile(m: Memory, free: int, below: int, card: int) -> int:
    pile = m[free]
    m[free] += PILE_SIZE
    for field in range(PILE_SIZE):
        m[pile + field] = m[below + field]
    m[pile + TOP] = card
    m[pile + at.BELOW] = below
    m[pile + at.ABOVE] = 0
    m[pile + HEIGHT] += 1
    m[pile + at.TWINS] |= m[below + at.CARDS] & card
    m[pile + at.CARDS] |= card
    m[pile + at.LOWEST] = min(m[below + at.LOWEST], rank_of(card))
    m[pile + at.KEY] = scramble(m[below + at.KEY] + card)
    return pile


@kernel
def _add_break(m: Memory, pile: int, below: int, card: int) -> None:
    first = m[below + at.BREAKS] == 0
    m[pile + at.BREAKS] += 1
    m[pile + at.KEPT] = pile
    m[pile + at.DEEP] |= m[below + at.UNDER_RUN]
    m[pile + at.UNDER_RUN] = m[below + RUN]
    m[pile + RUN] = card
    m[pile + at.BURIED_BLOCKERS] |= m[below + at.LAST_BLOCKER] | m[below + at.BLOCKER]
    m[pile + at.LAST_BLOCKER] = card if first else 0
    m[pile + at.BLOCKER] = 0 if first else card


@kernel
def _lowness(rank: int) -> int:
    return RANKS - 1 - rank


@kernel
def _break_score(m: Memory, below: int, card: int) -> int:
    """For a card that lies on one that it does not build on."""
    beneath, lowest = m[below + at.CARDS], m[below + at.LOWEST]
    return (
        m[W + term.BLOCKER_RANK] * max(0, rank_of(card) - lowest)
        + m[W + term.BLOCKER_KING] * size(card & KINGS)
        + m[W + term.BLOCKER_SUIT] * min(1, beneath & all_lower(card))
        + m[W + term.BLOCKER_PARENT] * size(beneath & higher(card))
        + m[W + term.COVERED_LOW] * _lowness(lowest)
    )


@kernel
def _built_score(m: Memory, below: int, card: int) -> int:
    """For a card that makes a blocker longer."""
    return (
        m[W + (term.BUILT_SECOND if size(m[below + RUN]) == 1 else term.BUILT_FURTHER)]
        + m[W + term.BUILT_DEEP] * m[below + at.BREAKS]
        + m[W + term.BUILT_LOW] * max(0, rank_of(card) - m[below + at.LOWEST])
        + m[W + term.BUILT_SUIT] * min(1, m[below + at.CARDS] & all_lower(card))
    )


@kernel
def _blocked_regrets(m: Memory, pile: int) -> int:
    """For the cards beneath a column's top run."""
    regrets, run = 0, m[pile + RUN]
    while pile != EMPTY:
        if not m[pile + TOP] & run:
            regrets += m[at.BLOCKED_REGRETS + index_of(m[pile + TOP])]
        pile = m[pile + at.BELOW]
    return regrets


@kernel
def _shape_score(m: Memory, pile: int) -> int:
    """For a column as a whole."""
    breaks, height, base = m[pile + at.BREAKS], m[pile + HEIGHT], m[pile + at.ORDERED_BASE]
    if breaks:
        return m[W + term.ONE_BREAK] * (breaks == 1) + m[W + term.TWO_BREAKS] * (breaks == 2)
    return (
        m[W + term.ORDERED]
        + m[W + term.ORDERED_CARD] * height
        + m[W + term.ORDERED_SINGLE] * (height == 1)
        + m[W + term.ORDERED_RANK] * rank_of(base)
        + (m[W + term.ORDERED_KING] + m[W + term.ORDERED_KING_CARD] * height) * size(base & KINGS)
    )


@kernel
def _waste_score(m: Memory, below: int, card: int) -> int:
    """For a card in the waste."""
    beneath, rank, own_suit = m[below + at.CARDS], rank_of(card), all_lower(card)
    last_rank = rank if below == EMPTY else rank_of(m[below + TOP])
    return (
        m[W + term.WASTE_CARD]
        + m[W + term.WASTE_LOW] * _lowness(rank)
        + m[W + term.WASTE_KING] * size(card & KINGS)
        + m[W + term.WASTE_DEPTH] * m[below + HEIGHT]
        + (m[W + term.WASTE_TWIN] + m[W + term.WASTE_TWIN_LOW] * _lowness(rank))
        * size(beneath & card)
        + m[W + term.WASTE_SUIT] * size(beneath & own_suit)
        + m[W + term.WASTE_SUIT_TWINS] * min(1, m[below + at.TWINS] & own_suit)
        + m[W + term.WASTE_PARENT] * size(beneath & higher(card))
        + m[W + term.WASTE_CHILD] * size(m[below + RUN] & lower(card))
        + m[W + term.WASTE_RISE] * max(0, rank - last_rank)
        - m[at.WASTE_REGRETS + index_of(card)]
    )
