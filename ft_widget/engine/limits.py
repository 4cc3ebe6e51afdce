"""How large a game may grow. Whatever stays within these can be saved and read back."""

from typing import NamedTuple

from ..texts import number, say
from .errors import GameError


class Limit(NamedTuple):
    most: int
    name: str

    def check(self, amount: int) -> None:
        if amount > self.most:
            raise GameError(say(f"records.limit_{self.name}", most=number(self.most)))


MOVES = Limit(100_000, "moves")  # variations included
NESTING = Limit(1_000, "nesting")  # variations inside variations
COMMENTS = Limit(1_000_000, "comments")  # characters, all comments and marks together
MARKS = Limit(100, "marks")  # on one position
TAGS = Limit(100_000, "tags")  # characters, all names and values together

# A game within the limits above is always within these, which stop a reader early.
BRACKETS = Limit(500_000, "brackets")  # a comment, a tag or a position's marks count as one
SIZE = Limit(16_000_000, "size")  # characters of a text, bytes of a file
MARK_LETTERS = Limit(10_000, "mark_letters")  # of one position's marks, as they are typed
TABLE = Limit(100_000, "table")  # characters of a position's text

# A link holds less. Browsers take an address of this length, and a page shows the game at once.
LINK = Limit(50_000, "link")  # letters and digits
LINK_MOVES = Limit(10_000, "link_moves")
LINK_TEXT = Limit(200_000, "link_text")  # bytes of all tags, comments and marks
