"""What the solver learns from a dead end: which cards the next beam should take more care of.

A wide beam fills up with lines that share one early mistake. Several narrow beams, each steered
away from the last one's failure, win more deals with the same nodes.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from .masks import index_of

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


class DeadEnd(NamedTuple):
    """Where a beam's best line ended, in cards as `masks` has them."""

    waste: list[int]  # the top card first
    in_columns: int
    wanted: int  # by the foundations


def learn(regrets: Regrets, end: DeadEnd) -> Regrets:
    waste, blocked = ([cost * _KEPT_PERCENT // 100 for cost in costs] for costs in regrets)
    for card in set(end.waste):
        waste[index_of(card)] += _LEFT_IN_WASTE + _WANTED_IN_WASTE * bool(card & end.wanted)
    for card in set(end.waste[:2]):
        waste[index_of(card)] += _BLOCKING_WASTE
    for index in range(len(blocked)):
        blocked[index] += _WANTED_IN_COLUMN * ((end.wanted & end.in_columns) >> index & 1)
    return Regrets(waste, blocked)
