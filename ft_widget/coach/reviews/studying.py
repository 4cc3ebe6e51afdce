"""The work of a review, from a game to its findings."""

import math

from ...engine import Game, quote
from ...search import Slices, part
from .falls import falls
from .findings import Findings, Split
from .foresight import Foresight
from .hindsight import last_win, thrown_away
from .turns import turns_of

_LEAST_KEPT = 0.16  # so that one turn takes at most 60% of the accuracy


def study(game: Game, seed: int = 0) -> Slices[Findings]:
    """Review a game's whole current line."""
    if not isinstance(game, Game):
        raise TypeError(f"A review needs a Game, such as board.game, not {quote(game)}")
    game = game.copy()
    nodes, turns = game.nodes, []
    yield 0
    for turn in turns_of(nodes, seed):
        turns.append(turn)
        yield 0.15 * turn.first / len(nodes)

    foresight = Foresight(nodes, turns, seed + 1)
    yield from part(foresight.screen(), 0.15, 0.5)
    notes = yield from part(foresight.mistakes(), 0.5, 0.8)
    hindsight = yield from part(last_win([it.position for it in nodes], game.moves), 0.8, 0.92)
    thrown = thrown_away(nodes, hindsight)

    # Where nothing is hidden the solver's word is fair, and the chance is all or nothing.
    won = nodes[-1].position.status == "won"
    winnable = len(nodes) if won else hindsight.step + 1 if hindsight else 0
    hidden = turns[-1].last + 1 if turns else 0
    ending = [float(step < winnable) for step in range(hidden, len(nodes))]
    swings = yield from part(foresight.swings(ending), 0.92, 1)

    curve, play = foresight.chances() + ending, foresight.play - len(thrown)
    kept = [turn.kept for turn in turns] + [0.0] * len(thrown)
    yield 1
    return Findings(
        game=game,
        curve=tuple(enumerate(curve)),
        notes=notes + thrown,
        luck=swings,
        hindsight=hindsight,
        accuracy=round(100 * math.sqrt(math.prod(max(it, _LEAST_KEPT) for it in kept)), 1),
        split=Split(curve[0], play, curve[-1] - curve[0] - play, curve[-1]),
        falls=falls(curve, notes + thrown, foresight.slips),
    )
