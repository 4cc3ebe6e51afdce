"""What a plan is for: its aim, and its stages of a few gestures with an aim each."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...engine import DRAW, HOME, WASTE, Card, Line, Table, breaks
from .gestures import Gesture, gestures

MOST_ARROWS = 3
_LOW = 5  # up to this rank, a card is worth digging for
# The greatest first. From "uncover" on, an aim is only a means to the next.
_KINDS = ("win", "empty", "free", "dig", "save", "homes", "home", "uncover", "regain", "build")


class Aim(NamedTuple):
    kind: str
    card: Card | None = None
    number: int = 0  # a column, or a count of cards

    @property
    def rank(self) -> tuple[int, int]:
        return _KINDS.index(self.kind), self.card.rank if self.card else 0

    @property
    def is_plain(self) -> bool:
        """Would naming it only restate the moves?"""
        return self.kind not in ("empty", "free", "uncover", "dig")

    @property
    def is_means(self) -> bool:
        return _KINDS.index(self.kind) >= _KINDS.index("uncover")


class Stage(NamedTuple):
    line: Line
    aim: Aim
    prepares: bool = False  # it is a later stage that reaches the aim


def aims_of(table: Table, line: Line) -> list[Aim]:
    """What a whole plan achieves, the greatest first."""
    plan = gestures(table, line)
    return _aims(plan, plan) if plan else [Aim("build")]


def stages_of(table: Table, line: Line) -> list[Stage]:
    """The last has the plan's draw."""
    plan, parts, at = gestures(table, line), [], 0
    while at < len(plan):
        part = plan[at : at + MOST_ARROWS]
        cleared = [n for n, it in enumerate(part, 1) if _aims([it], plan)[0].kind == "empty"]
        parts.append(part[: cleared[-1]] if cleared and len(plan) - at > MOST_ARROWS else part)
        at += len(parts[-1])
    stages: list[Stage] = []
    for part in reversed(parts):
        moves, aim = tuple(move for it in part for move in it.line), _aims(part, plan)[0]
        if not stages:
            stages.append(Stage(moves + (DRAW,) * (DRAW in line), aim))
        elif aim.is_means and not stages[0].aim.is_means:
            stages.insert(0, Stage(moves, stages[0].aim, prepares=True))
        else:
            stages.insert(0, Stage(moves, aim))
    return stages or [Stage(line[:1], Aim("build"))]


def _aims(part: Sequence[Gesture], plan: Sequence[Gesture]) -> list[Aim]:
    before, after = part[0].before, part[-1].after
    aims = [aim for it in part for aim in _in_the_columns(it, plan)]
    if after.home == 104:
        aims.append(Aim("win"))
    if taken := len(before.waste) - len(after.waste):
        aims.append(Aim("dig", number=taken) if taken > 1 else Aim("save", before.top(WASTE)))
    if home := [card for it in part if it.target == HOME for card in it.cards]:
        aims.append(Aim("homes", number=len(home)) if home[1:] else Aim("home", home[0]))
    return sorted([*aims, Aim("build")], key=lambda aim: aim.rank)


def _in_the_columns(gesture: Gesture, plan: Sequence[Gesture]) -> Iterator[Aim]:
    before, after, start = gesture.before, gesture.after, plan[0].before
    for name in before.column_names:
        old, new = before.pile(name), after.pile(name)
        if old and not new and len(after.spaces) > len(before.spaces):
            dealt = old[:1] == start.pile(name)[:1]
            yield Aim("empty", number=int(name)) if dealt else Aim("regain")
        for card in (old[at] for at in breaks(old)[len(breaks(new)) :]):
            if card != gesture.cards[0] and _gains(card, plan):
                yield Aim("free" if card.rank <= _LOW else "uncover", card)


def _gains(card: Card, plan: Sequence[Gesture]) -> bool:
    """Does the plan play such a card, or leave more of them on top than it found?"""
    if any(card in it.cards for it in plan):
        return True
    ends = plan[0].before, plan[-1].after
    found, left = (sum(table.top(name) == card for name in table.column_names) for table in ends)
    return left > found
