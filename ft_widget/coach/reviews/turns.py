"""Judging the turns of a game, and the luck of its draws, by what the player could see.

Whole games on shuffles give true odds, but noisy ones. The quick estimate is steady, but is no
chance of winning. So whole games set the level, and estimates tell small differences apart.

A few shuffles of every turn give a shortlist of suspects, and many new shuffles test those. On
the same shuffles, a turn that was listed through bad luck would fail the test too.
"""

import math
from collections.abc import Hashable, Iterator, Sequence
from functools import cache, partial
from itertools import pairwise
from typing import NamedTuple

from ... import search
from ...engine import DRAW, Line, Node
from ...search import COSTLY, Comparison, Slices, scale_progress
from ...strategies import AnalysedPlan, expert_line
from ..contrasts import Contrast, best_endings, finish_turn
from ..judging import BLUNDER
from ..rollouts import RolloutStats, lead_and_error, quick_estimate, sample_in_slices
from .findings import Note, Swing

_PATIENCE = 200  # makes `planner` twice as quick in the whole games, and a little weaker
_ESTIMATE_SHUFFLES = 80
_ESTIMATE_WEIGHT = 80  # an estimated difference counts as much as so many whole games
_FLOOR = 0.01  # so that an estimate near 0 makes no wild ratio
# A turn borrows the games of the turns near it: so many turns to each side, with a weight that
# fades by this factor for each turn, and at most so many games from each.
_NEAR, _FADING, _MOST_BORROWED = 4, 0.5, 40

# Budgets in nodes, of which a million take about a second.
_CURVE_NODES = 2_800_000  # for the odds of all the turns
_DEVIATION_NODES = 1_800_000  # for all the turns that differ from `planner`'s
_NOTES_NODES, _ONE_NOTE_NODES = 5_000_000, 1_100_000
_QUOTED_NODES = 180_000  # for one turn whose odds the review quotes
_BATCH, _MOST_SHUFFLES = 10, 300
_SHORTLIST = 8  # turns
_MOST_SWINGS, _SWING_ROUNDS, _LEAST_SWING = 3, 5, 0.15
_SURE = 2.3  # standard errors that a note needs


class Deviation(NamedTuple):
    """A gesture that left a better plan."""

    step: int
    played: Line
    better: Line
    finished: Line  # `played`, with the best end that was left to the turn


class Turn:
    """One of the player's turns, beside `planner`'s and `expert`'s.

    `nodes` run from its start to where the player drew, or to where the record ends.
    """

    def __init__(self, nodes: Sequence[Node], first: int, seed: int, *, drew: bool) -> None:
        self.first, self.last, self.drew = first, first + len(nodes) - 1, drew
        self._moves = tuple(node.move for node in nodes[1:])
        self._estimates: dict[Hashable, float] = {}
        self.view = view = nodes[0].view(seed)
        self._analyse = cache(partial(AnalysedPlan, view))
        self.baseline = RolloutStats.of_planner(view, _PATIENCE)
        self.chance = 0.0  # as the turn starts; see `_set_chances`
        self.best = expert_line(view)
        self.played = self._moves + ((DRAW,) if drew else search.plans(nodes[-1].view(), 1)[0])
        self.deviates = not self._is_alike(self.played, self.baseline.line)
        own = RolloutStats(view, self._analyse(self.played), _PATIENCE, stops=())
        self.own = own if self.deviates else self.baseline

    @property
    def share_kept(self) -> float:
        """The share of the best plan's chance that the player's turn keeps."""
        if self._is_alike(self.played, self.best):
            return 1.0
        played, best = self._estimate(self.played), self._estimate(self.best)
        return min((played + _FLOOR) / (best + _FLOOR), 1.0)

    @property
    def gain(self) -> float:
        """How much the player's turn adds to the chance, compared with `planner`'s turn."""
        counted = lead_and_error(self.own.wins, self.baseline.wins)[0]
        share = len(self.own.wins) / (len(self.own.wins) + _ESTIMATE_WEIGHT)
        return share * counted + (1 - share) * (self._chance_after(self.played) - self.chance)

    @property
    def shortfall(self) -> float:
        """How much the player's turn seems to lose, compared with `expert`'s."""
        if self._is_alike(self.played, self.best):
            return 0.0
        return self._chance_after(self.best) - self.chance - self.gain

    @property
    def baseline_logit(self) -> float:
        return _logit(self._estimate(self.baseline.line))

    def gain_without(self, deviation: Deviation, loss: float) -> float:
        """What the turn gained apart from one mistake, which `planner` may have made too."""
        if not self.deviates:
            return loss
        return self._chance_after(self.played) - self.chance + self._cost(deviation)

    def worst(self) -> Deviation | None:
        """The gesture that seems to have cost most."""
        return max(self._deviations(), key=self._cost, default=None)

    def _deviations(self) -> Iterator[Deviation]:
        """Each gesture is judged by the best ending after it, which may be the player's own."""
        endings = best_endings(self.view, self.best, self._analyse(self._moves))
        made, finished = self._moves + (DRAW,) * self.drew, self.played
        for start, end in reversed(list(pairwise([*endings, len(made)]))):
            whole = self._moves[:start] + endings[start]
            differs = not self._is_alike(whole, finished)
            if differs and self._estimate(whole) > self._estimate(finished):
                while start < len(made) and whole[start] is made[start]:
                    start += 1
                if played := made[start:end]:
                    yield Deviation(self.first + start, played, whole[start:], finished[start:])
                finished = whole

    def _cost(self, deviation: Deviation) -> float:
        before = self._moves[: deviation.step - self.first]
        better, finished = before + deviation.better, before + deviation.finished
        return self._chance_after(better) - self._chance_after(finished)

    def _chance_after(self, line: Line) -> float:
        """The chance after a whole turn: this turn's chance, shifted by the quick estimate."""
        return _chance(_logit(self.chance) + _logit(self._estimate(line)) - self.baseline_logit)

    def _is_alike(self, one: Line, other: Line) -> bool:
        return self._analyse(one).ends_like(self._analyse(other))

    def _estimate(self, line: Line) -> float:
        if (shape := self._analyse(line).end.shape) not in self._estimates:
            self._estimates[shape] = quick_estimate(self.view, line, _ESTIMATE_SHUFFLES)
        return self._estimates[shape]


