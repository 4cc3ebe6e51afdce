"""A plan, analysed once: its gestures, aims, stages and arrows, and where each card ends up.

A Hint draws its arrows from this analysis, and the coach makes its words from it.
"""

from __future__ import annotations

from collections.abc import Hashable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, takewhile
from typing import Literal, NamedTuple

from ..engine import (
    DRAW,
    HOME,
    STOCK,
    WASTE,
    Card,
    GameError,
    Line,
    Mark,
    Spot,
    Table,
    between,
    breaks,
    top_spot,
)
from .aims import Aim, columns_emptied, find_aims
from .gestures import Gesture, cards_and_runs, join_cards_going_home, moves_of

MOST_ARROWS = 3  # in one stage


class Stage(NamedTuple):
    """A part of a plan that is shown at one time."""

    line: Line
    gestures: list[Gesture]
    number: int = 1  # among the plan's stages
    first_arrow: int = 1  # the number of its next arrow, which is higher once it is begun

    @property
    def shows_draw(self) -> bool:
        """Does it end with a draw, and have room for the draw's arrow?"""
        return DRAW in self.line and len(self.gestures) < MOST_ARROWS


class PlacedCard(NamedTuple):
    """A card and where it lay as the turn began, which tells it from its twin."""

    card: Card
    pile: str
    depth: int


Destination = PlacedCard | Literal["home", "space"]  # a PlacedCard is the card that it lands on


@dataclass(frozen=True)
class AnalysedPlan:
    """Legal moves from a table, up to their first draw. Each fact is worked out when first read."""

    table: Table
    line: Line

    @property
    def draws(self) -> bool:
        return DRAW in self.line

    @property
    def only_draws(self) -> bool:
        return self.line == (DRAW,)

    @cached_property
    def tables(self) -> list[Table]:
        """The table at the start, and after each move before the draw."""
        moves = takewhile(lambda move: move is not DRAW, self.line)
        return list(accumulate(moves, Table.after, initial=self.table))

    @property
    def end(self) -> Table:
        """The table just before the draw."""
        return self.tables[-1]

    @cached_property
    def outcome(self) -> Hashable:
        """A key for what it cannot take back. Two plans with the same key are no real choice."""
        return irreversible_key(self.end)

    def ends_like(self, other: AnalysedPlan) -> bool:
        """Do both reach the same table, whatever the order of the columns?"""
        return self.end.shape == other.end.shape

    @cached_property
    def gestures(self) -> list[Gesture]:
        return join_cards_going_home(self._steps)

    @cached_property
    def aims(self) -> list[Aim]:
        """What the whole plan achieves, the most important first."""
        return list(find_aims(self._steps, self._steps)) if self._steps else [Aim("build")]

    def aim_after(self, moves: int) -> Aim:
        """The most important aim holds until it is reached, and then the best of what is left."""
        steps = self._steps
        while steps:
            aim, count = next(iter(find_aims(steps, self._steps).items()))
            if (moves := moves - len(moves_of(steps[:count]))) < 0:
                return aim
            steps = steps[count:]
        return Aim("build")

    @cached_property
    def stages(self) -> list[Stage]:
        """The plan in parts of at most three gestures. The last part includes the draw."""
        *earlier, last = _split_into_stages(self.gestures) or [[]]
        stages = [Stage(moves_of(part), part, number) for number, part in enumerate(earlier, 1)]
        return [*stages, Stage(moves_of(last) + (DRAW,) * self.draws, last, len(stages) + 1)]

    def stage_after(self, moves: int) -> Stage:
        """What is left of the stage that so many moves lead into. Its arrows keep their numbers."""
        table = self.tables[moves]
        for stage in self.stages:
            if moves < len(stage.line):
                break
            moves -= len(stage.line)
        if not moves:
            return stage
        left = AnalysedPlan(table, stage.line[moves:])
        gestures = left.gestures[:MOST_ARROWS]  # a run that is half moved takes several arrows
        line = left.line if gestures == left.gestures else moves_of(gestures)
        made = sum(end <= moves for end in accumulate(len(it.line) for it in stage.gestures))
        return Stage(line, gestures, stage.number, made + 1)

    @cached_property
    def arrows(self) -> list[Mark]:
        """The first stage, for a picture. Each arrow starts where its card will lie by then."""
        stage = self.stages[0]
        draw = [(Spot(STOCK), top_spot(WASTE, self.end))] if stage.shows_draw else []
        return [*(gesture.arrow for gesture in stage.gestures), *draw]

    @cached_property
    def destinations(self) -> dict[PlacedCard, Destination]:
        """The cards that end up in a new place, in the order in which they first move."""
        piles = {
            name: [PlacedCard(card, name, depth) for depth, card in enumerate(pile)]
            for name, pile in self.table.sources.items()
        }

        def top_of(name: str) -> Destination:
            return piles[name][-1] if piles[name] else "space"

        was: dict[PlacedCard, Destination | None] = {}
        now: dict[PlacedCard, Destination] = {}
        for move in self.line[: len(self.tables) - 1]:
            run = piles[move.source][-move.count :]
            del piles[move.source][-move.count :]
            was.setdefault(run[0], None if move.source == WASTE else top_of(move.source))
            now[run[0]] = "home" if move.target == HOME else top_of(move.target)
            piles.setdefault(move.target, []).extend(run)
        return {card: place for card, place in now.items() if place != was[card]}

    def rest_after(self, played: Line) -> Line | None:
        """The moves that are left after `played`, or None if those moves have left the plan.

        The player may have used another space, or played the plan's moves in another order.
        """
        if DRAW in played:
            return None
        if self.line[: len(played)] == played:  # tried first, since a plan may pass a shape twice
            return self.line[len(played) :]
        here = self.table.after(played)
        for done, there in enumerate(self.tables):
            if there.shape == here.shape:
                return _with_columns_renamed(self.line[done:], there, here)
        with suppress(ValueError, GameError):
            rest = list(self.line)
            for move in played:
                rest.remove(move)
            if AnalysedPlan(here, tuple(rest)).end == self.end:
                return tuple(rest)
        return None

    @cached_property
    def _steps(self) -> list[Gesture]:
        """As `gestures`, but each card that goes home has its own."""
        return list(cards_and_runs(self.tables, self.line))


def irreversible_key(table: Table) -> Hashable:
    """A key that changes with every move that cannot be taken back within a turn."""
    return table.waste, table.heights, *(len(breaks(column)) for column in table.tableau)


def _with_columns_renamed(line: Line, old: Table, new: Table) -> Line:
    """The same moves, for a table that has its columns in another order."""
    moved = [name for name in old.column_names if old.pile(name) != new.pile(name)]
    names = dict(zip(sorted(moved, key=old.pile), sorted(moved, key=new.pile), strict=True))
    return tuple(
        between(names.get(it.source, it.source), names.get(it.target, it.target), it.count)
        for it in line
    )


def _split_into_stages(gestures: list[Gesture]) -> list[list[Gesture]]:
    """Parts of at most three gestures. A part before the last ends where a column is emptied."""
    parts, rest = [], gestures
    while rest:
        part = rest[:MOST_ARROWS]
        ends = [n for n, it in enumerate(part, 1) if columns_emptied(it, gestures[0].before)]
        parts.append(part[: ends[-1]] if ends and len(rest) > MOST_ARROWS else part)
        rest = rest[len(parts[-1]) :]
    return parts
