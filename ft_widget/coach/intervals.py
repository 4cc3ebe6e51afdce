"""The odds, and how sure a count of wins lets us be. Every interval is a 95% one."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from .. import search
from ..engine import Game, Position, View, as_view, check_count
from ..pictures import for_a_cell
from ..texts import check_language, percent, say, translate

Z = 1.959964


@dataclass(frozen=True)
class Odds:
    """A chance of winning from 0 to 1, and its 95% interval."""

    chance: float
    low: float
    high: float

    @classmethod
    def of(cls, outlook: search.Outlook) -> Self:
        chance = outlook.chance
        if outlook.verdict:
            return cls(chance, chance, float(outlook.verdict != "unwinnable"))
        ends = wilson(chance * outlook.games, outlook.games)
        below, above = (math.hypot(end - chance, outlook.bias) for end in ends)
        return cls(chance, max(chance - below, 0.0), min(chance + above, 1.0))

    def shown_with(self, view: View, language: str) -> Self:
        """The same odds, which in a cell show the table that they are for."""
        # These are no fields, so that only the figures compare.
        vars(odds := replace(self)).update(_view=view, _language=language)
        return odds

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        view = vars(self).get("_view")
        return {} if view is None else for_a_cell(view, str(self), (), vars(self)["_language"])

    def __str__(self) -> str:
        chance, low, high = (percent(share) for share in (self.chance, self.low, self.high))
        within = say("hints.odds_within", chance=chance, low=low, high=high)
        language = vars(self).get("_language", "en")
        return translate(chance if self.low == self.high else within, language)

    def __repr__(self) -> str:
        return f"<Odds: {self}>"


def odds(
    game: Game | Position | View,
    *,
    samples: int = 300,
    seed: int | None = None,
    language: str = "en",
) -> Odds:
    """The chance that `planner` wins from here, judged by what a player can see.

    It is about as precise as the share that `planner` would win of `samples` whole games.
    """
    view, samples = as_view(game, seed), check_count(samples, "samples")
    check_language(language)
    if view.status != "playing":
        return Odds(*[float(view.status == "won")] * 3).shown_with(view, language)
    return Odds.of(search.complete(search.assess(view).odds(samples))).shown_with(view, language)


class Difference(NamedTuple):
    """How much more often one side wins than another, on the same cards."""

    lead: float
    low: float
    high: float
    p: float  # how often luck alone would give a difference as large, either way


def wilson(wins: float, games: float) -> tuple[float, float]:
    """Wilson's interval for a win rate. It holds near 0 and 1, where the textbook's fails."""
    centre = wins + Z**2 / 2
    spread = Z * math.sqrt(wins * (games - wins) / games + Z**2 / 4)
    low, high = (centre - spread) / (games + Z**2), (centre + spread) / (games + Z**2)
    return 0.0 if wins == 0 else low, 1.0 if wins == games else high


def paired(first: Iterable[bool], second: Iterable[bool]) -> Difference:
    """Compare two runs of wins and losses, game by game.

    The interval is Agresti and Min's, and `p` is from McNemar's exact test.
    """
    leads = [int(one) - int(other) for one, other in zip(first, second, strict=True)]
    ahead, behind, padded = leads.count(1), leads.count(-1), len(leads) + 2
    centre = (ahead - behind) / padded
    spread = Z * math.sqrt(ahead + behind + 1 - padded * centre**2) / padded
    low, high = max(centre - spread, -1.0), min(centre + spread, 1.0)
    return Difference((ahead - behind) / len(leads), low, high, sign_test(ahead, behind))


def sign_test(ahead: int, behind: int) -> float:
    """The chance that a fair coin splits as unevenly, either way."""
    tosses = ahead + behind
    base = math.lgamma(tosses + 1) - tosses * math.log(2)
    tail = math.fsum(
        math.exp(base - math.lgamma(heads + 1) - math.lgamma(tosses - heads + 1))
        for heads in range(min(ahead, behind) + 1)
    )
    return min(2 * tail, 1.0)
