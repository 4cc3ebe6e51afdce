"""Judging moves and draws by what the player could see.

Every step has a prospect: the planner's way to finish the turn from there. A move costs what
the prospects after it fall short of the one before it. A draw's luck is what the turned card adds.
A few shuffles of every prospect make a shortlist, and many new shuffles test it. On the same
shuffles, the moves that were listed for their bad luck would fail the test too.
"""

from collections.abc import Hashable, Iterable, Sequence
from statistics import fmean
from typing import NamedTuple

from ... import search
from ...engine import DRAW, Move, Position, View, table_of
from ...pictures import Progress
from ...texts import join, percent, say
from ..intervals import paired, wilson
from ..winning_odds import Prospect
from ..words.move_names import name_move
from ..words.reasons import explain
from .findings import Note, Swing

_PATIENCE = 200  # of the planner in its trial games: twice as quick, and nearly as strong
_TURNS = 250_000  # played in all to screen a game, so that a long game takes no longer
_SCREEN = 120  # the most shuffles for that
_TRIAL = 300  # new shuffles for each on the shortlist
_BATCH = 40  # shuffles between two words of progress
_SHORTLIST, _MOST_NOTES, _MOST_SWINGS = 6, 5, 3
_LEAST_LOSS, _LEAST_SWING = 0.03, 0.08
_NOISE = 0.005  # the largest p that counts as clear of it


class Change(NamedTuple):
    step: int
    before: Prospect
    after: Prospect

    @property
    def size(self) -> float:
        return fmean(self.after.wins) - fmean(self.before.wins)


class Foresight:
    def __init__(self, views: Sequence[View], moves: Sequence[Move], progress: Progress) -> None:
        """`views` are those of the game's first steps, for as long as cards are hidden."""
        self._views, self._moves, self._screened = views, moves, 0
        self._prospects: dict[Hashable, Prospect] = {}
        self._plans: list[tuple[Move, ...]] = []
        for step, view in enumerate(views):
            progress(step, len(views))
            self._plans.append(search.plans(view, 1)[0])
        self._best = [self._prospect(*pair) for pair in zip(views, self._plans, strict=True)]
        self._drawn = {
            step: self._prospect(view, (DRAW,))
            for step, (view, move) in enumerate(zip(views, moves, strict=False))
            if move is DRAW
        }

    def screen(self, progress: Progress) -> None:
        turns = sum(prospect.view.stock_count for prospect in self._prospects.values())
        self._screened = min(_TURNS // (turns + 1) + 1, _SCREEN)
        _sample(self._prospects.values(), self._screened, progress)

    def chances(self) -> list[float]:
        return [prospect.odds.chance for prospect in self._best]

    def mistakes(self, progress: Progress) -> list[Note]:
        """The moves that cost most, in the order of play."""
        shortlist = sorted(self._departures(), key=lambda change: change.size)[:_SHORTLIST]
        shortlist = [change for change in shortlist if change.size <= -_LEAST_LOSS / 2]
        notes = []
        for step, before, after in self._try(shortlist, progress):
            loss = paired(before, after)
            if loss.lead >= _LEAST_LOSS and loss.p < _NOISE:
                notes.append(self._note(step, fmean(before), fmean(after)))
        return sorted(sorted(notes, key=lambda note: -note.loss)[:_MOST_NOTES])

    def swings(self, positions: Sequence[Position], progress: Progress) -> list[Swing]:
        """The draws that changed the odds most, in the order of play."""
        draws = [
            Change(step, prospect, self._best[step + 1])
            for step, prospect in self._drawn.items()
            if step + 1 < len(self._best)
        ]
        shortlist = sorted(draws, key=lambda change: -abs(change.size))[: _MOST_SWINGS + 1]
        shortlist = [change for change in shortlist if abs(change.size) >= _LEAST_SWING]
        swings = []
        for step, before, after in self._try(shortlist, progress):
            lower, higher = sorted(wilson(sum(wins), len(wins)) for wins in (before, after))
            change = fmean(after) - fmean(before)
            if lower[1] < higher[0] and abs(change) >= _LEAST_SWING:
                swings.append(Swing(step, positions[step + 1].waste[-1], change))
        return sorted(sorted(swings, key=lambda swing: -abs(swing.change))[:_MOST_SWINGS])

    def _prospect(self, view: View, line: tuple[Move, ...]) -> Prospect:
        """One for all the lines of a turn that end alike, whatever the order of columns."""
        key = table_of(view.after(line[:-1])).shape
        return self._prospects.setdefault(key, Prospect(view, line, _PATIENCE))

    def _departures(self) -> Iterable[Change]:
        """The moves that left the planner's plan, each with the best that was left of its turn.

        A player may be on to something that the planner sees only a few moves later.
        """
        kept = None
        for step in reversed(range(len(self._views))):
            best, kept = self._best[step], self._drawn.get(step, kept)
            if kept and self._moves[step] is not self._plans[step][0] and kept is not best:
                yield Change(step, best, kept)
            kept = max(kept or best, best, key=lambda prospect: sum(prospect.wins))

    def _try(
        self, changes: Sequence[Change], progress: Progress
    ) -> list[tuple[int, list[bool], list[bool]]]:
        """Each change's step, with the wins before and after it on new shuffles."""
        first = self._screened
        _sample([side for _, *sides in changes for side in sides], first + _TRIAL, progress)
        return [(step, before.wins[first:], after.wins[first:]) for step, before, after in changes]

    def _note(self, step: int, before: float, after: float) -> Note:
        table, played, line = table_of(self._views[step]), self._moves[step], self._plans[step]
        cost = say(
            "review.cost_draw" if played is DRAW else "review.cost",
            move=name_move(table, played),
            before=percent(before),
            after=percent(after),
        )
        reason = join([explain(table, line), cost])
        return Note(step, played, line[0], line, reason, before - after, proved=False)


def _sample(prospects: Iterable[Prospect], shuffles: int, progress: Progress) -> None:
    counts = [*range(_BATCH, shuffles, _BATCH), shuffles]
    batches = [(prospect, count) for count in counts for prospect in prospects]
    for done, (prospect, count) in enumerate(batches):
        progress(done, len(batches))
        prospect.sample(count)
