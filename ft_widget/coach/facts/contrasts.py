"""Our plan against another: where they part, what follows from it, and the theme of that."""

from dataclasses import dataclass
from functools import cached_property

from ... import search
from ...engine import Line, Table, View, table_of
from .events import Consequence, consequence
from .gestures import end_of
from .parting import Parting, Spot, parting
from .prospects import Prospect, lead

# Each theme, with the lesson on it.
THEMES = {
    "wrong twin": "twins",
    "space wasted": "keep-or-spend",
    "space missed": "empty-column",
    "buried card": "low-cards",
    "built too soon": "empty-column",
    "home too soon": "not-yet-home",
    "left in the waste": "dig-the-waste",
}


@dataclass(frozen=True)
class Contrast:
    """Read it once both prospects have been sampled alike."""

    ours: Prospect
    other: Prospect

    @classmethod
    def of(cls, view: View, ours: Line, other: Line) -> "Contrast":
        return cls(Prospect(view, ours), Prospect(view, other))

    @property
    def table(self) -> Table:
        return table_of(self.ours.view)

    @property
    def is_exact(self) -> bool:
        return search.is_open(self.ours.view)

    @property
    def lead(self) -> float:
        return self.ours.chance - self.other.chance

    @property
    def error(self) -> float:
        """The standard error of the lead."""
        if self.is_exact:
            return float("unknown" in (self.ours.verdict, self.other.verdict))
        return lead(self.ours.wins, self.other.wins)[1]

    @property
    def points(self) -> int:
        """The lead between the two chances as they are shown."""
        return round(100 * self.ours.chance) - round(100 * self.other.chance)

    def leads_by(self, least: float, errors: float = 2.0) -> bool:
        return self.lead >= max(least, errors * self.error)

    def is_decided(self, about: float, least: int = 160) -> bool:
        """Is the lead clearly to one side of `about`, on enough shuffles to quote them?"""
        return len(self.ours.wins) >= least and abs(self.lead - about) > 2.5 * self.error

    @cached_property
    def parting(self) -> Parting | None:
        return parting(self.table, self.ours.line, self.other.line)

    @cached_property
    def consequence(self) -> Consequence | None:
        return consequence(self.ours, self.other)

    @property
    def theme(self) -> str | None:
        """What kind of mistake the other plan is."""
        if (part := self.parting) is None:
            return None
        kind = self.consequence.event.kind if self.consequence else ""
        ours, theirs = (end_of(self.table, it.line) for it in (self.ours, self.other))
        if part.twin:
            return "wrong twin"
        if part.fate == "home" and (part.also or part.needed):
            return "home too soon"
        if part.fate == "space" and len(theirs.spaces) <= len(ours.spaces):
            return "space wasted"
        if kind == "free":
            return "buried card"
        if part.also and isinstance(part.fate, Spot):
            return "built too soon"
        if kind in ("space", "spaces", "empty"):
            return "space missed"
        if len(theirs.waste) > len(ours.waste):
            return "left in the waste"
        return None
