"""The work of a review, from a game to its findings."""

from itertools import accumulate

from ...engine import Game, Position, quote
from ...pictures import Progress
from ..winning_odds import check_compiled, is_open
from .findings import Findings
from .foresight import Foresight
from .hindsight import last_win, thrown_away


def study(game: Game, progress: Progress, seed: int = 0) -> Findings:
    """Review a game's whole current line. `progress` may raise, to cancel."""
    if not isinstance(game, Game):
        raise TypeError(f"A review needs a Game, such as board.game, not {quote(game)}")
    check_compiled()
    game = game.copy()
    positions = list(accumulate(game.moves, Position.after, initial=game.start))
    hidden = [position.view(seed=seed) for position in positions if not is_open(position)]

    foresight = Foresight(hidden, game.moves, _share_of(progress, 0, 5))
    foresight.screen(_share_of(progress, 5, 55))
    notes = foresight.mistakes(_share_of(progress, 55, 80))
    luck = foresight.swings(positions, _share_of(progress, 80, 90))
    hindsight = last_win(positions, game.moves, _share_of(progress, 90, 100))
    notes += thrown_away(positions, game.moves, hindsight)

    # Where nothing is hidden the solver's word is fair, and the chance is all or nothing.
    won = positions[-1].status == "won"
    winnable = len(positions) if won else hindsight.step + 1 if hindsight else 0
    known = [float(step < winnable) for step in range(len(hidden), len(positions))]
    progress(100, 100)
    return Findings(game, tuple(enumerate(foresight.chances() + known)), notes, luck, hindsight)


def _share_of(progress: Progress, first: int, last: int) -> Progress:
    """The progress of a part that takes the whole from `first` to `last` percent."""
    return lambda done, total: progress(first + (last - first) * done // total, 100)
