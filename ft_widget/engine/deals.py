"""Deal numbers. Deal N has the cards of PySolFC's game N, for ever."""

import random
import re
from collections.abc import Iterator

from ..texts import say
from .cards import DECK, Card
from .errors import GameError, quote, whole_number
from .rules import Rules, check_rules, matching_rules
from .spelling import plain

LAST_DEAL = 10**20 - 1
LARGE_DEALS = range(10**14, 10**15)  # a spreadsheet would round off a sixteenth digit
_FIRST_TWISTER_DEAL = 32_000
# Punctuation may group the digits, but not so that "27.0", "1-100" or a date passes for a number.
_TYPED = re.compile(r"#?(ms|)(\d+|\d{1,3}(?:[,._'’]\d{3})+|\d{2,}(?:[-_]\d{3,})+)")
_NAMED = re.compile(r"(.*?(?:[^\W\d]{3}|[x×] ?\d))[\s,:]+((?:#|ms)?\s*\d[^a-z]*)", re.IGNORECASE)


def check_deal(deal: object) -> int:
    """The deal number as a plain int, or a GameError that says what is wrong with it."""
    typed = _typed(deal) if isinstance(deal, str) else None
    if (number := whole_number(int(typed[1]) if typed else deal, 1, LAST_DEAL)) is None:
        raise GameError(say("rules.bad_deal", value=quote(deal)))
    if typed and typed[0] and number >= _FIRST_TWISTER_DEAL:
        raise GameError(say("rules.ms_deal", number=number))
    return number


def read_deal(deal: object, rules: object = None, usual: Rules | None = None) -> tuple[int, Rules]:
    """A deal's number and rules. Text like "lucas 27" names its own, in place of the `usual`."""
    found = _named(deal) if isinstance(deal, str) and not _typed(deal) else None
    own = check_rules(found[1]) if found else usual
    return check_deal(found[2] if found else deal), matching_rules(rules, own)


def spell_deal(deal: int, rules: Rules) -> str:
    return str(deal) if rules == Rules() else f"{rules} {deal}"


def is_typed_deal(text: str) -> bool:
    return bool(_typed(text) or _named(text))


def _named(text: str) -> re.Match[str] | None:
    return _NAMED.fullmatch(plain(text[:200]).strip())


def _typed(text: str) -> tuple[str, str] | None:
    """PySolFC's "ms", if it is there, and the digits."""
    bare = "".join(plain(text).lower().split())
    found = _TYPED.fullmatch(bare) if len(bare) < 50 else None
    return (found[1], re.sub(r"\D", "", found[2])) if found else None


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
