"""The assessment of a position: its plans, their odds, and how sure those are.

`expert` and all of the coach read it. An answer depends on the table, the seed and the effort
alone. An effort counts nodes and never seconds, and a greater one goes on from a smaller.
"""

import math
from collections.abc import Sequence
from functools import cached_property, lru_cache
from statistics import fmean

from ..engine import Card, Line, Position, Table, View
from .expert import ENDGAME_NODES, THOROUGH, contenders, race
from .outlook import COSTLY, MOST_SHUFFLES, Comparison, Outlook, outlooks
from .planner import plans
from .rollout import LATE_STOCK, RolloutStart, play_to_the_end
from .slices import Slices, complete, scale_progress
from .solver import is_lost, nothing_hidden, solve_in_slices, solve_open

_CACHED_POSITIONS = 512
LAST_CHANCE = 2  # cards in the stock, at the last draw that chance decides

# The odds that hints and plans quote: what they may cost for one plan, and their limits in shuffles
_QUOTED_NODES, _FEWEST_QUOTED, _MOST_QUOTED = 100_000, 48, 192
_QUOTED_ERROR, _FEWEST_GAMES = 0.05, 30  # of their level: its standard error, and whole games
_COSTED = 32  # shuffles that show what a rollout costs

_LOOKS = (16, 32, 64, 96, 128, 192, 256, 384, 512, 768, 1024)  # shuffles, as a comparison goes on
_STEADY, _STEADY_SHARE = 0.02, 1 / 8  # the error of a loss that is quoted: in all, or of the loss
_FIRST_GAMES = 40  # rollouts that show how many more the odds need
_SPARE_GAMES = 1.1  # since the precision of some rollouts is itself an estimate


