"""The work of a review, from a game to its findings."""

import math

from ...engine import Game, history_of, quote
from ...pictures import Progress
from ..winning_odds import check_compiled
from .falls import falls
from .findings import Findings, Split
from .foresight import Foresight
from .hindsight import last_win, thrown_away
from .turns import turns_of

_LEAST_KEPT = 0.16  # so that one turn takes at most 60% of the accuracy


def study(game: Game, progress: Progress, seed: int = 0) -> Findings:
    """Review a game's whole current line. `progress` may raise, to cancel."""
    if not isinstance(game, Game):
        raise TypeError(f"A review needs a Game, such as board.game, not {quote(game)}")
    check_compiled()
    game = game.copy()
    nodes, turns = history_of(game).line, []
    progress(0, 100)
    for turn in turns_of(nodes, seed):
        turns.append(turn)
        progress(15 * turn.first // len(nodes), 100)

    foresight = Foresight(nodes, turns, seed + 1)
    foresight.screen(_share_of(progress, 15, 50))
    notes = foresight.mistakes(_share_of(progress, 50, 80))
    hindsight = last_win([it.position for it in nodes], game.moves, _share_of(progress, 80, 92))
    thrown = thrown_away(nodes, hindsight)

    # Where nothing is hidden the solver's word is fair, and the chance is all or nothing.
    won = nodes[-1].position.status == "won"
    winnable = len(nodes) if won else hindsight.step + 1 if hindsight else 0
    hidden = turns[-1].last + 1 if turns else 0
    ending = [float(step < winnable) for step in range(hidden, len(nodes))]
    swings = foresight.swings(ending, _share_of(progress, 92, 100))

    curve, play = foresight.chances() + ending, foresight.play - len(thrown)
    kept = [turn.kept for turn in turns] + [0.0] * len(thrown)
    progress(100, 100)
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


def _share_of(progress: Progress, first: int, last: int) -> Progress:
    """The progress of a part that takes the whole from `first` to `last` percent."""
    return lambda done, total: progress(first + (last - first) * done // total, 100)
