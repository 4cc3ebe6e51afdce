"""What a plan gains, in a player's words."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from ...engine import ACE, COLUMNS, HOME, WASTE, Card, Pile, Table, run_length
from ...texts import Phrase, say
from .move_names import listed

_LOW = 4  # up to this rank, a card is worth digging for


def gains(tables: list[Table]) -> Iterator[Phrase]:
    """Sentences on what a line achieves, the best first."""
    start, end = tables[0], tables[-1]
    if end.home == 104:
        yield say("reasons.wins")
    big = [*_emptied(tables), *_dug(start, end)]
    saves_one = start.stock_count and len(start.waste) - len(end.waste) == 1
    saved = start.waste[-1] if saves_one else None
    if len(tables) == 2 and not big:
        yield from _one_move(start, end, saved)
    if saved:
        if big and not waste_can_move(start):
            yield say("reasons.that_so", gain=big[0], card=saved)
        big.append(say("reasons.saves", card=saved))
    if best := big[:2] or list(islice(_tidied(start, end), 1)):
        yield say("reasons.that", gain=listed(best))
    if end.home > start.home:
        yield say("reasons.to_go", count=end.home)


def _one_move(start: Table, end: Table, saved: Card | None) -> Iterator[Phrase]:
    for card in Counter(end.pile(HOME)) - Counter(start.pile(HOME)):
        if card.rank == ACE or start.is_safe(card):
            yield say("reasons.safe_ace" if card.rank == ACE else "reasons.safe", card=card)
    if saved:
        yield say("reasons.last_chance", card=saved)


def _emptied(tables: list[Table]) -> Iterator[Phrase]:
    """The columns that the line leaves empty, or else the first that it empties and uses."""
    start, end = tables[0], tables[-1]
    if len(end.spaces) > len(start.spaces):
        cleared = [name for name in end.spaces if start.pile(name)]
        key = "empties" if len(cleared) == 1 else "empties_many"
        yield say(f"reasons.{key}", numbers=listed(cleared))
    elif not start.spaces and (used := [name for table in tables for name in table.spaces]):
        card = end.pile(used[0])[0]
        key = "empties" if card == start.top(WASTE) else "clears"
        yield say(f"reasons.{key}", numbers=used[0], card=card)


def _dug(start: Table, end: Table) -> Iterator[Phrase]:
    """Cards that come out of the waste, and the lowest card that is freed in the columns."""
    taken = len(start.waste) - len(end.waste)
    if taken > 1:
        yield say("reasons.digs", count=taken)
    elif taken and end.waste and not start.stock_count:
        yield say("reasons.uncovers_waste", card=end.waste[-1])
    freed = [card for old, new in _columns(start, end) for card in _uncovered(old, new)]
    if freed and (card := lowest(freed)).rank <= _LOW:
        yield say("reasons.frees", card=card)


def _tidied(start: Table, end: Table) -> Iterator[Phrase]:
    """Smaller gains in the columns."""
    changed = [
        (name, old, new)
        for name, (old, new) in zip(COLUMNS, _columns(start, end), strict=True)
        if old and new and old != new
    ]
    for name, old, new in changed:
        if run_length(old) < len(old) and run_length(new) == len(new):
            key = "in_order" if len(new) > 1 else "one_left"
            yield say(f"reasons.{key}", number=name, card=new[0])
    for _, old, new in changed:
        if new == old[: len(new)]:
            yield say("reasons.uncovers", card=new[-1])
    for name, old, new in changed:
        if run_length(new) > run_length(old):
            yield say("reasons.builds", count=run_length(new), number=name)


def _uncovered(old: Pile, new: Pile) -> Pile:
    """The cards of a column that lay under a card out of sequence, and no longer do."""
    kept = sum(old[:length] == new[:length] for length in range(1, len(old) + 1))
    return old[kept - 1 if kept == len(new) and new else kept : len(old) - run_length(old)]


def _columns(start: Table, end: Table) -> Iterator[tuple[Pile, Pile]]:
    return zip(start.tableau, end.tableau, strict=True)


def waste_can_move(table: Table) -> bool:
    return any(move.source == WASTE for move in table.legal_moves())


def lowest(cards: Sequence[Card]) -> Card:
    return min(cards, key=lambda card: card.rank)
