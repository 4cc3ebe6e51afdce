"""What a game's real choices cost, on a scale that is the same for all games, and why."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ... import search
from ...engine import Node, View
from ...search import COSTLY, Comparison, Slices
from ...strategies import PATTERNS, AnalysedPlan, best_of, count, sights, wait
from ..principles import count_by_principle, deciding_principle, pattern_of
from .turns import NOTABLE, Turn

_DECIDED = 0.95  # a choice that leaves these odds had nothing at stake
_FLOOR = 0.01  # so that odds near 0 make no wild ratio
# Losses grow as the stock runs out, so they are scaled to what they would be in mid-game.
_MID_STOCK, _STOCK_OFFSET = 32, 8
MOST_ERROR = 0.3  # of one choice, so that one blunder does not drown many games
_ACCURACY_SCALE = 0.04  # the error rate that gives an accuracy of 100/e
_SHUFFLES = 32  # that compare the guide's turn with the player's


class Errors(NamedTuple):
    """A game's totals. They add up over games, as its rates do not."""

    choices: int
    total: float
    by_principle: dict[str, float]  # the part of `total` that the guide explains
    given_up: float = 0.0  # the error of stopping where the game stops. It is not in `total`.

    @property
    def rate(self) -> float | None:
        return self.total / self.choices if self.choices else None

    @property
    def accuracy(self) -> float:
        """To give up counts as one more choice, so that an unfinished game cannot flatter."""
        rate = self.rate or 0
        if self.given_up:
            rate = max(rate, (self.total + self.given_up) / (self.choices + 1))
        return round(100 * math.exp(-rate / _ACCURACY_SCALE), 1)

    def stopping_at(self, odds: float) -> "Errors":
        """It is no error to leave a game that is as good as decided."""
        return self._replace(given_up=min(odds, MOST_ERROR) if COSTLY <= odds < _DECIDED else 0.0)


class GuidesTurn:
    """The tables that the guide looks at in a turn, and the plan that it chooses."""

    def __init__(self, view: View) -> None:
        self.view, self._seen = view, list(sights(view))
        hint = best_of(view, self._seen, count)
        self.plan = AnalysedPlan(view, hint.line if hint else ())

    def overlooked(self, played: AnalysedPlan) -> list[str] | None:
        """Each principle without which the guide would see no turn better than the one played.

        None if it has nothing against that turn even as it is.
        """
        counts = [count_by_principle(it.view) for it in self._seen]
        # The player gets the credit for moves that can wait, as the guide does.
        stops = (wait(it).view.shape for it in self._seen)
        own = [count_by_principle(played.end)]
        own += [it for it, stop in zip(counts, stops, strict=True) if stop == played.end.shape]

        def best(tables: Sequence[dict[str, int]], without: str = "") -> int:
            return max(sum(it.values()) - it.get(without, 0) for it in tables)

        early = ["wait"] if deciding_principle(self.plan, played) == "wait" else []
        if best(own) >= best(counts):
            return early or None
        terms = [name for name in own[0] if best(own, name) >= best(counts, name)]
        patterns = [
            name
            for name in ("borrow", "switch")
            if name not in map(pattern_of, played.gestures)
            and all(count(it.view) <= best(own) for it in sights(self.view, {*PATTERNS} - {name}))
        ]
        return [*terms, *patterns, *early]


def count_errors(
    nodes: Sequence[Node], turns: Sequence[tuple[Turn, float]], seed: int, *, threw_ending: bool
) -> Slices[Errors]:
    """Each turn comes with the odds after it."""
    errors, by_principle = [_error(1, 0, 0)] * threw_ending, Counter[str]()
    real = []
    for turn, odds in turns:
        if turn.choices:
            guide = GuidesTurn(nodes[turn.first].view(seed))
            real.append((turn, odds, guide, _lapses(guide, turn)))
            yield 0
    # Where several principles would explain a turn, the one that lapses most often is likeliest.
    often = Counter(name for *_, names in real for name in names)
    for turn, odds, guide, names in real:
        if odds >= _DECIDED:
            continue
        errors.append(error := _error(turn.loss, odds, guide.view.stock_count))
        if names and error and (share := (yield from _guides_share(guide, turn))):
            each = error * share / sum(often[it] for it in names)
            by_principle.update({it: each * often[it] for it in names})
    return Errors(len(errors), sum(errors), dict(by_principle))


def _error(loss: float, odds: float, stock: int) -> float:
    share = loss / (min(odds + loss, 1) + _FLOOR)
    return min(share * (stock + _STOCK_OFFSET) / (_MID_STOCK + _STOCK_OFFSET), MOST_ERROR)


def _lapses(guide: GuidesTurn, turn: Turn) -> list[str]:
    """The principles that a turn goes against, by the guide or by the review's own words."""
    if guide.plan.ends_like(turn.played) or (names := guide.overlooked(turn.played)) is None:
        return []
    topics = (it.topic for it in turn.choices if it.topic and it.verdict != "good")
    return list(dict.fromkeys([*names, *topics]))


def _guides_share(guide: GuidesTurn, turn: Turn) -> Slices[float]:
    """How much of a turn's loss the guide's own turn would have saved."""
    if turn.loss < NOTABLE or guide.plan.outcome == turn.best.outcome:
        return 1.0
    lines = guide.plan.line, turn.played.line
    found = yield from search.assess(guide.view).outlooks(lines, _SHUFFLES)
    return min(max(Comparison(*found).lead / turn.loss, 0), 1)
