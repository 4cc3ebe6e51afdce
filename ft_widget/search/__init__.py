"""Looking ahead: the planner, the solver, and the assessment of a position. See docs/internals/.

The functions that take a View are fair. Only `solve` and `solve_in_slices` see the stock's order.
The inner loops are the C in core/ at the project's root, which is compiled to core.wasm.
"""

from .assessment import LAST_CHANCE, Assessment, assess
from .expert import QUICK, THOROUGH
from .loading import SearchUnavailable, is_loading
from .messages import Rollout
from .outlook import COSTLY, MOST_SHUFFLES, Comparison, Outlook
from .planner import PATIENCE, plans
from .rollout import RolloutStart, estimate, roll_out, tables_after
from .slices import Slices, alongside, complete, one_thread, pause, scale_progress, spread
from .solver import (
    NODES,
    Deadlock,
    SolveResult,
    deadlock_of,
    is_lost,
    nothing_hidden,
    solve,
    solve_in_slices,
    solve_open,
)
from .workspace import warm_up
