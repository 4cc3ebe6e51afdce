"""A plan, analysed once: its gestures, aims, stages and arrows, and where each card ends up.

A Hint draws its arrows from this analysis, and the coach makes its words from it.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, groupby, takewhile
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
    Pile,
    Spot,
    Table,
    between,
    breaks,
    home_spot,
    longest_run,
    top_spot,
)

MOST_ARROWS = 3  # in one stage
_LOW_RANK = 5  # a card up to this rank is worth digging for
# The most important first.
_AIM_KINDS = ("win", "empty", "free", "dig", "save", "homes", "home", "uncover", "regain", "build")


class Gesture(NamedTuple):
    """What one arrow shows: the move of a card or a run, or several cards going home."""

    tables: list[Table]  # before its first move, and after each move
    line: Line  # a run may take several moves, through spaces
    cards: Pile  # a run's highest card comes first
    target: str

    @property
    def before(self) -> Table:
        return self.tables[0]

    @property
    def after(self) -> Table:
        return self.tables[-1]

    @property
    def source(self) -> str:
        """The pile that its first move takes from."""
        return self.line[0].source

    @property
    def arrow(self) -> Mark:
        table, goes_home = self.before, self.target == HOME
        depth = len(table.pile(self.source)) - (1 if goes_home else len(self.cards))
        head = home_spot(self.cards[0], table) if goes_home else top_spot(self.target, table)
        return Spot(self.source, depth), head


class Aim(NamedTuple):
    """Something that a plan achieves, such as to empty a column or to free a card."""

    kind: str
    card: Card | None = None
    number: int = 0  # a column, or a count of cards

    @property
    def is_obvious(self) -> bool:
        """Would naming it only restate the moves?"""
        return self.kind not in ("empty", "free", "uncover", "dig")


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
        return _join_cards_going_home(self._steps)

    @cached_property
    def aims(self) -> list[Aim]:
        """What the whole plan achieves, the most important first."""
        return list(_find_aims(self._steps, self._steps)) if self._steps else [Aim("build")]

    def aim_after(self, moves: int) -> Aim:
        """The most important aim holds until it is reached, and then the best of what is left."""
        steps = self._steps
        while steps:
            aim, count = next(iter(_find_aims(steps, self._steps).items()))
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
        return list(_cards_and_runs(self.tables, self.line))


def irreversible_key(table: Table) -> Hashable:
    """A key that changes with every move that cannot be taken back within a turn."""
    return table.waste, table.heights, *(len(breaks(column)) for column in table.tableau)


def moves_of(gestures: Sequence[Gesture]) -> Line:
    return tuple(move for gesture in gestures for move in gesture.line)


def _with_columns_renamed(line: Line, old: Table, new: Table) -> Line:
    """The same moves, for a table that has its columns in another order."""
    moved = [name for name in old.column_names if old.pile(name) != new.pile(name)]
    names = dict(zip(sorted(moved, key=old.pile), sorted(moved, key=new.pile), strict=True))
    return tuple(
        between(names.get(it.source, it.source), names.get(it.target, it.target), it.count)
        for it in line
    )


def _join_cards_going_home(steps: list[Gesture]) -> list[Gesture]:
    found: list[Gesture] = []
    for goes_home, group in groupby(steps, lambda it: it.target == HOME):
        each = list(group)
        if goes_home:  # cards that go home one after another share an arrow
            along = [each[0].before, *(it.after for it in each)]
            each = [Gesture(along, moves_of(each), tuple(it.cards[0] for it in each), HOME)]
        found += each
    return found


def _cards_and_runs(tables: list[Table], line: Line) -> Iterator[Gesture]:
    """A gesture for each move, except that moves which only carry a run make one gesture."""
    start = 0
    while start < len(tables) - 1:
        move = line[start]
        cards = tables[start].pile(move.source)[-move.count :]
        gesture = Gesture(tables[start : start + 2], (move,), cards, move.target)
        for end in range(start + 1, len(tables)):
            if line[end - 1].source == WASTE or line[end - 1].target == HOME:
                break
            gesture = _as_run(tables[start : end + 1], line[start:end]) or gesture
        yield gesture
        start += len(gesture.line)


def _as_run(tables: list[Table], line: Line) -> Gesture | None:
    """The moves as one gesture, if they only move a run that the board could move in one drag."""
    before, after, source = tables[0], tables[-1], line[0].source
    cards = before.pile(source)[len(after.pile(source)) :]
    changed = [
        it for it in before.column_names if it != source and before.pile(it) != after.pile(it)
    ]
    if len(cards) > 1 and len(changed) == 1:
        (target,) = changed
        room = longest_run(before, target)
        if after.pile(target) == before.pile(target) + cards and len(cards) <= room:
            return Gesture(tables, line, cards, target)
    return None


def _split_into_stages(gestures: list[Gesture]) -> list[list[Gesture]]:
    """Parts of at most three gestures. A part before the last ends where a column is emptied."""
    parts, rest = [], gestures
    while rest:
        part = rest[:MOST_ARROWS]
        ends = [n for n, it in enumerate(part, 1) if _columns_emptied(it, gestures[0].before)]
        parts.append(part[: ends[-1]] if ends and len(rest) > MOST_ARROWS else part)
        rest = rest[len(parts[-1]) :]
    return parts


def _find_aims(steps: Sequence[Gesture], whole: Sequence[Gesture]) -> dict[Aim, int]:
    """What a plan's last steps achieve, the most important first, and in how many steps."""
    end, numbered = whole[-1].after, list(enumerate(steps, 1))
    aims = {Aim("build"): len(steps)}
    for count, step in numbered:
        for aim in _aims_in_columns(step, whole):
            aims.setdefault(aim, count)
    if end.home == 104:
        aims[Aim("win")] = len(steps)
    for one, several, cards in (
        ("save", "dig", {count: it.cards[0] for count, it in numbered if it.source == WASTE}),
        ("home", "homes", {count: it.cards[0] for count, it in numbered if it.target == HOME}),
    ):
        if cards:
            aim = Aim(several, number=len(cards)) if len(cards) > 1 else Aim(one, cards[max(cards)])
            aims[aim] = max(cards)

    def order(aim: Aim) -> tuple[int, bool, int]:
        is_filled_again = aim.kind == "empty" and bool(end.pile(str(aim.number)))
        return _AIM_KINDS.index(aim.kind), is_filled_again, aim.card.rank if aim.card else 0

    return {aim: aims[aim] for aim in sorted(aims, key=order)}


