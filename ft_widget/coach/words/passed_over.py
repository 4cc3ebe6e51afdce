"""Why a plan leaves an obvious move unplayed, in a player's words."""

from collections.abc import Iterator, Sequence

from ...engine import (
    ACE,
    COLUMNS,
    DRAW,
    HOME,
    WASTE,
    Card,
    Move,
    Table,
    card_of,
    pile_name,
    run_length,
)
from ...texts import Phrase, say
from .gains import lowest


def passed_over(tables: list[Table], line: Sequence[Move]) -> Iterator[Phrase]:
    """A sentence on each such move, the most obvious first."""
    start, end = tables[0], tables[-1]
    yield from _other_twin(start, end, line[0])
    yield from _held_back(start, line)
    if line[-1] is not DRAW:  # the turn is not over, so nothing is passed over yet
        return
    moves = [move for move in end.legal_moves() if move is not DRAW]
    builds = [move for move in moves if move.target != HOME and end.pile(move.target)]
    for move in moves:
        if move.target == HOME and not end.is_safe(end.pile(move.source)[-1]):
            yield _not_home(end, move.source)
    yield from (_not_built(end, move) for move in builds if move.source == WASTE)
    if end.waste and (empty := end.spaces):
        yield say("reasons.keeps_space", number=empty[0], card=end.waste[-1])
    for move in builds:
        if move.source != WASTE and run_length(end.pile(move.source)) == 1:
            yield _not_built(end, move)


def _other_twin(start: Table, end: Table, move: Move) -> Iterator[Phrase]:
    """Why this card makes the move, when its twin could have."""
    if move is DRAW or (move.target != HOME and not start.pile(move.target)):
        return
    *under, card = start.pile(move.source)
    piles = (start.pile(name) for name in (*COLUMNS, WASTE) if start.pile(name) == end.pile(name))
    other = next((pile for pile in piles if pile[-1:] == (card,)), None)
    if other is None:
        return
    if move.source == WASTE:
        if start.stock_count:
            yield say("reasons.twin_waste", card=card)
    elif under and (low := lowest(under)).rank < card.rank and low not in other:
        yield say("reasons.twin_covers", card=card, low=low)
    elif len(under) + 1 < len(other) or other is start.waste or not under:
        yield say("reasons.twin_column", card=card, number=move.source)
    else:
        yield say("reasons.twin_uncovers", card=card, under=under[-1])


def _held_back(start: Table, line: Sequence[Move]) -> Iterator[Phrase]:
    """Cards that could go home at once, but that the line builds on first."""
    for name in (move.source for move in start.legal_moves() if move.target == HOME):
        first = next((move for move in line if name in (move.source, move.target)), None)
        if name != WASTE and first and first.target == name:
            yield _holds("held_back", start.pile(name)[-1])


def _not_home(table: Table, source: str) -> Phrase:
    """A card that is not safe has a twin that wants its place, and a lower card that wants it."""
    card = table.pile(source)[-1]
    if source == WASTE or card in table.waste or card.rank == ACE + 1:
        return say("reasons.home_twin", card=card)
    return _holds("home_holds", card)


def _holds(key: str, card: Card) -> Phrase:
    return say(f"reasons.{key}", card=card, lower=card_of(card.rank - 1, card.suit))


def _not_built(table: Table, move: Move) -> Phrase:
    card, column = table.pile(move.source)[-1], table.pile(move.target)
    if (low := lowest(column)).rank < card.rank:
        why = say("reasons.buries", low=low)
    elif move.source != WASTE:
        why = say("reasons.can_wait")
    elif twins := [name for name in COLUMNS if card in table.pile(name)[-2:]]:
        why = say("reasons.place_kept", pile=pile_name(twins[0]))
    else:
        why = say("reasons.lengthens", number=move.target)
    return say("reasons.not_built", card=card, top=column[-1], why=why)
