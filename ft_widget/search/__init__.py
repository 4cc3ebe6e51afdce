"""Looking ahead: a turn search for the fair strategies, and a solver that sees the stock."""

from .fair import plans, terms, wins
from .native import compiled, compiling, ready, warm_up

__all__ = ["compiled", "compiling", "plans", "ready", "terms", "warm_up", "wins"]
