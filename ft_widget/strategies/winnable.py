"""Deals that are proved winnable. tools/catalogue.py finds and grades the lists in data/."""

import datetime
import random
from functools import cache
from pathlib import Path

from ..engine import (
    FORTY_THIEVES,
    GAMES,
    AnyRules,
    GameError,
    Rules,
    check_rules,
    check_seed,
    quote,
)
from ..texts import say

FOLDER = Path(__file__).with_name("data")
LEVELS = ("easy", "medium", "hard")
DAILY = "daily"  # a list of its own, which stays as it is when the levels are graded anew


@cache
def deals_of(name: str, rules: Rules = FORTY_THIEVES) -> tuple[int, ...]:
    """The deal numbers of a level, or of the daily deals."""
    return tuple(map(int, file_of(name, rules).read_text(encoding="utf-8").split()))


def file_of(name: str, rules: Rules) -> Path:
    return FOLDER / str(rules) / f"{name}.txt"


def has_catalogue(rules: Rules) -> bool:
    return rules in GAMES.values()


def winnable_deal(level: str = "medium", *, seed: int | None = None, rules: AnyRules = None) -> int:
    """The number of a deal that can be won: "easy", "medium" or "hard".

    Each call picks anew, unless it has a `seed`.
    """
    if not isinstance(level, str) or level not in LEVELS:
        raise GameError(f'The levels are "easy", "medium" and "hard", not {quote(level)}')
    if not has_catalogue(rules := check_rules(rules)):
        raise GameError(say("games.no_catalogue"))
    return random.Random(None if seed is None else check_seed(seed)).choice(deals_of(level, rules))


def level_of(deal: int | None, rules: Rules) -> str | None:
    levels = LEVELS if has_catalogue(rules) else ()
    return next((level for level in levels if deal in deals_of(level, rules)), None)


def daily_deal(date: datetime.date | str | None = None) -> int:
    """The winnable deal of Forty Thieves for today, or for a date like "2030-05-17".

    A date has the same deal for everyone, in every release.
    """
    if date is None:
        date = datetime.date.today()
    try:
        day = date if isinstance(date, datetime.date) else datetime.date.fromisoformat(date)
    except (TypeError, ValueError):
        raise GameError(f'{quote(date)} is not a date; write one like "2030-05-17"') from None
    deals = deals_of(DAILY)
    return deals[day.toordinal() % len(deals)]