def turns_of(nodes: Sequence[Node], seed: int) -> Iterator[Turn]:
    """The turns in which cards are still hidden."""
    starts = [step for step, node in enumerate(nodes) if not step or node.move is DRAW]
    for start, end in pairwise([*starts, len(nodes)]):
        if not search.nothing_hidden(nodes[start].position):
            yield Turn(nodes[start:end], start, seed, drew=end < len(nodes))


def _set_chances(turns: Sequence[Turn]) -> None:
    """Set each turn's chance, by shifting its quick estimate until it fits the whole games.

    The estimate is off by about as much in nearby turns, so their games count too.
    """
    for at, turn in enumerate(turns):
        weights = {
            it: _FADING ** abs(there - at) * min(len(it.baseline.wins), _MOST_BORROWED)
            for there, it in enumerate(turns)
            if abs(there - at) <= _NEAR
        }
        weights[turn] = len(turn.baseline.wins)
        samples = [
            (weight, it.baseline_logit, it.baseline.chance) for it, weight in weights.items()
        ]
        low, high = -12.0, 12.0
        while high - low > 1e-3:
            shift = (low + high) / 2
            excess = sum(weight * (_chance(logit + shift) - won) for weight, logit, won in samples)
            low, high = (low, shift) if excess > 0 else (shift, high)
        turn.chance = round(_chance(turn.baseline_logit + low), 2)


