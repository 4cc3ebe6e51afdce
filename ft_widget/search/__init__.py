"""Looking ahead. docs/search.md draws the memory, and follows a move through it.

The planner's calls are fair, since they take a View: `plans`, `wins`, `contenders` and `race`.
The solver's see the stock: `solve` and `solve_until`. The rest tell whether the search is ready.
"""

from .planner.plans import PATIENCE, plans, wins
from .planner.race import contenders, race
from .runtimes.loading import compiled, compiling, ready, warm_up
from .solver.solve import NODES, Solution, solve, solve_until
