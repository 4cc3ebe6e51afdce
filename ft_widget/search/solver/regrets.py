"""What the solver learns from a dead end: which cards the next beam should take more care of.

A wide beam fills up with lines that share one early mistake. Several narrow beams, each steered
away from the last one's failure, win more deals with the same nodes.
"""

from collections.abc import Sequence
from typing import NamedTuple

from ...engine import PLACE_IN_DECK, Table

# In thousandths of a point.
_LEFT_IN_WASTE = 150
_WANTED_IN_WASTE = 700
_BLOCKING_WASTE = 600  # for each of its top two cards
_WANTED_IN_COLUMN = 200
_KEPT_PERCENT = 87  # of the older regrets


class Regrets(NamedTuple):
    """By card: what it costs extra to leave it in the waste, and for each card that blocks it."""

    waste: Sequence[int] = (0,) * 52
    blocked: Sequence[int] = (0,) * 52


def learn(regrets: Regrets, dead_end: Table) -> Regrets:
    waste, blocked = ([cost * _KEPT_PERCENT // 100 for cost in costs] for costs in regrets)
    wanted = set(dead_end.wanted())
    for card in set(dead_end.waste):
        waste[PLACE_IN_DECK[card]] += _LEFT_IN_WASTE + _WANTED_IN_WASTE * (card in wanted)
    for card in set(dead_end.waste[-2:]):
        waste[PLACE_IN_DECK[card]] += _BLOCKING_WASTE
    for card in wanted & {card for column in dead_end.tableau for card in column}:
        blocked[PLACE_IN_DECK[card]] += _WANTED_IN_COLUMN
    return Regrets(waste, blocked)