def _aims_in_columns(step: Gesture, whole: Sequence[Gesture]) -> Iterator[Aim]:
    before, after = step.before, step.after
    yield from (Aim("empty", number=int(it)) for it in _columns_emptied(step, whole[0].before))
    if len(after.spaces) > len(before.spaces):
        yield Aim("regain")
    for old, new in zip(before.tableau, after.tableau, strict=True):
        for card in (old[at] for at in breaks(old)[len(breaks(new)) :]):
            if card != step.cards[0] and _is_gained(card, whole):
                yield Aim("free" if card.rank <= _LOW_RANK else "uncover", card)


def _columns_emptied(gesture: Gesture, start: Table) -> list[str]:
    """Those that it makes into new spaces, and that were not filled since the `start`."""
    before, after = gesture.before, gesture.after
    gained = after.spaces if len(after.spaces) > len(before.spaces) else ()
    return [it for it in gained if before.pile(it) and before.pile(it)[:1] == start.pile(it)[:1]]


def _is_gained(card: Card, whole: Sequence[Gesture]) -> bool:
    """Does the plan play such a card, or leave more of them on top than it found?"""
    if any(card in it.cards for it in whole):
        return True
    ends = whole[0].before, whole[-1].after
    found, left = (sum(table.top(name) == card for name in table.column_names) for table in ends)
    return left > found
