"""A note on a clear mistake."""

from __future__ import annotations

from typing import NamedTuple

from ...engine import Game, Line, Move, Position, errors_in
from ..contrasts import THEMES
from ..judging import Critique
from ..reasons import criticise


class Note(NamedTuple):
    """A costly move, judged by what the player could see."""

    step: int  # the cursor before the move
    played: Move
    better: Move
    line: Line  # the better plan
    reason: str
    loss: float  # in the chance of winning, from 0 to 1
    proved: bool  # by the solver, rather than by shuffles
    theme: str | None
    moves: Line  # all that was played at once, since a run takes several moves
    position: Position  # before the move
    principle: str | None  # the one that the reason leads with
    topic: str | None  # that, or else the one that its loss shows

    @classmethod
    def of(cls, step: int, position: Position, critique: Critique) -> Note:
        contrast = critique.contrast
        return cls(
            step=step,
            played=critique.played[0],
            better=critique.best[0],
            line=critique.best,
            reason=criticise(contrast, critique.tried, past=True),
            loss=contrast.figures.points / 100,
            proved=contrast.figures.other.verdict == "unwinnable",
            theme=contrast.theme,
            moves=critique.played,
            position=position,
            principle=critique.principle,
            topic=contrast.topic,
        )

    @property
    def lesson(self) -> str | None:
        """The name of the lesson on its theme."""
        return THEMES.get(self.theme or "")

    def to_exercise(self, *, language: str = "en") -> Game:
        """A lesson that asks for the best plan here, with the move that was played as its trap.

        The lesson has its texts in every language. `language` is that of an error.
        """
        from ...exercises import exercise_from

        with errors_in(language):
            return exercise_from(self)
