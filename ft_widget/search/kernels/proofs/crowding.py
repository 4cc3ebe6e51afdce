"""How many columns the loose cards need at the least. docs/proofs.md has the argument."""

from ..card_sets import DECK, KINGS, Twins, higher, lower, minus, plus, reach, size
from ..registry import kernel

_NO_KINGS = DECK & ~KINGS


@kernel
def crowding(fixed: Twins, covered: Twins, held: Twins, home: int) -> int:
    """The fewest runs that find no card to lie on, with the foundations at their best heights.

    `fixed` cards need no place, `covered` ones take no card, and `held` ones cannot go home.
    `home` is what the higher foundations hold now.
    """
    firsts, seconds = _heads(fixed, covered)
    # A foundation is a run that needs no column. The lower one does best to go as far as it can.
    lower_home = reach(DECK & ~held[0])
    seconds &= ~lower_home | lower(lower_home)
    within_reach = (firsts | seconds) & reach(DECK & ~held[1]) & ~lower(home)
    suits = ((within_reach & _NO_KINGS) + _NO_KINGS | within_reach) & KINGS
    return size(firsts) + size(seconds) - size(suits)


@kernel
def left_undrawn(fixed: Twins, covered: Twins, unseen: Twins) -> Twins:
    """What is left of `unseen` once every card is drawn that gives a run somewhere to lie."""
    while unseen[0]:
        firsts, seconds = _heads(plus(fixed, unseen), plus(covered, unseen))
        takers = higher(firsts | seconds) & unseen[0]
        if not takers:
            break
        unseen = minus(unseen, (takers, 0))
    return unseen


@kernel
def _heads(fixed: Twins, covered: Twins) -> Twins:
    """Cards with no taker at all, and twins with too few. A card that is home counts as loose."""
    return DECK & ~fixed[1] & ~lower(DECK & ~covered[1]), DECK & ~fixed[0] & ~lower(
        DECK & ~covered[0]
    )
