"""Looking ahead. docs/search.md follows a move through it.

The calls that take a View are fair. `solve` and `solve_in_slices` see the stock. The rest cut
work into slices, or spread it over the cores.
"""

from .core.loading import SearchUnavailable, is_loading
from .core.workspace import Rollout
from .planner.futures import RolloutBatch, RolloutStart, rollouts, run_rollouts
from .planner.plans import PATIENCE, plans
from .planner.race import contenders, quick_estimates, race
from .slices import Slices, complete, part, pause
from .solver.cuts import Cut
from .solver.fair import cut_of, is_lost, nothing_hidden, solve_open
from .solver.solve import NODES, SolveResult, solve, solve_in_slices
from .threads import one_thread, spread
from .workspaces import warm_up
