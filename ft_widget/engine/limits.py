"""How large a game may grow. Whatever stays within these can be saved and read back."""

from __future__ import annotations

from typing import NamedTuple

from ..texts import Phrase, say
from .errors import GameError


class Limit(NamedTuple):
    most: int
    name: str

    def check(self, amount: int) -> None:
        if amount > self.most:
            figure = f"{self.most:,}"
            most = Phrase(figure, figure.replace(",", " "))
            raise GameError(say(f"records.limit_{self.name}", most=most))


MOVES = Limit(100_000, "moves")  # variations included
NESTING = Limit(1_000, "nesting")  # variations inside variations
COMMENTS = Limit(1_000_000, "comments")  # characters, all comments together
TAGS = Limit(100_000, "tags")  # characters, all names and values together

# A game within the limits above is always within these, which stop a reader early.
BRACKETS = Limit(500_000, "brackets")  # a comment or a tag counts as one
SIZE = Limit(16_000_000, "size")  # characters of a text, bytes of a file
