"""The chance of winning: how often `planner` wins on shuffles of the unseen cards."""

from .. import search
from ..engine import Game, Position, View, as_view, check_count
from .facts.prospects import RolloutStats
from .intervals import Odds


def odds(game: Game | Position | View, *, samples: int = 300, seed: int | None = None) -> Odds:
    """The chance that `planner` wins from here, judged by what a player can see."""
    view, samples = as_view(game, seed), check_count(samples, "samples")
    if view.status != "playing":
        return Odds(*[float(view.status == "won")] * 3)
    prospect = RolloutStats(
        view, () if search.nothing_hidden(view) else search.plans(view, 1)[0], stops=()
    )
    prospect.sample(samples)
    return prospect.odds
