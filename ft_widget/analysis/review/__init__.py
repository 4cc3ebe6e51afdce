"""Reviewing a game: what the play cost, what the cards did, and what hindsight shows."""

from __future__ import annotations

from itertools import accumulate

from ...engine.errors import quote
from ...engine.game import Game
from ...engine.position import Position
from ...texts import check_language, say
from ..odds import check_compiled, is_open
from ..progress import Progress, progress_bar, share_of
from .findings import Review
from .foresight import Foresight
from .hindsight import last_win, thrown_away


def review(game: Game, *, seed: int = 0, progress: bool = True, language: str = "en") -> Review:
    """Review a game's whole current line. The game itself is left as it is."""
    check_language(language)
    with progress_bar(say("review.reviewing"), language, show=progress) as advance:
        return study(game, advance, seed=seed, language=language)


def study(game: Game, progress: Progress, seed: int = 0, language: str = "en") -> Review:
    """As `review`, with a function of one's own to tell of progress. It may raise, to cancel."""
    if not isinstance(game, Game):
        raise TypeError(f"A review needs a Game, such as board.game, not {quote(game)}")
    check_compiled()
    game = game.copy()
    positions = list(accumulate(game.moves, Position._after, initial=game.start))
    hidden = [position.view(seed=seed) for position in positions if not is_open(position)]

    foresight = Foresight(hidden, game.moves, share_of(progress, 0, 5))
    foresight.screen(share_of(progress, 5, 55))
    notes = foresight.mistakes(share_of(progress, 55, 80))
    luck = foresight.swings(positions, share_of(progress, 80, 90))
    hindsight = last_win(positions, game.moves, share_of(progress, 90, 100))
    notes += thrown_away(positions, game.moves, hindsight)

    # Where nothing is hidden the solver's word is fair, and the chance is all or nothing.
    won = positions[-1].status == "won"
    winnable = len(positions) if won else hindsight.step + 1 if hindsight else 0
    known = [float(step < winnable) for step in range(len(hidden), len(positions))]
    progress(100, 100)
    return Review(game, foresight.chances() + known, notes, luck, hindsight, language)
