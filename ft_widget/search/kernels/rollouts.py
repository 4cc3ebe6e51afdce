"""Playing on, turn by turn, with the unseen cards in some order that they might have."""

from . import memory as at
from .card_sets import size
from .choice import choose, put_off
from .judges.network import outlook
from .memory import HERE, STOCK, STOCK_COUNT, VALUE, WON
from .piles import scramble
from .positions import copy_position, count_stock, key_of, set_stock, turn_card
from .registry import Memory, kernel
from .terms import POINT
from .turn import IDLE, search_turn

_STRIDE = 3  # draws between two looks at how a roll-out stands
_DECIDED = 4 * POINT  # odds of 55 to 1
_LATE = 9  # with fewer cards to draw, too much hangs on details that the network misses


@kernel
def play_turn(m: Memory, patience: int, waits: bool) -> int:
    """Move HERE as the planner does. Gives the end that it has in mind."""
    end = choose(m, patience, waits)
    copy_position(m, put_off(m, end) if waits else end, HERE)
    return end


@kernel
def play(m: Memory, patience: int, draws: int, waits: bool) -> int:
    """From HERE, draw and play a turn so many times. Gives the outlook, or else WON or -WON."""
    end = HERE
    for _ in range(min(draws, m[STOCK_COUNT])):
        count_stock(m, m[STOCK_COUNT] - 1)
        turn_card(m, HERE)
        if m[STOCK_COUNT]:
            end = play_turn(m, patience, waits)
    if m[STOCK_COUNT]:
        return outlook(m, end)
    while True:
        best = search_turn(m, patience)
        copy_position(m, best, HERE)
        if m[best + VALUE] == WON:
            return WON
        if m[best + VALUE] < IDLE // 2:
            return -WON


@kernel
def roll_out(m: Memory, patience: int, draws: int, shuffle: int) -> int:
    """A quicker `play`, after `start_over`. The stock and the waste's piles are left for the next.

    It stops once the game is all but decided, or where it joins one that it remembers: the
    plans of a turn often come to the same. It puts nothing off, which would double its time.
    """
    count, free_waste = m[STOCK_COUNT], m[at.FREE_WASTE]
    start_over(m, shuffle)
    last, turns = count - draws if count - draws >= _LATE else 0, 0
    game = scramble(scramble(scramble(shuffle) + m[at.UNSEEN + count]) + (patience << 8) + last)
    while True:
        _sort_columns(m)
        key = scramble(scramble(key_of(m, HERE)) + game + m[STOCK_COUNT])
        memo = m[at.MEMO_AREA] + 2 * (key % at.MEMOS)
        if m[memo] == key:
            end = m[memo + 1]
            break
        m[at.PATH + turns], turns = key, turns + 1
        end = play(m, patience, min(m[STOCK_COUNT] - last, _STRIDE), False)
        if m[STOCK_COUNT] == last or (abs(end) > _DECIDED and m[STOCK_COUNT] >= _LATE):
            break
    for turn in range(turns):
        memo = m[at.MEMO_AREA] + 2 * (m[at.PATH + turn] % at.MEMOS)
        m[memo], m[memo + 1] = m[at.PATH + turn], end
    m[at.FREE_WASTE] = free_waste
    count_stock(m, count)
    return end


@kernel
def _sort_columns(m: Memory) -> None:
    """So that what is remembered is just what playing on would give."""
    first = HERE + m[at.FIRST]
    for column in range(first + 1, HERE + at.COLUMNS):
        pile, slot = m[column], column
        while slot > first and m[m[slot - 1] + at.KEY] > m[pile + at.KEY]:
            m[slot] = m[slot - 1]
            slot -= 1
        m[slot] = pile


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
