"""Looking ahead: a turn search for the fair strategies, and a solver that sees the stock."""

from .fair import plans, terms, wins
from .native import compiled, ready, warm_up

__all__ = ["compiled", "plans", "ready", "terms", "warm_up", "wins"]
