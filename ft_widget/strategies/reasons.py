"""Why a plan is good. Every claim is read off the tables that the plan passes through."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from ..engine.cards import ACE, Card, card_of
from ..engine.moves import COLUMNS, DRAW, HOME, WASTE, Move
from ..engine.shortcuts import run_length
from ..engine.table import Pile, Table, pile_name
from ..texts import Phrase, join, say
from .words import describe, listed, tables_along

_LOW = 4  # up to this rank, a card is worth digging for


def reason_of(strategy: object, table: Table, line: Sequence[Move]) -> Phrase:
    """The reason for a line that came without one. We cannot know a user's, so we give none."""
    if strategy == "cautious":
        return explain(table, line)
    what = describe(table, line)
    if strategy == "greedy":
        return join([what, say(f"hints.greedy_{_rule_of_the_book(table, line[0])}")])
    return join([what, say("hints.random")]) if strategy == "random" else what


def _rule_of_the_book(table: Table, move: Move) -> str:
    if move is DRAW:
        return "draw"
    if move.target == HOME:
        return "home"
    if table.pile(move.target):
        return "build"
    return "space" if table.stock_count else "shuffle"


def explain(table: Table, line: Sequence[Move]) -> Phrase:
    """What to play, what that gains, and why it passes over an obvious move if it does."""
    tables = tables_along(table, line)
    if tables[-1].home == 104:
        return join([describe(table, line), say("reasons.wins")])
    whys = [*islice(_gains(tables), 1), *islice(_passed_over(table, tables[-1], line), 1)]
    if not whys and line[0] is DRAW:
        whys = [_nothing_to_do(table)]
    return join([describe(table, line), *whys])


def _nothing_to_do(table: Table) -> Phrase:
    if table.legal_moves() == [DRAW]:
        return say("reasons.no_move")
    if table.waste and not _waste_can_move(table):
        return say("reasons.no_place", card=table.waste[-1])
    return say("reasons.no_gain")


def _gains(tables: list[Table]) -> Iterator[Phrase]:
    """Sentences on what a line achieves, the best first."""
    start, end = tables[0], tables[-1]
    big = [*_emptied(tables), *_dug(start, end)]
    saved = (
        start.waste[-1]
        if start.stock_count and start.waste[:-1] == end.waste != start.waste
        else None
    )
    if len(tables) == 2 and not big:
        yield from _one_move(start, end, saved)
    if saved:
        if big and not _waste_can_move(start):
            yield say("reasons.that_so", gain=big[0], card=saved)
        big.append(say("reasons.saves", card=saved))
    if best := big[:2] or list(islice(_tidied(start, end), 1)):
        yield say("reasons.that", gain=listed(best))
    if end.home > start.home:
        yield say("reasons.to_go", count=end.home)


def _one_move(start: Table, end: Table, saved: Card | None) -> Iterator[Phrase]:
    for card in Counter(end.pile(HOME)) - Counter(start.pile(HOME)):
        if card.rank == ACE or start._is_safe(card):
            yield say("reasons.safe_ace" if card.rank == ACE else "reasons.safe", card=card)
    if saved:
        yield say("reasons.last_chance", card=saved)


def _emptied(tables: list[Table]) -> Iterator[Phrase]:
    """The columns that the line leaves empty, or else the first that it empties and uses."""
    start, end = tables[0], tables[-1]
    if len(_spaces(end)) > len(_spaces(start)):
        cleared = [name for name in _spaces(end) if start.pile(name)]
        key = "empties" if len(cleared) == 1 else "empties_many"
        yield say(f"reasons.{key}", numbers=listed(cleared))
    elif not _spaces(start) and (used := [name for table in tables for name in _spaces(table)]):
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
    if freed and (card := _lowest(freed)).rank <= _LOW:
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


def _passed_over(start: Table, end: Table, line: Sequence[Move]) -> Iterator[Phrase]:
    """Why the line leaves an obvious move unplayed, the most obvious first."""
    yield from _other_twin(start, end, line[0])
    if line[-1] is not DRAW:  # the turn is not over, so nothing is passed over yet
        return
    moves = [move for move in end.legal_moves() if move is not DRAW]
    builds = [move for move in moves if move.target != HOME and end.pile(move.target)]
    for move in moves:
        if move.target == HOME and not end._is_safe(end.pile(move.source)[-1]):
            yield _not_home(end, move.source)
    yield from (_not_built(end, move) for move in builds if move.source == WASTE)
    if end.waste and (spaces := _spaces(end)):
        yield say("reasons.keeps_space", number=spaces[0], card=end.waste[-1])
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
    elif under and (low := _lowest(under)).rank < card.rank and low not in other:
        yield say("reasons.twin_covers", card=card, low=low)
    elif len(under) + 1 < len(other) or other is start.waste or not under:
        yield say("reasons.twin_column", card=card, number=move.source)
    else:
        yield say("reasons.twin_uncovers", card=card, under=under[-1])


def _not_home(table: Table, source: str) -> Phrase:
    """A card that is not safe has a twin that wants its place, and a lower card that wants it."""
    card = table.pile(source)[-1]
    if source == WASTE or card in table.waste or card.rank == ACE + 1:
        return say("reasons.home_twin", card=card)
    return say("reasons.home_holds", card=card, lower=card_of(card.rank - 1, card.suit))


def _not_built(table: Table, move: Move) -> Phrase:
    card, column = table.pile(move.source)[-1], table.pile(move.target)
    if (low := _lowest(column)).rank < card.rank:
        why = say("reasons.buries", low=low)
    elif move.source != WASTE:
        why = say("reasons.can_wait")
    elif twins := [name for name in COLUMNS if card in table.pile(name)[-2:]]:
        why = say("reasons.place_kept", pile=pile_name(twins[0]))
    else:
        why = say("reasons.lengthens", number=move.target)
    return say("reasons.not_built", card=card, top=column[-1], why=why)


def _uncovered(old: Pile, new: Pile) -> Pile:
    """The cards of a column that lay under a card out of sequence, and no longer do."""
    kept = sum(old[:length] == new[:length] for length in range(1, len(old) + 1))
    return old[kept - 1 if kept == len(new) and new else kept : len(old) - run_length(old)]


def _waste_can_move(table: Table) -> bool:
    return any(move.source == WASTE for move in table.legal_moves())


def _columns(start: Table, end: Table) -> Iterator[tuple[Pile, Pile]]:
    return zip(start.tableau, end.tableau, strict=True)


def _spaces(table: Table) -> list[str]:
    return [name for name in COLUMNS if not table.pile(name)]


def _lowest(cards: Sequence[Card]) -> Card:
    return min(cards, key=lambda card: card.rank)
