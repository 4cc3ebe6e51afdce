"""A move as the piles that it goes between, so that a page with no rules can show it.

Cards are their places in a sorted deck. Each link learns anew which neighbours attract each other.
"""

from collections import Counter
from collections.abc import Hashable
from itertools import pairwise

from ...engine import (
    DRAW,
    FOUNDATIONS,
    HOME,
    KING,
    PLACE_IN_DECK,
    STOCK,
    WASTE,
    Move,
    Node,
    between,
)
from .coding import Decoder, Encoder

_Kinds = dict[str, tuple[Hashable, str]]  # for each pile: its looks, and its part in the last move


class Habits:
    """Weighs each pile by how often its kind has been chosen when it could be."""

    def __init__(self) -> None:
        self._offered, self._chosen = Counter[Hashable](), Counter[Hashable]()

    def write(self, coder: Encoder, kinds: _Kinds, pile: str) -> None:
        coder.choice(list(kinds).index(pile), self._weigh(kinds))
        self._note(kinds, pile)

    def read(self, coder: Decoder, kinds: _Kinds) -> str:
        self._note(kinds, pile := list(kinds)[coder.choice(self._weigh(kinds))])
        return pile

    def _weigh(self, kinds: _Kinds) -> list[int]:
        """A kind that is new starts with the rate of all that have its looks."""
        return [1 + self._rate(it, self._rate(it[0], 256)) for it in kinds.values()]

    def _note(self, kinds: _Kinds, pile: str) -> None:
        self._offered.update([*kinds.values(), *(it[0] for it in kinds.values())])
        self._chosen.update([kinds[pile], kinds[pile][0]])

    def _rate(self, kind: Hashable, guess: int) -> int:
        """In 4096ths. The guess counts as four offers."""
        return (4096 * self._chosen[kind] + 4 * guess) // (self._offered[kind] + 4)


def write_move(coder: Encoder, habits: Habits, node: Node, move: Move) -> None:
    piles = _Piles(node)
    habits.write(coder, piles.sources(), move.source)
    if move is not DRAW:
        for count, question in enumerate(piles.deeper(move.source)[: move.count], 1):
            coder.answer(count < move.count, question)
        habits.write(coder, piles.targets(move.source, move.count), _landing(node, move))


def read_move(coder: Decoder, habits: Habits, node: Node) -> Move:
    """It may be illegal."""
    piles, count = _Piles(node), 1
    if (source := habits.read(coder, piles.sources())) == STOCK:
        return DRAW
    for question in piles.deeper(source):
        if not coder.answer(question):
            break
        count += 1
    target = habits.read(coder, piles.targets(source, count))
    move = between(source, HOME if target in FOUNDATIONS else target, count)
    if _landing(node, move) not in (target, HOME):
        raise ValueError("The card belongs on another foundation")
    return move


def _landing(node: Node, move: Move) -> str:
    slot = node.position.foundation_for(node.position.pile(move.source)[-1])
    return FOUNDATIONS[slot] if move.target == HOME and slot is not None else move.target


class _Piles:
    """What the piles look like, to one who knows only the order of a sorted deck."""

    def __init__(self, node: Node) -> None:
        table, self._last = node.position, node.move
        names = (*table.column_names, WASTE, STOCK)
        self._cards = {it: [PLACE_IN_DECK[card] for card in table.pile(it)[-KING:]] for it in names}
        columns = ((it, self._cards[it]) for it in table.column_names)
        self._columns = {it: cards[-1] if cards else None for it, cards in columns}
        homes = (at // 2 * KING + height - 1 for at, height in enumerate(table.heights))
        self._homes = dict(zip(FOUNDATIONS, homes, strict=True))

    def sources(self) -> _Kinds:
        def looks(pile: str, cards: list[int]) -> Hashable:
            if pile == STOCK:
                return pile
            place = pile if pile == WASTE else cards[-2:-1] == [cards[-1] + 1]
            return "from", place, self._neighbour(cards[-1])

        return {it: (looks(it, cards), self._tie(it)) for it, cards in self._cards.items() if cards}

    def deeper(self, source: str) -> list[Hashable]:
        """For each card from the top, the question whether the one under it comes too."""
        pairs = pairwise(reversed(self._cards[source]))
        return [("deeper", under == it + 1, self._neighbour(it)) for it, under in pairs]

    def targets(self, source: str, count: int) -> _Kinds:
        card = self._cards[source][-count]

        def looks(pile: str, top: int | None) -> Hashable:
            gap = None if top is None else top - card
            return "to", pile in FOUNDATIONS, gap if gap in (None, 1, -1) else 0

        tops = (self._columns | self._homes).items()
        return {it: (looks(it, top), self._tie(it)) for it, top in tops if it != source}

    def _neighbour(self, card: int) -> str:
        if card - 1 in self._homes.values():
            return "home"
        tops = self._columns.values()
        return "column" if card + 1 in tops else "space" if None in tops else ""

    def _tie(self, pile: str) -> str:
        return "left" if pile == self._last.source else "reached" * (pile == self._last.target)
