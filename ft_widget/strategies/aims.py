"""What a plan achieves."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..engine import HOME, WASTE, Card, Table, breaks
from .gestures import Gesture

LOW_RANK = 5  # a card up to this rank is worth digging for
# The most important first.
_AIM_KINDS = ("win", "empty", "free", "dig", "save", "homes", "home", "uncover", "regain", "build")


class Aim(NamedTuple):
    """Something that a plan achieves, such as to empty a column or to free a card."""

    kind: str
    card: Card | None = None
    number: int = 0  # a column, or a count of cards

    @property
    def is_obvious(self) -> bool:
        """Would naming it only restate the moves?"""
        return self.kind not in ("empty", "free", "uncover", "dig")


def find_aims(steps: Sequence[Gesture], whole: Sequence[Gesture]) -> dict[Aim, int]:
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
    yield from (Aim("empty", number=int(it)) for it in columns_emptied(step, whole[0].before))
    if len(after.spaces) > len(before.spaces):
        yield Aim("regain")
    for old, new in zip(before.tableau, after.tableau, strict=True):
        for card in (old[at] for at in breaks(old)[len(breaks(new)) :]):
            if card != step.cards[0] and _is_gained(card, whole):
                yield Aim("free" if card.rank <= LOW_RANK else "uncover", card)


def columns_emptied(gesture: Gesture, start: Table) -> list[str]:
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
