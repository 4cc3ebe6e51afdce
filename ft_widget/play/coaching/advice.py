"""A hint as the board shows it."""

from __future__ import annotations

from typing import NamedTuple

from ...coach import PlanProgress
from ...engine import Line, Position
from ...texts import join

AIM, CARD, MOVES = range(3)  # the degrees of a hint


class Advice(NamedTuple):
    """A plan from the position on the board. Its reason stands until the player moves."""

    guide: PlanProgress
    reason: str | None
    by: str = ""
    degree: int = MOVES
    opening: str = ""  # for a nudge, which does not give the reason away

    @classmethod
    def of(cls, position: Position, line: Line, reason: str | None, by: str = "") -> Advice:
        return cls(PlanProgress.of(position, line), reason, by)

    @property
    def words(self) -> str:
        if self.degree < MOVES:
            return join(filter(None, [self.opening, self.guide.nudges[self.degree]]))
        return self.guide.words if self.reason is None else self.reason

    def after(self, played: Line) -> Advice | None:
        """A player who follows the plan keeps the rest of it, in as much detail as before."""
        guide = self.guide.after(played)
        return Advice(guide, None, self.by, self.degree) if guide else None
