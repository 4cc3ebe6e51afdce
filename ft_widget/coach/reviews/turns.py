"""One turn of a game beside the coach's.

Whole games on shuffles give true odds, but noisy ones. The expert's quick guess is steady, but
it is no odds. So whole games set the level, and guesses tell small differences apart.
"""

import math
from collections.abc import Hashable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ... import search
from ...engine import DRAW, Line, Node
from ...strategies import expert_line
from ..facts.crux import endings
from ..facts.gestures import end_of
from ..facts.prospects import RolloutStats, lead, quick_estimate

_PATIENCE = 200  # of the planner in the whole games: twice as quick, and a little weaker
_SHUFFLES = 80  # for each guess
_STEADY = 80  # whole games that weigh as much as the guess at a difference
_FLOOR = 0.01  # so that a guess near 0 makes no wild ratio
_NEAR, _FADING, _MOST_LENT = 4, 0.5, 40  # turns that lend games, their weight a turn, and games


class Departure(NamedTuple):
    """A gesture that left a better plan."""

    step: int
    played: Line
    better: Line
    finished: Line  # `played`, with the best end that was left to the turn


class Turn:
    """`nodes` run from its start to where the player drew, or to where the record ends."""

    def __init__(self, nodes: Sequence[Node], first: int, seed: int, *, drew: bool) -> None:
        self.first, self.last, self.drew = first, first + len(nodes) - 1, drew
        self._nodes, self._seed = nodes, seed
        self._moves = tuple(node.move for node in nodes[1:])
        self._guesses: dict[Hashable, float] = {}
        self.view = view = nodes[0].view(seed)
        self.level = RolloutStats(view, search.plans(view, 1)[0], _PATIENCE, stops=())
        self.chance = 0.0  # as the turn starts; see `settle`
        self.best = expert_line(view)
        self.played = self._moves + ((DRAW,) if drew else search.plans(nodes[-1].view(), 1)[0])
        self.departs = not self._is_alike(self.played, self.level.line)
        self.own = (
            RolloutStats(view, self.played, _PATIENCE, stops=()) if self.departs else self.level
        )

    @property
    def kept(self) -> float:
        """The share of the best plan's chance that the player's turn keeps."""
        if self._is_alike(self.played, self.best):
            return 1.0
        return min((self._guess(self.played) + _FLOOR) / (self._guess(self.best) + _FLOOR), 1.0)

    @property
    def gain(self) -> float:
        """Over what `planner` would have done."""
        counted = lead(self.own.wins, self.level.wins)[0]
        share = len(self.own.wins) / (len(self.own.wins) + _STEADY)
        return share * counted + (1 - share) * (self._worth(self.played) - self.chance)

    @property
    def shortfall(self) -> float:
        if self._is_alike(self.played, self.best):
            return 0.0
        return self._worth(self.best) - self.chance - self.gain

    @property
    def outlook(self) -> float:
        return _logit(self._guess(self.level.line))

    def gain_without(self, departure: Departure, loss: float) -> float:
        """What the rest of the turn's play gained. `planner` may have made the mistake too."""
        if not self.departs:
            return loss
        return self._worth(self.played) - self.chance + self._cost(departure)

    def worst(self) -> Departure | None:
        """The gesture that seems to have cost most."""
        return max(self._departures(), key=self._cost, default=None)

    def _departures(self) -> Iterator[Departure]:
        """A gesture gets credit for the best that followed, which the planner may not have seen."""
        plans = endings(self.view, self.best, self._moves)
        made, finished = self._moves + (DRAW,) * self.drew, self.played
        for start, end in reversed(list(pairwise([*plans, len(made)]))):
            whole = self._moves[:start] + plans[start]
            if not self._is_alike(whole, finished) and self._guess(whole) > self._guess(finished):
                while start < len(made) and whole[start] is made[start]:
                    start += 1
                if played := made[start:end]:
                    yield Departure(self.first + start, played, whole[start:], finished[start:])
                finished = whole

    def _cost(self, departure: Departure) -> float:
        before = self._moves[: departure.step - self.first]
        return self._worth(before + departure.better) - self._worth(before + departure.finished)

    def _worth(self, line: Line) -> float:
        """The chance after a whole turn, by the guess."""
        return _chance(_logit(self.chance) + _logit(self._guess(line)) - self.outlook)

    def _shape(self, line: Line) -> Hashable:
        return end_of(self.view, line).shape

    def _is_alike(self, one: Line, other: Line) -> bool:
        return self._shape(one) == self._shape(other)

    def _guess(self, line: Line) -> float:
        if (shape := self._shape(line)) not in self._guesses:
            self._guesses[shape] = quick_estimate(self.view, line, _SHUFFLES)
        return self._guesses[shape]


def turns_of(nodes: Sequence[Node], seed: int) -> Iterator[Turn]:
    """Those in which cards are still hidden."""
    starts = [step for step, node in enumerate(nodes) if not step or node.move is DRAW]
    for start, end in pairwise([*starts, len(nodes)]):
        if not search.nothing_hidden(nodes[start].position):
            yield Turn(nodes[start:end], start, seed, drew=end < len(nodes))


def settle(turns: Sequence[Turn]) -> None:
    """Set each turn's chance. A guess errs alike in turns that are near, so they lend games."""
    for at, turn in enumerate(turns):
        weights = {
            it: _FADING ** abs(there - at) * min(len(it.level.wins), _MOST_LENT)
            for there, it in enumerate(turns)
            if abs(there - at) <= _NEAR
        }
        weights[turn] = len(turn.level.wins)
        sides = [(weight, it.outlook, it.level.chance) for it, weight in weights.items()]
        low, high = -12.0, 12.0
        while high - low > 1e-3:
            shift = (low + high) / 2
            excess = sum(weight * (_chance(guess + shift) - won) for weight, guess, won in sides)
            low, high = (low, shift) if excess > 0 else (shift, high)
        turn.chance = round(_chance(turn.outlook + low), 2)


def _logit(chance: float) -> float:
    return math.log((chance + _FLOOR / 2) / (1 - chance + _FLOOR / 2))


def _chance(logit: float) -> float:
    return min(max((1 + _FLOOR) / (1 + math.exp(-logit)) - _FLOOR / 2, 0.0), 1.0)
