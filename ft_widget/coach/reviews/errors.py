"""What a game's real choices cost, on a scale that is the same for all games, and why."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from ... import search
from ...engine import Node, View
from ...search import Comparison, Slices
from ...strategies import PATTERNS, TABLES, AnalysedPlan, best_turn, count, sights, wait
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

    @property
    def rate(self) -> float | None:
        return self.total / self.choices if self.choices else None

    @property
    def accuracy(self) -> float:
        return round(100 * math.exp(-(self.rate or 0) / _ACCURACY_SCALE), 1)


def count_errors(
    nodes: Sequence[Node], turns: Sequence[tuple[Turn, float]], seed: int, *, threw_ending: bool
) -> Slices[Errors]:
    """Each turn comes with the odds after it."""
    errors, by_principle = [_error(1, 0, 0)] * threw_ending, Counter[str]()
    for turn, odds in turns:
        if not turn.choices or odds >= _DECIDED:
            continue
        view = nodes[turn.first].view(seed)
        errors.append(error := _error(turn.loss, odds, view.stock_count))
        if error:
            shares = yield from _blame(view, turn)
            by_principle.update({name: share * error for name, share in shares.items()})
    return Errors(len(errors), sum(errors), dict(by_principle))


def _error(loss: float, odds: float, stock: int) -> float:
    share = loss / (min(odds + loss, 1) + _FLOOR)
    return min(share * (stock + _STOCK_OFFSET) / (_MID_STOCK + _STOCK_OFFSET), MOST_ERROR)


def _blame(view: View, turn: Turn) -> Slices[dict[str, float]]:
    """The share of a turn's loss that following the guide would have saved, by principle."""
    hint = best_turn(view, count)
    if hint is None or (guide := AnalysedPlan(view, hint.line)).ends_like(turn.played):
        return {}
    if (names := overlooked(view, guide, turn.played)) is None:
        return {}
    topics = (it.topic for it in turn.choices if it.topic and it.verdict != "good")
    names, share = list(dict.fromkeys([*names, *topics])), 1.0
    if names and turn.loss >= NOTABLE and guide.outcome != turn.best.outcome:
        found = yield from search.assess(view).outlooks([guide.line, turn.played.line], _SHUFFLES)
        share = min(max(Comparison(*found).lead / turn.loss, 0), 1)
    return {name: share / len(names) for name in names if share}


def overlooked(view: View, guide: AnalysedPlan, played: AnalysedPlan) -> list[str] | None:
    """Each principle without which the guide would see no turn better than the one played.

    None if it has nothing against that turn even as it is.
    """
    seen = list(islice(sights(view, PATTERNS), TABLES))
    counts = [count_by_principle(it.view) for it in seen]
    # The player gets the credit for moves that can wait, as the guide does.
    own = [count_by_principle(played.end)]
    own += [it for at, it in enumerate(counts) if wait(seen[at]).view.shape == played.end.shape]

    def best(tables: Sequence[dict[str, int]], without: str = "") -> int:
        return max(sum(it.values()) - it.get(without, 0) for it in tables)

    early = ["wait"] if deciding_principle(guide, played) == "wait" else []
    if best(own) >= best(counts):
        return early or None
    terms = [name for name in own[0] if best(own, name) >= best(counts, name)]
    patterns = [
        name
        for name in ("borrow", "switch")
        if name not in map(pattern_of, played.gestures)
        and all(
            count(it.view) <= best(own)
            for it in islice(sights(view, set(PATTERNS) - {name}), TABLES)
        )
    ]
    return [*terms, *patterns, *early]
