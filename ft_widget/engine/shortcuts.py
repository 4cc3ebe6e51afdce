"""One gesture of a player that stands for many moves: a run, the safe cards, or the finish."""

from collections import Counter
from collections.abc import Iterator
from functools import cache

from ..texts import say
from .cards import ACE, KING, Card, card_of
from .errors import IllegalMove
from .moves import HOME, Move, between
from .table import Table

_Place = tuple[str, int]  # a pile, and an index in it
_MOST_TRIES = 2_000  # for a finish; the tests' endgames of all 104 cards take far fewer


def longest_run(table: Table, target: str | None = None) -> int:
    """How many cards `move_run` can take to `target`, or else onto another card."""
    return KING if table.rules.runs else 1 << len(set(table.spaces) - {target})


def move_run(table: Table, source: str, target: str, count: int) -> list[Move]:
    """Moves that take the top `count` cards of `source` to `target`, through spaces if need be."""
    table.check_run(source, target, count, together=False)
    table.check_target(table.pile(source)[-count], source, target)
    if table.rules.runs:
        return [between(source, target, count)]
    spaces = [name for name in table.spaces if name != target]
    needed = (count - 1).bit_length()
    if needed > len(spaces):
        why = "rules.run_needs" if needed > 1 else "rules.run_needs_one"
        raise IllegalMove(say(why, count=count, needed=needed, free=len(spaces)))
    return list(_shuttle(count, source, target, spaces))


def _shuttle(count: int, source: str, target: str, spaces: list[str]) -> Iterator[Move]:
    """Park part of the run in a space, move the rest, and fetch the parked part."""
    if count == 1:
        yield between(source, target)
        return
    parked, (space, *others) = _best_split(count, len(spaces))[1], spaces
    yield from _shuttle(parked, source, space, others)
    yield from _shuttle(count - parked, source, target, others)
    yield from _shuttle(parked, space, target, others)


@cache
def _best_split(count: int, spaces: int) -> tuple[int, int]:
    """The fewest moves that shuttle a run, and how many cards to park first."""
    if count == 1:
        return 1, 0
    most = 2 ** (spaces - 1)
    return min(
        (2 * _best_split(part, spaces - 1)[0] + _best_split(count - part, spaces - 1)[0], part)
        for part in range(max(1, count - most), min(count - 1, most) + 1)
    )


def send_safe_cards_home(table: Table) -> list[Move]:
    """Every safe card's move home, including those that the first ones uncover."""
    line = []
    while move := next(_safe_moves(table), None):
        line.append(move)
        table = table.after(move)
    return line


def _safe_moves(table: Table) -> Iterator[Move]:
    piles = table.sources.items()
    return (between(name, HOME) for name, pile in piles if pile and table.is_safe(pile[-1]))


def finish(table: Table) -> list[Move]:
    """Foundation moves that win the game, or none if no such line is found.

    All that can go wrong is to send the wrong one of two twins first. So cards are sent home as if
    a foundation took both twins, and only where that was needed is there a choice to make.
    """
    choices: list[dict[Card, _Place]] = [] if table.stock_count else [{}]
    for _ in range(_MOST_TRIES):
        if not choices:
            break
        last = choices.pop()
        line, clash = _send_home(table, last)
        if table.home + len(line) == 104:
            if not clash:
                return line
            card = table.pile(clash[0][0])[clash[0][1]]
            choices += [last | {card: place} for place in clash[::-1]]
    return []


def _send_home(table: Table, last: dict[Card, _Place]) -> tuple[list[Move], list[_Place]]:
    """As many moves as can be made, and the first twins that had to share a foundation.

    `last` has the twin that must go last, for the cards where that has been chosen.
    """
    piles = {name: list(pile) for name, pile in table.sources.items()}
    home = Counter(table.pile(HOME))
    sent: dict[Card, _Place] = {}
    line: list[Move] = []
    clash: list[_Place] = []

    def send(name: str) -> None:
        card = piles[name].pop()
        home[card] += 1
        sent[card] = name, len(piles[name])
        line.append(between(name, HOME))

    def below(card: Card) -> int:
        return 2 if card.rank == ACE else home[card_of(card.rank - 1, card.suit)]

    def fits(name: str) -> bool:
        card, place = piles[name][-1], (name, len(piles[name]) - 1)
        return below(card) > max(home[card], last.get(card) == place)

    while True:
        before = len(line)
        for name, pile in piles.items():
            while pile and fits(name):
                send(name)
        if len(line) == before:
            twins = (n for n, p in piles.items() if p and p[-1] in sent and p[-1] not in last)
            if (twin := next(twins, None)) is None:
                return line, clash
            clash = clash or [sent[piles[twin][-1]], (twin, len(piles[twin]) - 1)]
            send(twin)
