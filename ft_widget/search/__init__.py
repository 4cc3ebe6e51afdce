"""Looking ahead. docs/search.md follows a move through it.

The calls that take a View are fair. `solve` and `solving` see the stock. The rest cut work into
slices, or spread it over the cores.
"""

from .core.loading import SearchUnavailable, is_loading
from .core.workspace import Future
from .planner.futures import Games, Sequel, futures, playing
from .planner.plans import PATIENCE, plans
from .planner.race import contenders, glimpses, race
from .slices import Slices, complete, part, pause
from .solver.cuts import Cut
from .solver.fair import cut_of, is_lost, is_open, settle
from .solver.solve import NODES, Solution, solve, solving
from .threads import one_thread, spread
from .workspaces import warm_up
