"""A lesson's hint."""

import re

from ...engine import Line
from ...strategies import Hint
from ...texts import Phrase, join, reworded, say


class Nudge(Hint):
    """A hint for the position at `step`, which lies behind a player who has gone wrong."""

    step: int
    opening: Phrase  # says so, if it does

    def __init__(self, line: Line, advice: Phrase, step: int, back: int) -> None:
        key = "back_to_start" if not step else "back_one" if back == 1 else "back"
        opening = say(f"lessons.{key}", count=back) if back else Phrase("")
        super().__init__(line[0], line, sentences(opening, advice))
        vars(self).update(step=step, opening=opening)


def sentences(*parts: Phrase) -> Phrase:
    """A teacher's comment may lack its full stop."""
    text = join(filter(None, parts), "\n")
    return reworded(text, lambda words: re.sub(r"(\w)\n", r"\1. ", words).replace("\n", " "))
