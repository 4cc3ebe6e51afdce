"""A plan as a player follows it: one stage at a time, with words for what is left."""

from __future__ import annotations

from typing import NamedTuple

from ..engine import DRAW, HOME, STOCK, WASTE, Line, Mark, Spot, Table, home_spot, top_spot
from ..texts import Phrase
from .facts.gestures import Gesture, end_of, gestures, rest_of
from .facts.stages import MOST_ARROWS, stages_of
from .words.instructions import nudges, stage_words
from .words.reasons import advice


class PlanProgress(NamedTuple):
    """`rest` is what is left of `plan` on the table `here`."""

    start: Table
    plan: Line
    here: Table
    rest: Line

    @classmethod
    def of(cls, table: Table, line: Line) -> PlanProgress:
        return cls(table, line, table, line)

    def after(self, played: Line) -> PlanProgress | None:
        """None once the plan is played, or left."""
        if not (rest := rest_of(self.here, self.rest, played)):
            return None
        here = end_of(self.here, played)
        in_order = end_of(self.start, self.plan[: -len(rest)]).shape == here.shape
        return self._replace(here=here, rest=rest) if in_order else PlanProgress.of(here, rest)

    @property
    def part(self) -> Line:
        """The moves that are left of the present stage."""
        part = self._stage()[1]
        shown = gestures(self.here, part)
        if len(shown) <= MOST_ARROWS:
            return part
        return tuple(move for it in shown[:MOST_ARROWS] for move in it.line)

    @property
    def gestures(self) -> list[Gesture]:
        return gestures(self.here, self.part)

    @property
    def shows_draw(self) -> bool:
        return DRAW in self.part and len(self.gestures) < MOST_ARROWS

    @property
    def opening(self) -> Phrase:
        """What to play, with no reason."""
        return advice(self.here, self.rest)

    @property
    def words(self) -> Phrase:
        return stage_words(self.here, self.part, stages_of(self.start, self.plan), self._stage()[0])

    @property
    def nudges(self) -> tuple[Phrase, Phrase]:
        return nudges(self.here, self.rest)

    def _stage(self) -> tuple[int, Line]:
        left = len(self.rest) - len(self.plan)
        for index, stage in enumerate(stages_of(self.start, self.plan)):
            if (left := left + len(stage.line)) > 0:
                return index, self.rest[:left]
        raise AssertionError("The stages make up the plan")


def arrows_of(table: Table, line: Line) -> list[Mark]:
    """A plan's first stage, for a picture. Each arrow starts where its card will lie by then."""
    checked = table.read_turn(line)  # it may be of another position
    guide, arrows = PlanProgress.of(table, checked), list[Mark]()
    for before, _, _, cards, source, target in guide.gestures:
        goes_home = target == HOME
        tail = Spot(source, len(before.pile(source)) - (1 if goes_home else len(cards)))
        arrows.append(
            (tail, home_spot(cards[0], before) if goes_home else top_spot(target, before))
        )
    draw = Spot(STOCK), top_spot(WASTE, end_of(table, guide.part))
    return arrows + [draw] * guide.shows_draw
