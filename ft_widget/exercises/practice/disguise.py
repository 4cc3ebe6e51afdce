"""The same exercise with other suits and columns, so that its looks give no answer away."""

import random
from collections.abc import Iterable
from itertools import permutations

from ...engine import HOME, STOCK, SUITS, WASTE, Game, Move, Pile, Position, between, card_of
from ..lesson_record import LessonRecord

# The nine ways to give every suit another.
_CHANGES = [it for it in permutations(SUITS) if all(map(str.__ne__, it, SUITS))]


def disguised(record: Game, seed: str, repeat: int) -> Game:
    """A record from a set position, whose words name no card and no column.

    Two repeats in a row never have the same suits.
    """
    start, first = record.start, random.Random(seed).randrange(len(_CHANGES))
    suits = dict(zip(SUITS, _CHANGES[(first + repeat) % len(_CHANGES)], strict=True))
    order = random.Random(f"{seed} {repeat}").sample(start.column_names, len(start.tableau))
    piles = {it: it for it in (STOCK, WASTE, HOME)}
    piles.update(zip(order, start.column_names, strict=True))

    def cards(pile: Pile) -> list[str]:
        return [card_of(card.rank, suits[card.suit]) for card in pile]

    def moves(line: Iterable[Move]) -> list[Move]:
        return [between(piles[it.source], piles[it.target], it.count) for it in line]

    homes = {suits[suit]: heights for suit, heights in start.foundations.items()}
    tableau = [cards(start.pile(name)) for name in order]
    game = Game(
        position=Position(tableau, cards(start.waste), cards(start.stock), homes, rules=start.rules)
    )
    game.tags.update(record.tags, Trap=" ".join(moves(LessonRecord(record).trap)))
    for line in reversed(record.lines()):  # the last to be played is the main line
        game.step = 0
        game.play(moves(line))
    for node in record.nodes[0].descendants():
        if node.comment:
            game.set_comment(0, node.comment, moves(node.moves_since(record.nodes[0])))
    return game
