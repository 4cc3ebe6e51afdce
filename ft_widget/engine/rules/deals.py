"""Deal numbers. Deal N has the cards of PySolFC's Forty Thieves game N, for ever."""

import random
from collections.abc import Iterator

from ...texts import say
from ..errors import GameError, quote
from ..whole_numbers import whole_number
from .cards import DECK, Card

LAST_DEAL = 10**20 - 1
_FIRST_TWISTER_DEAL = 32_000


def check_deal(deal: object) -> int:
    """The deal number as a plain int, or a GameError that says what is wrong with it."""
    if (number := whole_number(deal, 1, LAST_DEAL)) is None:
        raise GameError(say("rules.bad_deal", value=quote(deal)))
    return number


def read_deal(text: str) -> int:
    """A typed deal number. It may start with #, and spaces may group its digits."""
    digits = "".join(text.split()).removeprefix("#")
    return check_deal(int(digits) if digits.isdecimal() and len(digits) < 40 else text)


def random_deal() -> int:
    """A number short enough to read aloud. It leaves the user's own `random` stream alone."""
    return random.SystemRandom().randint(1, 999_999)


def shuffled(deal: int) -> list[Card]:
    """All 104 cards, in the order that they are dealt."""
    cards = list(DECK * 2)
    for i, j in _swaps(deal):
        cards[i], cards[j] = cards[j], cards[i]
    return cards[::-1]


def _swaps(deal: int) -> Iterator[tuple[int, int]]:
    state, twister = deal, random.Random(deal)
    for i in range(103, 0, -1):
        if deal < _FIRST_TWISTER_DEAL:
            state = (214013 * state + 2531011) % 2**31
            yield i, (state >> 16) % (i + 1)
        else:
            yield i, int(twister.random() * (i + 1))
