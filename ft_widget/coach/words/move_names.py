"""Moves in a player's words: "Move 9♠ onto 10♠, then 4♦ home, then draw." """

from collections.abc import Collection, Sequence

from ...engine import DRAW, HOME, Card, Move, Table, pile_name
from ...texts import Phrase, join, say
from ..facts.gestures import Gesture, gestures, tables_along
from ..facts.stages import MOST_ARROWS

_MOST_CARDS = 3  # in a list


def describe(table: Table, line: Sequence[Move], most: int = MOST_ARROWS) -> Phrase:
    """A turn as a sentence, or its first gestures if it has more than `most`."""
    plan = gestures(table, line)
    if not plan:
        return say("reasons.draw")
    key = "start" if len(plan) > most else "move_draw" if DRAW in line else "move"
    return say(f"reasons.{key}", steps=name_gestures(plan[:most]))


def name_gestures(plan: Sequence[Gesture], alike: Collection[Card] = ()) -> Phrase:
    """As in "9♠ onto 10♠, then 4♦ home". Cards that are `alike` are named with their piles."""
    names = ((_homeward if it.target == HOME else _between_columns)(it, alike) for it in plan)
    return join(names, say("reasons.then"))


def listed(items: Sequence[str]) -> Phrase:
    """As in "A♠, 2♠ and 3♠"."""
    *most, last = items
    return join([join(most, ", "), last] if most else [last], say("reasons.and"))


def _homeward(gesture: Gesture, alike: Collection[Card]) -> Phrase:
    cards, names = gesture.cards, list[str]()
    tables = tables_along(gesture.before, gesture.line)
    key = "which" if 1 < len(cards) <= _MOST_CARDS else "from"  # "from" would seem to be of all
    for at, (card, move) in enumerate(zip(cards, gesture.line, strict=True)):
        if cards.count(card) == 1:
            names.append(_card(tables[at], card, move.source, alike, key))
        else:
            names.append(say("reasons.twin") if at and cards[at - 1] == card else card)
    if len(cards) > _MOST_CARDS:
        return say("reasons.many_home", first=names[0], count=len(cards))
    return say("reasons.to_home", what=listed(names))


def _between_columns(gesture: Gesture, alike: Collection[Card]) -> Phrase:
    table, cards, target = gesture.before, gesture.cards, gesture.target
    what = _card(table, cards[-1], gesture.source, alike)
    if len(cards) > 1:
        what = say("reasons.run", high=cards[0], low=what)
    if (top := table.top(target)) is None:
        return say("reasons.to_space", what=what, number=target)
    key = "onto_twin" if _shows_twice(table, top, table.column_names) else "onto"
    return say(f"reasons.{key}", what=what, top=top, number=target)


def _card(table: Table, card: Card, source: str, alike: Collection[Card], key: str = "from") -> str:
    if card in alike or _shows_twice(table, card, table.sources):
        return say(f"reasons.{key}", what=card, pile=pile_name(source))
    return card


def _shows_twice(table: Table, card: str, piles: Collection[str]) -> bool:
    return sum(table.top(pile) == card for pile in piles) > 1