class TurnReviewer:
    """Finds the odds, the mistakes and the luck in a game's turns, in that order.

    `seed` must differ from that of the turns, so that the suspects are tested on new shuffles.
    """

    def __init__(self, nodes: Sequence[Node], turns: Sequence[Turn], seed: int) -> None:
        self._nodes, self._turns, self._seed = nodes, turns, seed
        self._noted: dict[Turn, tuple[int, Comparison]] = {}
        self.slips: dict[int, float] = {}  # by a turn's last step: its gain, apart from any note

    @property
    def play(self) -> float:
        """What the moves gained over `planner`'s."""
        return sum(self.slips.values()) - sum(it.lead for _, it in self._noted.values())

    def sample_every_turn(self) -> Slices[None]:
        turns = self._turns
        yield from scale_progress(
            _sample_more([turn.baseline for turn in turns], _CURVE_NODES), 0, 0.5
        )
        pairs = [it for turn in turns if turn.deviates for it in (turn.baseline, turn.own)]
        yield from scale_progress(_sample_more(pairs, _DEVIATION_NODES), 0.5, 0.95)
        quoted = [turn.baseline for turn in turns[:1]]
        yield from scale_progress(_sample_more(quoted, _QUOTED_NODES), 0.95, 1)
        _set_chances(turns)
        for turn in turns:
            self.slips[turn.last] = turn.gain
            yield 1

    def find_mistakes(self) -> Slices[list[Note]]:
        """The moves that clearly cost, in the order of play."""
        notes, spent = [], 0
        suspects = [turn for turn in self._turns if turn.shortfall >= COSTLY / 2]
        suspects = sorted(suspects, key=lambda it: -it.shortfall)[:_SHORTLIST]
        for done, turn in enumerate(suspects):
            if spent >= _NOTES_NODES:
                break
            yield (share := spent / _NOTES_NODES)
            if not (found := turn.worst()):
                continue
            view = self._nodes[found.step].view(self._seed)
            least = _ONE_NOTE_NODES * (2 if turn.shortfall >= BLUNDER else 1)
            nodes = max(least, (_NOTES_NODES - spent) // (len(suspects) - done))
            played, better, other = (
                AnalysedPlan(view, line) for line in (found.played, found.better, found.finished)
            )
            if (by_expert := finish_turn(view, played, better)) != other:
                other = max(other, by_expert, key=lambda it: quick_estimate(view, it.line))
            test = search.assess(view).compare(better.line, other.line, effort=nodes)
            contrast = yield from scale_progress(test, share, share)
            spent += contrast.ours.nodes + contrast.other.nodes
            if contrast.leads_by(COSTLY, _SURE):
                self._noted[turn] = found.step, contrast
                self.slips[turn.last] = turn.gain_without(found, contrast.lead)
                position = self._nodes[found.step].position
                notes.append(
                    Note.of(
                        found.step,
                        position,
                        played,
                        found.better,
                        Contrast(view, better, other, contrast, played=played),
                    )
                )
        return sorted(notes)

    def chances(self) -> list[float]:
        """The chance of winning at each step. A turn with a note takes the note's figures."""
        curve = []
        for turn in self._turns:
            step, before = turn.last - 1, turn.chance
            after = min(max(before + self.slips[turn.last], 0.0), 1.0)
            if turn in self._noted:
                step, contrast = self._noted[turn]
                before, after = contrast.ours.chance, contrast.other.chance
            steps = range(turn.first, turn.last + 1)
            curve += [before if at <= max(step, turn.first) else after for at in steps]
        return curve

    def find_swings(self, ending: Sequence[float]) -> Slices[list[Swing]]:
        """The draws that changed the odds most, in the order of play.

        The turns around the greatest swings get more shuffles, since noise can look like a swing.
        `ending` is the part of the curve in which nothing is hidden.
        """
        looked: set[Turn] = set()
        for done in range(_SWING_ROUNDS):
            sides = (
                [it for it in self._turns if step in (it.last, it.first - 1) and it not in looked]
                for step, *_ in self._greatest_swings(ending)
            )
            for turn in next(filter(None, sides), []):
                looked.add(turn)
                share = done / _SWING_ROUNDS
                yield from scale_progress(
                    _sample_more([turn.baseline], _QUOTED_NODES), share, share
                )
            _set_chances(self._turns)
        return sorted(self._greatest_swings(ending))

    def _greatest_swings(self, ending: Sequence[float]) -> list[Swing]:
        curve, swings = [*self.chances(), *ending], []
        for turn in self._turns:
            noted = self._noted.get(turn)
            before = noted[1].other.chance if noted else turn.chance + self.slips[turn.last]
            if turn.drew and abs(change := curve[turn.last + 1] - before) >= _LEAST_SWING:
                drawn = self._nodes[turn.last + 1].position.waste[-1]
                swings.append(Swing(turn.last, drawn, change))
        return sorted(swings, key=lambda swing: -abs(swing.change))[:_MOST_SWINGS]


def _sample_more(plans: Sequence[RolloutStats], nodes: int) -> Slices[None]:
    """Give the plans more shuffles, the same number for each, until `nodes` more are spent."""
    before = sum(stats.nodes for stats in plans)
    for shuffles in range(_BATCH, _MOST_SHUFFLES + 1, _BATCH):
        if (spent := sum(stats.nodes for stats in plans) - before) >= nodes:
            return
        yield from scale_progress(sample_in_slices(plans, shuffles), spent / nodes, spent / nodes)


def _logit(chance: float) -> float:
    return math.log((chance + _FLOOR / 2) / (1 - chance + _FLOOR / 2))


def _chance(logit: float) -> float:
    return min(max((1 + _FLOOR) / (1 + math.exp(-logit)) - _FLOOR / 2, 0.0), 1.0)
