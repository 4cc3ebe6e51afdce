"""Turns the search's steps into a line of the engine's moves that is pleasant to watch.

The engine plays every move on the way, and so checks the search.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ..engine import (
    COLUMNS,
    DRAW,
    HOME,
    STOCK,
    WASTE,
    Card,
    Line,
    Move,
    Position,
    Table,
    between,
    longest_run,
    move_run,
    run_length,
    send_safe_cards_home,
)
from .messages import SearchStep


class _StepMoves(NamedTuple):
    """The moves of one step, or of the safe cards that go home after it."""

    moves: list[Move]
    piles: set[str]  # the piles that they change
    twin_to_twin: int = 0  # how many cards move, if they only go from one twin onto the other


def line_of(position: Position, steps: Iterable[SearchStep]) -> Line:
    """The moves of the steps. It adds the safe cards' moves home, which steps leave out."""
    groups, _ = _play_steps(position, steps)
    return tuple(shorten(position, [move for group in groups for move in group.moves]))


def line_of_turn(position: Position, steps: Iterable[SearchStep]) -> Line:
    """Like `line_of`, but without the moves from twin to twin that could be made later."""
    groups, end = _play_steps(position, steps)
    line, changed = list[Move](), set[str]()
    for moves, piles, twin_to_twin in reversed(groups):
        if not twin_to_twin or piles & changed or twin_to_twin > longest_run(end):
            line[:0] = moves
            changed |= piles
    return tuple(shorten(position, line))


def _play_steps(
    position: Position, steps: Iterable[SearchStep]
) -> tuple[list[_StepMoves], Position]:
    groups = []
    for step in (None, *steps):  # safe cards also go home before the first step
        if step is not None:
            groups.append(_moves_of_step(position, step))
            position = position.after(groups[-1].moves)
        if safe := send_safe_cards_home(position):
            groups.append(_StepMoves(safe, {move.source for move in safe}))
            position = position.after(safe)
    return groups, position


def _moves_of_step(table: Table, step: SearchStep) -> _StepMoves:
    if not (count := step.cards):
        return _StepMoves([DRAW], {WASTE})
    source = (*table.column_names, WASTE)[step.source]
    target = (*table.column_names, HOME)[step.target]
    between_columns = source != WASTE and target != HOME
    uncovered = table.pile(source)[-count - 1 : -count]
    onto_twin = between_columns and uncovered and uncovered == table.pile(target)[-1:]
    moves = move_run(table, source, target, count)
    return _StepMoves(moves, {source, target}, count if onto_twin else 0)


# Shortening a line
#
# A move names piles, so it may mean something else once an earlier move is left out. Each move is
# therefore read as an intent: this very card goes onto that one, to a space, or home. When one
# intent is left out the others still make sense, and those that can no longer be played drop out.

_Piles = dict[str, list[int]]  # by name. Cards are numbered, so that twins can be told apart.


class _MoveIntent(NamedTuple):
    card: int  # if a run moves, this is its highest card
    move: Move
    onto: int | None = None  # the card that it is built on


class _NumberedCards(NamedTuple):
    faces: list[Card]  # by number
    sources: tuple[str, ...]  # the names of the columns and the waste
    runs: bool  # may a run move together?

    def face_up(self, piles: _Piles) -> list[list[Card]]:
        return [[self.faces[card] for card in piles[name]] for name in self.sources]

    def find(self, piles: _Piles, card: int, likely: str) -> tuple[str | None, int]:
        """The card's pile, and how many cards would move with it. (None, 0) if it cannot move."""
        for name in (likely, *self.sources):
            if card in (pile := piles[name]):
                if (count := len(pile) - pile.index(card)) == 1:
                    return name, count
                if self.runs and name != WASTE:
                    length = run_length(tuple(self.faces[each] for each in pile))
                    return (name, count) if count <= length else (None, 0)
                break
        return None, 0


def shorten(position: Position, line: Sequence[Move]) -> list[Move]:
    """A line to the same position, in which no card makes a needless move or stop."""
    if {move.target for move in line[:-1]}.isdisjoint(move.source for move in line[1:]):
        return list(line)  # no card moves twice
    cards, start = _number_cards(position)
    end, intents = _copy_piles(start), []
    for move in line:
        onto = end[move.target][-1] if move.target in COLUMNS and end[move.target] else None
        intents.append(_MoveIntent(_move_cards(end, move), move, onto))

    goal, length = cards.face_up(end), None
    while length != len(intents):  # until a whole pass saves nothing
        piles, index, length = _copy_piles(start), 0, len(intents)
        while index < len(intents):
            for variant in _without_first_stop(intents[index:]):
                shorter = _play_intents(cards, reached := _copy_piles(piles), variant)
                if shorter is not None and cards.face_up(reached) == goal:
                    intents[index:] = shorter
                    break
            else:
                _move_cards(piles, intents[index].move)
                index += 1
    return [intent.move for intent in intents]


def _number_cards(position: Position) -> tuple[_NumberedCards, _Piles]:
    sources, faces = tuple(position.sources), list[Card]()
    piles: _Piles = {HOME: []}
    for name in (*sources, STOCK):
        pile = position.pile(name)
        piles[name] = list(range(len(faces), len(faces) + len(pile)))
        faces += pile
    return _NumberedCards(faces, sources, position.rules.runs), piles


def _without_first_stop(intents: list[_MoveIntent]) -> Iterator[list[_MoveIntent]]:
    """If the first card moves again later, it may stay put until then, or go there at once."""
    first, *rest = intents
    if first.move.target in COLUMNS:
        for index, intent in enumerate(rest):
            if intent.card == first.card:
                yield rest
                if intent.move.target != HOME:  # moves home keep their order, so they stay legal
                    yield [intent, *rest[:index], *rest[index + 1 :]]
                return


def _play_intents(
    cards: _NumberedCards, piles: _Piles, intents: list[_MoveIntent]
) -> list[_MoveIntent] | None:
    """Play the intents that can be played, and return those. None if a move home fails."""
    played = []
    for card, move, onto in intents:
        if move is not DRAW:
            source, count = cards.find(piles, card, move.source)
            if onto is None:
                target, depth = _home_or_space(piles, move), 1
            else:
                target, depth = cards.find(piles, onto, move.target)
            is_there = source == move.target and count == len(piles[source])
            is_illegal = depth > 1 or target == WASTE or (target == HOME and count > 1)
            if source is None or target is None or is_there or is_illegal:
                if move.target == HOME:
                    return None
                continue
            move = between(source, target, count)
        _move_cards(piles, move)
        played.append(_MoveIntent(card, move, onto))
    return played


def _home_or_space(piles: _Piles, move: Move) -> str | None:
    """The target of a move that builds on no card. If its space is taken, another will do."""
    if move.target == HOME:
        return HOME
    return next((name for name in (move.target, *COLUMNS) if piles.get(name) == []), None)


def _move_cards(piles: _Piles, move: Move) -> int:
    """Make the move, and return the highest card that moved."""
    source, count = piles[move.source], move.count
    piles[move.target] += (cards := source[-count:])
    del source[-count:]
    return cards[0]


def _copy_piles(piles: _Piles) -> _Piles:
    return {name: pile.copy() for name, pile in piles.items()}
