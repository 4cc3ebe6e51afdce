"""Looking ahead. docs/search.md draws the memory, and follows a move through it.

The calls that take a View are fair. `solve` and `solving` see the stock. The rest tell whether
the search is ready, or cut its work into slices.
"""

from .planner.plans import PATIENCE, futures, plans
from .planner.race import contenders, glimpses, race
from .runtimes.loading import (
    PlainSearchWarning,
    compiled,
    compiling,
    loading,
    take_excuse,
    warm_up,
    warn_if_plain,
    why_plain,
)
from .runtimes.slices import Slices, complete, part, pause
from .solver.cuts import Cut
from .solver.fair import cut_of, is_lost, is_open, settle
from .solver.solve import NODES, Solution, solve, solving
