"""From the search's steps to the engine's moves. The engine plays each one, and so checks it."""

from collections.abc import Iterable
from typing import NamedTuple

from ..engine import (
    DRAW,
    HOME,
    WASTE,
    Line,
    Move,
    Position,
    Table,
    longest_run,
    move_run,
    send_safe_cards_home,
)
from .core.messages import Step
from .shorten import shorten


class _Spelt(NamedTuple):
    moves: list[Move]
    piles: set[str]  # that it changes
    shuffled: int = 0  # the cards that it only takes from one twin to the other


def spell_out(position: Position, steps: Iterable[Step]) -> Line:
    """The moves of some steps, with the safe cards' moves home that steps leave unsaid."""
    spelt, _ = _spell(position, steps)
    return tuple(shorten(position, [move for step in spelt for move in step.moves]))


def spell_turn(position: Position, steps: Iterable[Step]) -> Line:
    """As `spell_out`, but with no shuffle from twin to twin that could as well be made later."""
    spelt, end = _spell(position, steps)
    line, changed = list[Move](), set[str]()
    for moves, piles, shuffled in reversed(spelt):
        if not shuffled or piles & changed or shuffled > longest_run(end):
            line[:0] = moves
            changed |= piles
    return tuple(shorten(position, line))


def _spell(position: Position, steps: Iterable[Step]) -> tuple[list[_Spelt], Position]:
    spelt = []
    for step in (None, *steps):
        if step is not None:
            spelt.append(_spell_step(position, step))
            position = position.after(spelt[-1].moves)
        if safe := send_safe_cards_home(position):
            spelt.append(_Spelt(safe, {move.source for move in safe}))
            position = position.after(safe)
    return spelt, position


def _spell_step(table: Table, step: Step) -> _Spelt:
    if not (count := step.cards):
        return _Spelt([DRAW], {WASTE})
    source, target = (
        (*table.column_names, WASTE)[step.source],
        (*table.column_names, HOME)[step.target],
    )
    between_columns = source != WASTE and target != HOME
    left = table.pile(source)[-count - 1 : -count]
    shuffles = between_columns and left and left == table.pile(target)[-1:]
    return _Spelt(move_run(table, source, target, count), {source, target}, count * bool(shuffles))
