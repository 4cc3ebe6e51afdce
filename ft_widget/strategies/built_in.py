"""Strategies by name. A strategy is a built-in name, or any function of a View."""

from .. import search
from ..engine import GameError, quote
from ..texts import join, say
from . import planning, simple
from .answers import Player, Strategy

_PLAYERS: dict[str, Player] = {
    "random": simple.random,
    "greedy": simple.greedy,
    "cautious": simple.cautious,
    "planner": planning.planner,
    "expert": planning.expert,
}
STRATEGIES = tuple(_PLAYERS)  # weakest first
PLANNERS = ("planner", "expert")  # those that use the search


def default_strategy() -> str:
    """The strongest strategy that is quick enough here."""
    return "expert" if search.compiled() else "planner"


def quick_strategies() -> list[Strategy]:
    """The built-in ones that are quick enough here."""
    return [name for name in STRATEGIES if name != "expert" or search.compiled()]


def chosen(strategy: Strategy | None) -> Strategy:
    """The one that is about to play. Only loading the search shows for sure what is quick here."""
    if strategy is None or (isinstance(strategy, str) and strategy in PLANNERS):
        search.warm_up()
    return default_strategy() if strategy is None else strategy


def resolve(strategy: Strategy | None) -> Player:
    """The function that a strategy stands for."""
    if callable(strategy):
        return strategy
    name = default_strategy() if strategy is None else strategy
    if not isinstance(name, str) or name not in STRATEGIES:
        raise GameError(say("hints.unknown", value=quote(name), names=join(STRATEGIES, ", ")))
    if name not in quick_strategies():
        raise GameError(say("hints.too_slow", why=search.why_plain()))
    return _PLAYERS[name]


def title_of(strategy: Strategy) -> str:
    """What to call a strategy on the board, where a built-in one has a name in each language."""
    return say(f"strategies.{strategy}") if isinstance(strategy, str) else name_of(strategy)


def name_of(strategy: Strategy | None) -> str:
    """What to call a strategy in a menu or a table."""
    if strategy is None or isinstance(strategy, str):
        return default_strategy() if strategy is None else strategy
    function = getattr(strategy, "func", strategy)  # functools.partial has no name of its own
    return str(getattr(function, "__name__", type(function).__name__))
