"""Strategies by name. A strategy is a built-in name, or any function of a View."""

from ..engine import GameError, quote
from ..texts import join, say
from . import planning, simple
from .answers import Player, Strategy
from .principled import principled

_PLAYERS: dict[str, Player] = {
    "random": simple.random,
    "greedy": simple.greedy,
    "cautious": simple.cautious,
    "principled": principled,
    "planner": planning.planner,
    "expert": planning.expert,
}
STRATEGIES = tuple(_PLAYERS)  # weakest first
PLANNERS = ("planner", "expert")  # those that use the search
DEFAULT = "expert"


def or_default(strategy: Strategy | None) -> Strategy:
    return DEFAULT if strategy is None else strategy


def resolve(strategy: Strategy | None) -> Player:
    """The function that a strategy stands for."""
    if callable(strategy := or_default(strategy)):
        return strategy
    if not isinstance(strategy, str) or strategy not in STRATEGIES:
        raise GameError(say("hints.unknown", value=quote(strategy), names=join(STRATEGIES, ", ")))
    return _PLAYERS[strategy]


def title_of(strategy: Strategy) -> str:
    """What to call a strategy on the board, where a built-in one has a name in each language."""
    return say(f"strategies.{strategy}") if isinstance(strategy, str) else name_of(strategy)


def name_of(strategy: Strategy | None) -> str:
    """What to call a strategy in a menu or a table."""
    if isinstance(strategy := or_default(strategy), str):
        return strategy
    function = getattr(strategy, "func", strategy)  # functools.partial has no name of its own
    return str(getattr(function, "__name__", type(function).__name__))
