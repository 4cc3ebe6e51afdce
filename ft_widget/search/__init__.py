"""Looking ahead. docs/search.md draws the memory, and follows a move through it.

The calls that take a View are fair. `solve` and `solve_until` see the stock. The rest tell whether
the search is ready.
"""

from .planner.plans import PATIENCE, Future, futures, plans, wins
from .planner.race import contenders, glimpses, race
from .runtimes.loading import compiled, compiling, loading, ready, warm_up
from .solver.fair import is_lost, is_open, settle
from .solver.solve import NODES, Solution, solve, solve_until
