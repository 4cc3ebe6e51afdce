"""Lists the features of each part of a position. A list starts with its length."""

from .. import features as has
from .. import memory as at
from ..card_sets import (
    RANKS,
    all_lower,
    higher,
    index_of,
    lower,
    next_home,
    plus,
    rank_of,
    size,
    unbroken,
)
from ..features import FAR, FINE, GRADES, LIST_SIZE, SPOTS, ZONES
from ..memory import BELOW, COLUMNS, EMPTY, HOME_ONCE, HOME_TWICE, TOP, WASTE
from ..piles import cards_of
from ..positions import unseen_at
from ..proofs.crowding import crowding
from ..registry import Memory, kernel
from .evaluation import count_spaces, gather

_SUIT = WASTE + 1  # the first suit's part; piles have their own numbers
_GRADE_STARTS = sum(1 << count for count in (1, 2, 3, 4, 6, 8, 11, 15, 20, 27, 38))
_NOWHERE = SPOTS


@kernel
def survey(m: Memory, node: int) -> None:
    for part in range(at.PARTS):
        m[at.FEATURE_LISTS + part * LIST_SIZE] = 0
    _find_spots(m, node)
    stage, spaces = min(m[at.STOCK_COUNT] // 6, GRADES - 1), min(count_spaces(m, node), 6)
    for suit in range(4):
        _note(m, _SUIT + suit, has.SUIT_STAGE + stage)
        _note(m, _SUIT + suit, has.SUIT_SPACES + spaces)
        _survey_suit(m, node, suit)
    for column in range(m[at.FIRST], COLUMNS):
        if m[node + column] != EMPTY:
            _note(m, column, has.COLUMN_STAGE + stage)
            _note(m, column, has.COLUMN_SPACES + spaces)
            _survey_column(m, m[node + column], column)
    _note(m, WASTE, has.STOCK_SIZE + min(m[at.STOCK_COUNT], 64))
    _note(m, WASTE, has.SPACES + spaces)
    _survey_waste(m, node, stage)


@kernel
def grade(count: int) -> int:
    """A count on a scale that grows coarser."""
    return size(_GRADE_STARTS & (2 << min(count, 61)) - 1)


@kernel
def _note(m: Memory, part: int, feature: int) -> None:
    features = at.FEATURE_LISTS + part * LIST_SIZE
    m[features] += 1
    m[features + m[features]] = feature


@kernel
def _find_spots(m: Memory, node: int) -> None:
    """Note where the twins of each card lie, the easier first. Cards at home are not noted."""
    for index in range(4 * RANKS):
        m[at.EASIER + index] = m[at.HARDER + index] = _NOWHERE
    stock = m[at.STOCK_COUNT]
    for draws in range(stock):
        spot = has.SOON * FINE + max(0, grade(draws + 2) - 4) if m[at.PEEKS] else has.UNSEEN * FINE
        _put(m, m[at.STOCK + stock - 1 - draws], spot)
    pile, depth = m[node + WASTE], 0
    while pile != EMPTY:
        zone = has.NEAR_WASTE if depth < FINE else has.FAR_WASTE - 1
        _put(m, m[pile + TOP], zone * FINE + grade(depth))
        pile, depth = m[pile + BELOW], depth + 1
    handy = gather(m, node, at.RUN) | m[at.UNSEEN + stock]
    homing = unbroken(m[node + HOME_ONCE] | handy)
    movable = lower(handy) | (homing | next_home(homing)) & ~m[node + HOME_ONCE]
    for column in range(m[at.FIRST], COLUMNS):
        _find_in_column(m, m[node + column], movable | next_home(m[node + HOME_TWICE]))


@kernel
def _find_in_column(m: Memory, pile: int, movable: int) -> None:
    zone, above, stuck = has.ON_TOP, 0, 0
    while pile != EMPTY:
        card = m[pile + TOP]
        is_head = m[pile + at.RUN] == card
        if above < 2:
            _put(m, card, zone * FINE + 2 * is_head + (m[pile + at.BREAKS] > 0))
        else:
            _put(m, card, has.DEEP * FINE + min(above - 2 + stuck, FINE - 1))
        if is_head:
            above, stuck = above + 1, stuck + (card & movable == 0)
        zone = has.IN_RUN if not above else has.UNDER_STUCK if stuck else has.UNDER_MOVABLE
        pile = m[pile + BELOW]


@kernel
def _put(m: Memory, card: int, spot: int) -> None:
    index = index_of(card)
    other = m[at.EASIER + index]
    m[at.EASIER + index] = min(spot, other)
    m[at.HARDER + index] = spot if other == _NOWHERE else max(spot, other)


@kernel
def _survey_suit(m: Memory, node: int, suit: int) -> None:
    """It also notes how far each card is from home, and the hardest zone on its way."""
    ace, part, ranks = suit * RANKS, _SUIT + suit, (1 << RANKS) - 1
    high, low = size(m[node + HOME_ONCE] >> ace & ranks), size(m[node + HOME_TWICE] >> ace & ranks)
    wait = 0
    for rank in range(low, RANKS):
        index = ace + rank
        easier, harder = m[at.EASIER + index], m[at.HARDER + index]
        wait *= rank != high
        m[at.AHEAD + index] = min(rank - (high if rank >= high else low), FAR - 1)
        m[at.WAIT + index] = wait
        wait = max(wait, easier // FINE)
        _note(m, part, has.SECOND_RANK + rank * SPOTS + harder)
        _note(m, part, has.SECOND_AHEAD + min(rank - low, FAR - 1) * SPOTS + harder)
        if rank >= high:
            _note(m, part, has.FIRST_RANK + rank * SPOTS + easier)
            _note(m, part, has.FIRST_AHEAD + m[at.AHEAD + index] * SPOTS + easier)
            _note(m, part, has.TWINS + easier // FINE * ZONES + harder // FINE)
        if rank < RANKS - 1:
            takers = m[at.EASIER + index + 1] // FINE, m[at.HARDER + index + 1] // FINE
            _note(m, part, has.FIRST_TAKER + easier // FINE * ZONES + takers[0])
            _note(m, part, has.SECOND_TAKER + harder // FINE * ZONES + takers[1])


@kernel
def _spot_of(m: Memory, twin: int, card: int) -> int:
    """Where the EASIER or the HARDER twin lies. What is home, or is no card, has the spot 0."""
    return m[twin + index_of(card)] % _NOWHERE if card else 0


@kernel
def _kin(card: int, under: int, needed: int) -> int:
    """Does it lie over its twin, its taker, a card that it takes, and a `needed` lower one?"""
    kin = size(under & card) + 2 * size(under & higher(card)) + 4 * size(under & lower(card))
    return kin + 8 * min(1, needed & all_lower(card))


@kernel
def _survey_column(m: Memory, pile: int, part: int) -> None:
    above = 0
    while pile != EMPTY and above < FAR:
        top, length = m[pile + TOP], size(m[pile + at.RUN])
        head = top << length - 1
        role = min(above, 2) if m[pile + at.BREAKS] else 3 + min(above, 3)
        twin = at.HARDER if above == 0 else at.EASIER
        _note(m, part, has.RUN_RANK + role * RANKS + rank_of(head))
        _note(m, part, has.RUN_LENGTH + role * FAR + min(length, FAR) - 1)
        _note(m, part, has.RUN_TAKER + role * SPOTS + _spot_of(m, at.EASIER, higher(head)))
        other = _spot_of(m, at.HARDER, higher(head))
        _note(m, part, has.RUN_OTHER_TAKER + role * ZONES + other // FINE)
        _note(m, part, has.RUN_AHEAD + role * FAR + m[at.AHEAD + index_of(top)])
        _note(m, part, has.RUN_WAIT + role * ZONES + m[at.WAIT + index_of(top)])
        _note(m, part, has.RUN_TWIN + role * ZONES + _spot_of(m, twin, top) // FINE)
        _note(m, part, has.RUN_FITTING + role * SPOTS + _spot_of(m, at.EASIER, lower(top)))
        for _ in range(length):
            pile = m[pile + BELOW]
        _note(
            m, part, has.RUN_OVER + role * 16 + _kin(head, m[pile + at.CARDS], m[pile + at.CARDS])
        )
        above += 1


@kernel
def _survey_waste(m: Memory, node: int, stage: int) -> None:
    pile, depth, worst, home = m[node + WASTE], 0, 0, m[node + HOME_ONCE]
    unseen, lifted = unseen_at(m, m[at.STOCK_COUNT]), 0
    _note(m, WASTE, has.WASTE_SIZE + grade(m[pile + at.HEIGHT]))
    while pile != EMPTY:
        card, below = m[pile + TOP], m[pile + BELOW]
        index, rank, rest = index_of(card), rank_of(card), cards_of(m, below)
        under, twins = rest
        if depth < has.NEAR:
            _note(m, WASTE, has.NEAR_RANK + depth * RANKS + rank)
            _note(m, WASTE, has.NEAR_TAKER + depth * SPOTS + _spot_of(m, at.EASIER, higher(card)))
            _note(m, WASTE, has.NEAR_AHEAD + depth * FAR + m[at.AHEAD + index])
            _note(m, WASTE, has.NEAR_WAIT + depth * ZONES + m[at.WAIT + index])
        # The columns that it takes to lift this card off: once all are drawn, and with no draw.
        crowd = min(crowding(rest, rest, rest, home), GRADES - 1)
        away = plus(rest, unseen)
        now = min(crowding(away, away, away, home) // 2, GRADES - 1)
        _note(m, WASTE, has.CROWD + grade(depth) * GRADES + crowd)
        _note(m, WASTE, has.CROWD_NOW + grade(depth) * GRADES + now)
        kin = _kin(card, under, twins | under & home)
        if lifted & higher(card):
            gap = grade(depth) * GRADES + grade(depth - m[at.LIFTED + index + 1])
            _note(m, WASTE, has.TAKER_ABOVE + gap)
            _note(m, _SUIT + index // RANKS, has.SUIT_TAKER_ABOVE + gap)
        if lifted & lower(card):
            gap = grade(depth) * GRADES + grade(depth - m[at.LIFTED + index - 1])
            _note(m, _SUIT + index // RANKS, has.SUIT_LOWER_ABOVE + gap)
        lifted, m[at.LIFTED + index] = lifted | card, depth
        _note(m, _SUIT + index // RANKS, has.WASTE_OVER + kin * RANKS + rank)
        _note(m, _SUIT + index // RANKS, has.WASTE_CROWD + crowd * FAR + m[at.AHEAD + index])
        pile, depth, worst = below, depth + 1, max(worst, crowd)
    _note(m, WASTE, has.WORST_CROWD + stage * GRADES + worst)
