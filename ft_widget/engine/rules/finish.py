"""The end of a game in which only foundation moves are left.

All that can go wrong is to send the wrong one of two twins first. So cards are sent home as if
a foundation took both twins, and only where that was needed is there a choice to make.
"""

from collections import Counter

from .cards import ACE, Card, card_of
from .moves import HOME, Move, between
from .table import Table

Place = tuple[str, int]  # a pile, and an index in it
_LIMIT = 2_000  # tries; the tests' endgames of all 104 cards take far fewer


def finish(table: Table) -> list[Move]:
    """Foundation moves that win the game, or none if no such line is found."""
    choices: list[dict[Card, Place]] = [] if table.stock_count else [{}]
    for _ in range(_LIMIT):
        if not choices:
            break
        seconds = choices.pop()
        line, clash = _send_home(table, seconds)
        if table.home + len(line) == 104:
            if not clash:
                return line
            card = table.pile(clash[0][0])[clash[0][1]]
            choices += [seconds | {card: place} for place in clash[::-1]]
    return []


def _send_home(table: Table, seconds: dict[Card, Place]) -> tuple[list[Move], list[Place]]:
    """As many moves as can be made, and the first twins that had to share a foundation.

    `seconds` has the twin that must go last, where that is settled.
    """
    piles = {name: list(pile) for name, pile in table.sources.items()}
    home = Counter(table.pile(HOME))
    sent: dict[Card, Place] = {}
    line: list[Move] = []
    clash: list[Place] = []

    def send(name: str) -> None:
        card = piles[name].pop()
        home[card] += 1
        sent[card] = name, len(piles[name])
        line.append(between(name, HOME))

    def below(card: Card) -> int:
        return 2 if card.rank == ACE else home[card_of(card.rank - 1, card.suit)]

    def fits(name: str) -> bool:
        card, place = piles[name][-1], (name, len(piles[name]) - 1)
        return below(card) > max(home[card], seconds.get(card) == place)

    while True:
        before = len(line)
        for name, pile in piles.items():
            while pile and fits(name):
                send(name)
        if len(line) == before:
            twins = (n for n, p in piles.items() if p and p[-1] in sent and p[-1] not in seconds)
            if (twin := next(twins, None)) is None:
                return line, clash
            clash = clash or [sent[piles[twin][-1]], (twin, len(piles[twin]) - 1)]
            send(twin)
