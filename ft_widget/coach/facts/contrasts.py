"""Our plan against another: where they part, what follows from it, and the theme of that."""

from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property

from ... import search
from ...engine import DRAW, Line, Table, View
from .crux import crux
from .events import Consequence, consequence
from .gestures import end_of
from .parting import Parting, Twin, fates, parting
from .prospects import RolloutStats, lead, measure
from .rivals import obvious_plans

COSTLY = 0.03  # of the chance of winning: worth a word
BRIEF = 900_000  # nodes: about half a second
_QUOTABLE = 200  # shuffles
_ENDINGS = 12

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

    ours: RolloutStats
    other: RolloutStats
    _: KW_ONLY
    blamed: Twin | None = None
    played: Line = ()  # the start of the other plan, if the rest is only the best end to it

    @classmethod
    def of(
        cls, view: View, ours: Line, other: Line, *, blamed: Twin | None = None, played: Line = ()
    ) -> "Contrast":
        return cls(
            RolloutStats(view, ours), RolloutStats(view, other), blamed=blamed, played=played
        )

    def at_crux(self) -> "Contrast":
        """For plans that may differ in several ways: it parts where most is lost."""
        return replace(self, blamed=crux(self.ours.view, self.ours.line, self.other.line).blamed)

    def weigh(self, nodes: int) -> "Contrast":
        """Sample until it is clear whether the other plan is costly, or nodes run out.

        All who ask stop at the same shuffle in a clear case, and so quote the same figures.
        """

        def is_clear() -> bool:
            spent = self.ours.nodes + self.other.nodes
            return self.is_decided(COSTLY, 0 if spent >= BRIEF else _QUOTABLE)

        measure([self.ours, self.other], nodes, is_clear)
        return self

    @property
    def table(self) -> Table:
        return self.ours.view

    @property
    def is_exact(self) -> bool:
        return search.nothing_hidden(self.ours.view)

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

    @property
    def trails(self) -> bool:
        """Is ours clearly the worse? The expert's choice is quick, and can be wrong."""
        return -self.lead >= max(COSTLY, 2 * self.error)

    def is_decided(self, about: float, least: int = 160) -> bool:
        """Is the lead clearly to one side of `about`, on enough shuffles to quote them?"""
        return len(self.ours.wins) >= least and abs(self.lead - about) > 2.5 * self.error

    @cached_property
    def parting(self) -> Parting | None:
        blamed = self.blamed or next(iter(fates(self.table, self.played)), None)
        return parting(self.table, self.ours.line, self.other.line, blamed)

    @cached_property
    def consequence(self) -> Consequence | None:
        """Nothing that the player could still do in this turn is held against the moves made."""
        ends: list[Table] = []
        if self.played and DRAW not in self.played and not self.is_exact:
            view = self.ours.view.after(self.played)
            lines = *search.plans(view, _ENDINGS), *obvious_plans(view)
            ends = [end_of(view, line) for line in lines]
        return consequence(self.ours, self.other, ends)

    @property
    def theme(self) -> str | None:
        """What kind of mistake the other plan is."""
        if (part := self.parting) is None:
            return None
        kind = self.consequence.event.kind if self.consequence else ""
        ours, theirs = (end_of(self.table, it.line) for it in (self.ours, self.other))
        if self.played == (DRAW,):  # the moves that it only puts off were never made
            part = part._replace(fate=None, twin=False, also=False)
        if part.twin:
            return "wrong twin"
        if part.fate == "home" and (part.also or part.needed):
            return "home too soon"
        if part.fate == "space" and len(theirs.spaces) <= len(ours.spaces):
            return "space wasted"
        if kind == "free":
            return "buried card"
        if part.also and isinstance(part.fate, Twin):
            return "built too soon"
        if kind in ("space", "spaces", "empty"):
            return "space missed"
        if len(theirs.waste) > len(ours.waste):
            return "left in the waste"
        return None


def cut_short(view: View, ours: Line, other: Line) -> Contrast:
    """Against the other plan up to its crux, so that what is measured comes of what is named."""
    blamed, played, line = crux(view, ours, other)
    return Contrast.of(view, ours, line, blamed=blamed, played=played)
