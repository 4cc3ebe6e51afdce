"""From the search's steps to the engine's moves. The engine plays each one, and so checks it."""

from collections.abc import Iterable

from ..engine import (
    COLUMNS,
    DRAW,
    HOME,
    WASTE,
    Line,
    Move,
    Position,
    move_run,
    send_safe_cards_home,
    table_of,
)
from .kernels.memory import DRAW_STEP, STEP_BASE
from .shorten import shorten

_SOURCES, _TARGETS = (*COLUMNS, WASTE), (*COLUMNS, HOME)


def spell_out(position: Position, steps: Iterable[int]) -> Line:
    """The single moves of some steps, with the safe cards' moves home that steps leave unsaid."""
    start, line = position, []

    def play(moves: Iterable[Move]) -> None:
        nonlocal position
        for move in moves:
            position = position.after(move)
            line.append(move)

    play(send_safe_cards_home(table_of(position)))
    for step in steps:
        play(_moves_of(position, step))
        play(send_safe_cards_home(table_of(position)))
    return tuple(shorten(start, line))


def _moves_of(position: Position, step: int) -> list[Move]:
    if step == DRAW_STEP:
        return [DRAW]
    rest, source = divmod(step, STEP_BASE)
    count, target = divmod(rest, STEP_BASE)
    return move_run(table_of(position), _SOURCES[source], _TARGETS[target], count)
