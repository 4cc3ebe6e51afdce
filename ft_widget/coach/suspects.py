"""The costliest mistakes of several games, in a fraction of the time that reviews would take.

A review plays whole games from every turn, to draw the odds. Here quick estimates pick the
suspects, and only the likeliest are tested with whole games.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

from ..engine import Game, Line, Node, first_turn
from ..search import COSTLY, complete, nothing_hidden
from ..strategies import AnalysedPlan
from .judging import judge
from .reviews.findings import Note
from .reviews.turns import Turn, turns_of
from .solving import last_win

_SEED, _TEST_SEED = 0, 1  # on the same shuffles, a move suspected by bad luck would fail its test
_SURE = 2.3  # standard errors that a note needs


class Suspect(NamedTuple):
    """A turn that may have cost."""

    estimate: float  # of the loss
    test: Callable[[], Note | None]  # None unless it clearly cost. The answer is kept.


def suspects_in(game: Game) -> list[Suspect]:
    return [*_costly_turns(game.nodes), *_thrown_endgame(game.nodes)]


def _costly_turns(nodes: Sequence[Node]) -> Iterator[Suspect]:
    for turn in turns_of(nodes, _SEED):
        if turn.share_kept < 1:
            turn.chance = 1 / (1 + math.exp(-turn.baseline_logit))
            if (estimate := turn.chance * (1 - turn.share_kept)) >= COSTLY:
                yield Suspect(estimate, cache(partial(_test_turn, nodes, turn)))


def _thrown_endgame(nodes: Sequence[Node]) -> Iterator[Suspect]:
    """Where nothing is hidden, one move can lose a sure win."""
    if not (ending := [it for it in nodes if nothing_hidden(it.position)])[1:]:
        return
    moves = [it.move for it in ending[1:]]
    found = complete(last_win([it.position for it in ending], moves))
    if found and found.step < len(moves):
        step, played = len(nodes) - len(ending) + found.step, (moves[found.step],)
        yield Suspect(1, cache(partial(_test, nodes, step, played, found.line)))


def _test_turn(nodes: Sequence[Node], turn: Turn) -> Note | None:
    worst = turn.worst()
    return worst and _test(nodes, worst.step, worst.played, worst.better)


def _test(nodes: Sequence[Node], step: int, played: Line, better: Line) -> Note | None:
    view = nodes[step].view(_TEST_SEED)
    contrast = complete(judge(view, played, first_turn(better))).contrast
    if not contrast.figures.leads_by(COSTLY, _SURE):
        return None
    return Note.of(step, nodes[step].position, AnalysedPlan(view, played), better, contrast)
