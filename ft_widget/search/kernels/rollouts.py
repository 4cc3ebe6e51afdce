"""Playing on, turn by turn, with the unseen cards in some order that they might have."""

from . import memory as at
from .card_sets import size
from .evaluation import evaluate
from .memory import HERE, STOCK, STOCK_COUNT, VALUE
from .piles import scramble
from .positions import copy_position, count_stock, set_stock, turn_card
from .registry import Memory, kernel
from .terms import blend
from .turn import IDLE, WON, search_turn


@kernel
def play(m: Memory, patience: int, draws: int) -> int:
    """From HERE, draw and play a turn so many times. Gives the outlook, or else WON or -WON."""
    for _ in range(min(draws, m[STOCK_COUNT])):
        count_stock(m, m[STOCK_COUNT] - 1)
        turn_card(m, HERE)
        if m[STOCK_COUNT]:
            copy_position(m, search_turn(m, patience), HERE)
    if m[STOCK_COUNT]:
        return blend(evaluate(m, HERE, at.OUTLOOK), m[STOCK_COUNT])
    while True:
        best = search_turn(m, patience)
        copy_position(m, best, HERE)
        if m[best + VALUE] == WON:
            return WON
        if m[best + VALUE] < IDLE // 2:
            return -WON


@kernel
def roll_out(m: Memory, patience: int, draws: int, shuffle: int) -> int:
    """As `play`, after `start_over`. The stock and the waste's piles are left for the next."""
    count, free_waste = m[STOCK_COUNT], m[at.FREE_WASTE]
    start_over(m, shuffle)
    outlook = play(m, patience, draws)
    m[at.FREE_WASTE] = free_waste
    count_stock(m, count)
    return outlook


@kernel
def start_over(m: Memory, shuffle: int) -> None:
    """Go to the START, with a numbered shuffle of the stock unless the search peeks."""
    if not m[at.PEEKS]:
        _shuffle(m, m[STOCK_COUNT], shuffle)
    copy_position(m, at.START, HERE)


@kernel
def _shuffle(m: Memory, count: int, shuffle: int) -> None:
    """Deal the stock anew from the sets of unseen cards, which know nothing of its order."""
    index, random = 0, scramble(shuffle)
    for cards in (m[at.UNSEEN + count], m[at.BOTH_UNSEEN + count]):
        for _ in range(size(cards)):
            card = cards & -cards
            cards -= card
            other = scramble(random + index) % (index + 1)
            m[STOCK + index] = m[STOCK + other]
            m[STOCK + other] = card
            index += 1
    set_stock(m, count)
