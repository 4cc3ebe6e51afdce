"""How large a game may grow. Whatever stays within these can be saved and read back."""

from __future__ import annotations

from .errors import GameError

MOVES = 100_000  # variations included
NESTING = 1_000  # variations inside variations
COMMENTS = 1_000_000  # characters, all comments together
TAGS = 100_000  # characters, all names and values together


def check(amount: int, limit: int, what: str) -> None:
    if amount > limit:
        raise GameError(f"A record holds at most {limit:,} {what}")