class Assessment:
    """Get one from `assess`. Its lines are whole turns, except where nothing is hidden."""

    def __init__(self, view: View) -> None:
        self.view = view
        self._leaders: dict[int, Line] = {}

    @cached_property
    def contenders(self) -> dict[Line, int]:
        """The plans that may be the best, and how far behind each one's combined value is."""
        return contenders(self.view)

    @cached_property
    def _planned(self) -> Line:
        return plans(self.view, 1)[0]

    def leader(self, effort: int = THOROUGH) -> Slices[Line]:
        """The contender that does best. At the default effort, that is `expert`'s choice."""
        if effort not in self._leaders:
            self._leaders[effort] = yield from race(self.view, self.contenders, effort)
        return self._leaders[effort]

    def outlooks(
        self, lines: Sequence[Line], shuffles: int, *, whole: bool = False
    ) -> Slices[list[Outlook]]:
        """How each line turns out on the first so many shuffles.

        Unless the rollouts are `whole`, they are good for comparing the lines, but not for quoting.
        """
        if self.view.stock_count > LAST_CHANCE:
            starts = [RolloutStart.of(self.view, line, whole=whole) for line in lines]
            return (yield from outlooks(starts, shuffles))
        found = []
        for line in lines:
            if nothing_hidden(self.view):
                end = Position.from_table(self.view, self.view.unseen).after(line)
                verdict = "winnable" if end.home == 104 else solve_open(end.view()).verdict
                found.append(Outlook.solved(verdict))
            else:
                verdicts = self.verdicts_by_card(line).values()
                results = [fmean(it == "winnable" for it in verdicts)] * shuffles
                found.append(Outlook(results, bias=0, is_undecided="unknown" in verdicts))
            yield len(found) / len(lines)
        return found

    def verdicts_by_card(self, line: Line) -> dict[Card, str]:
        """With two cards to draw: the solver's verdict after these moves, by the next card.

        That card shows the last one too, so a move is not blamed for what `planner` would miss.
        """
        if self.view.stock_count != LAST_CHANCE:
            return {}
        orders = self.view.unseen, self.view.unseen[::-1]
        return {it[0]: _verdict(Position.from_table(self.view, it).after(line)) for it in orders}

    def quoted(self, lines: Sequence[Line]) -> Slices[list[Outlook]]:
        """The outlooks to show. A plan has the same figure, whatever it is shown with.

        `planner`'s plan has the `odds`, and short rollouts say how far the others are from it.
        """
        if nothing_hidden(self.view):
            return (yield from self.outlooks(lines, 1))
        if is_lost(self.view):
            return [Outlook.solved("unwinnable")] * len(lines)
        (sample,) = yield from self.outlooks([self._planned], _COSTED)
        affordable = _QUOTED_NODES * sample.shuffles // max(sample.nodes, 1)
        shuffles = min(max(affordable, _FEWEST_QUOTED), _MOST_QUOTED)
        if self.view.stock_count <= LATE_STOCK:
            return (yield from self.outlooks(lines, shuffles))
        own, *found = yield from self.outlooks([self._planned, *lines], shuffles)
        games = round(own.chance * (1 - own.chance) / _QUOTED_ERROR**2)
        level = yield from self.odds(max(games, _FEWEST_GAMES))
        return [it.on_level(level, own) for it in found]

    def odds(self, games: int) -> Slices[Outlook]:
        """The outlook of `planner`'s own plan, as precise as so many whole games.

        That seldom takes as many rollouts, so they are added as the precision calls for them.
        """
        if nothing_hidden(self.view) or is_lost(self.view):
            return (yield from self.quoted([()]))[0]
        line = self._planned
        if self.view.stock_count == LAST_CHANCE:
            return (yield from self.outlooks([line], games))[0]
        if games > MOST_SHUFFLES:  # the bias of rollouts would be more than such precision allows
            wins = yield from play_to_the_end(RolloutStart.of(self.view, line), range(games))
            return Outlook(wins, bias=0)
        shuffles, wanted = min(games, _FIRST_GAMES), games * _SPARE_GAMES
        while True:
            (found,) = yield from self.outlooks([line], shuffles, whole=True)
            if found.games >= wanted or shuffles == games:
                return found
            needed = max(math.ceil(shuffles * wanted / found.games), shuffles + shuffles // 8)
            shuffles = min(needed, 2 * shuffles, games)  # at first, the need is overrated

    def compare(
        self, best: Line, other: Line, *, least: float = COSTLY, effort: int = THOROUGH
    ) -> Slices[Comparison]:
        """Look at more and more shuffles, until it is settled what the other line costs.

        It stops sooner if the loss is clearly under `least`. So all who find a line costly at the
        default effort have stopped at the same shuffle, and quote the same figure.
        """
        if not nothing_hidden(self.view) and is_lost(self.view):  # whatever the rollouts believe
            return Comparison(*(yield from self.quoted([best, other])))
        share = 0.0
        for shuffles in _LOOKS:
            work = scale_progress(self.outlooks([best, other], shuffles), share, share)
            found = Comparison(*(yield from work))
            if (share := found.nodes / effort) >= 1 or _is_settled(found, least):
                break
        return found

    def quote(self, best: Line, found: Comparison) -> Slices[Comparison]:
        """A comparison on the level that is quoted for its `best` line, with the same lead."""
        if self.view.stock_count <= LATE_STOCK or found.is_exact:
            return found
        (level,) = yield from self.quoted([best])
        return found.on_level(level)


def _is_settled(found: Comparison, least: float) -> bool:
    if found.is_exact or found.lead + 2 * found.error < max(least, COSTLY + found.allowance):
        return True
    return found.is_costly and found.error <= max(_STEADY, _STEADY_SHARE * found.lead)


@lru_cache(_CACHED_POSITIONS)
def _verdict(position: Position) -> str:
    return complete(solve_in_slices(position, ENDGAME_NODES)).verdict


def assess(view: View) -> Assessment:
    """The assessment of this table, on the shuffles of this view's seed."""
    return _assessment(View(view), view.seed)


@lru_cache(_CACHED_POSITIONS)
def _assessment(table: Table, seed: int) -> Assessment:
    return Assessment(View(table, seed=seed))
