"""The chance of winning: how often `planner` wins on shuffles of the unseen cards."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from .. import search
from ..engine import Game, GameError, Line, Position, View, as_view, check_count, table_of
from ..search import PATIENCE
from ..texts import Phrase, percent, say
from .intervals import wilson
from .words.reasons import explain

_PLANS = 4  # that the board shows
_FINEST = 2000  # shuffles, after which the board's odds are left as they are
_BATCH = 5  # shuffles between two looks at the clock
_PAUSE = 0.3  # seconds between two results for the board


@dataclass(frozen=True)
class Odds:
    """A chance of winning from 0 to 1, and its 95% interval."""

    chance: float
    low: float
    high: float

    def __str__(self) -> str:
        chance, low, high = (percent(share) for share in (self.chance, self.low, self.high))
        return chance if self.low == self.high else f"{chance} (95% interval: {low} to {high})"

    def __repr__(self) -> str:
        return f"<Odds: {self}>"


class Plan(NamedTuple):
    line: Line
    reason: Phrase
    chance: float
    low: float
    high: float


@dataclass(eq=False)
class Prospect:
    """A way to finish a turn, and whether `planner` then wins, shuffle by shuffle.

    The prospects of one turn meet the same shuffles, so their wins can be compared in pairs.
    """

    view: View
    line: Line
    patience: int = PATIENCE
    wins: list[bool] = field(default_factory=list)

    def sample(self, shuffles: int) -> None:
        """Play on until there are so many results."""
        play = partial(search.wins, self.view, self.line, patience=self.patience)
        missing = shuffles - len(self.wins)
        if is_open(self.view):  # every shuffle is the same
            self.wins += (self.wins[:1] or play(0, 1)) * missing
        elif missing > 0:
            self.wins += play(len(self.wins), missing)

    @property
    def odds(self) -> Odds:
        wins, shuffles = sum(self.wins), len(self.wins)
        chance = wins / shuffles
        return Odds(chance, *((chance, chance) if is_open(self.view) else wilson(wins, shuffles)))


def odds(game: Game | Position | View, *, samples: int = 300, seed: int | None = None) -> Odds:
    """The chance that `planner` wins from here, judged by what a player can see."""
    view, samples = as_view(game, seed), check_count(samples, "samples")
    check_compiled()
    lines = search.plans(view, 1) if view.status == "playing" else []
    if not lines:
        return Odds(*[float(view.status == "won")] * 3)
    prospect = Prospect(view, lines[0])
    prospect.sample(samples)
    return prospect.odds


def weigh_plans(view: View) -> Iterator[list[Plan]]:
    """The best few plans, the likeliest to win first, again and again with finer odds."""
    check_compiled()
    lines = search.plans(view, _PLANS) if view.status == "playing" else []
    prospects = {Prospect(view, line): explain(table_of(view), line) for line in lines}
    due = time.monotonic() + _PAUSE
    for shuffles in range(_BATCH, _FINEST + 1, _BATCH):
        for prospect in prospects:
            prospect.sample(shuffles)
        if shuffles == _FINEST or time.monotonic() > due:
            plans = [Plan(each.line, why, **vars(each.odds)) for each, why in prospects.items()]
            yield sorted(plans, key=lambda plan: -plan.chance)
            due = time.monotonic() + _PAUSE


def is_open(table: Position | View) -> bool:
    """Is nothing hidden? The last card of the stock is known by elimination."""
    return table.stock_count <= 1


def check_compiled() -> None:
    if not search.compiled():
        raise GameError(say("review.too_slow"))
