"""A line of moves in a player's words: "Move 9♠ onto 10♠, then 4♦ home, then draw." """

from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, pairwise, takewhile
from typing import NamedTuple

from ...engine import COLUMNS, DRAW, HOME, WASTE, Move, Pile, Table, pile_name
from ...texts import Phrase, join, say

_MOST_NAMED = 3  # steps in a sentence, and cards in a list


class Gesture(NamedTuple):
    """What a hand does in one go: a card moves, or a run does, through empty columns."""

    table: Table  # as it was before
    cards: Pile
    source: str
    target: str
    moves: int


def describe(table: Table, line: Sequence[Move]) -> Phrase:
    """A line's first steps as a sentence, with a count of the others. It ends at a draw."""
    steps = list(_steps(_gestures(table, line)))
    if not steps:
        return say("reasons.draw")
    named = join((words for words, _ in steps[:_MOST_NAMED]), say("reasons.then"))
    if more := sum(moves for _, moves in steps[_MOST_NAMED:]):
        return say("reasons.move_more" if more > 1 else "reasons.move_one", steps=named, count=more)
    return say("reasons.move_draw" if DRAW in line else "reasons.move", steps=named)


def name_move(table: Table, move: Move) -> str:
    """One card's move, as in "9♠ onto 10♠". A draw has no such name."""
    return join(words for words, _ in _steps(_gestures(table, [move])))


def listed(items: Sequence[str]) -> Phrase:
    """As in "A♠, 2♠ and 3♠"."""
    *most, last = items
    return join([join(most, ", "), last] if most else [last], say("reasons.and"))


def tables_along(table: Table, line: Sequence[Move]) -> list[Table]:
    """The table before a line, and after each of its moves up to the first draw."""
    moves = takewhile(lambda move: move is not DRAW, line)
    return list(accumulate(moves, Table.after, initial=table))


def _gestures(table: Table, line: Sequence[Move]) -> Iterator[Gesture]:
    tables, at = tables_along(table, line), 0
    while at < len(tables) - 1:
        here, move = tables[at], line[at]
        gesture = Gesture(here, here.pile(move.source)[-1:], move.source, move.target, 1)
        for end in range(at + 1, len(tables)):
            if line[end - 1].source == WASTE or line[end - 1].target == HOME:
                break
            gesture = _run_moved(here, tables[end], move.source, end - at) or gesture
        yield gesture
        at += gesture.moves


def _run_moved(before: Table, after: Table, source: str, moves: int) -> Gesture | None:
    """The gesture, if all that differs is that a run has left `source` for another column."""
    cards = before.pile(source)[len(after.pile(source)) :]
    others = [name for name in COLUMNS if name != source and before.pile(name) != after.pile(name)]
    if len(cards) > 1 and len(others) == 1:
        (target,) = others
        if after.pile(target) == before.pile(target) + cards:
            return Gesture(before, cards, source, target, moves)
    return None


def _steps(gestures: Iterator[Gesture]) -> Iterator[tuple[Phrase, int]]:
    """The words for each step, and its number of moves. Cards that go home in a row are one."""
    for goes_home, group in groupby(gestures, lambda gesture: gesture.target == HOME):
        if goes_home:
            homeward = list(group)
            yield say("reasons.to_home", what=_which(homeward)), len(homeward)
        else:
            yield from ((_where(gesture), gesture.moves) for gesture in group)


def _which(gestures: list[Gesture]) -> Phrase:
    """Cards that go home in a row. Only the first may need telling from its twin."""
    cards = [gesture.cards[0] for gesture in gestures]
    first = cards[0] if cards[0] in cards[1:] else _what(gestures[0])
    if len(cards) > _MOST_NAMED:
        return say("reasons.cards", first=first, count=len(cards) - 1)
    others = (say("reasons.twin") if card == last else card for last, card in pairwise(cards))
    return listed([first, *others])


def _what(gesture: Gesture) -> str:
    table, cards, source, _, _ = gesture
    if len(cards) > 1:
        return say("reasons.run", high=cards[0], low=cards[-1])
    if _shows_twice(table, cards[0], (*COLUMNS, WASTE)):
        return say("reasons.from", what=cards[0], pile=pile_name(source))
    return cards[0]


def _where(gesture: Gesture) -> Phrase:
    what, top = _what(gesture), gesture.table.top(gesture.target)
    if top is None:
        return say("reasons.to_space", what=what, number=gesture.target)
    key = "onto_twin" if _shows_twice(gesture.table, top, COLUMNS) else "onto"
    return say(f"reasons.{key}", what=what, top=top, number=gesture.target)


def _shows_twice(table: Table, card: str, piles: Sequence[str]) -> bool:
    return sum(table.top(pile) == card for pile in piles) > 1
