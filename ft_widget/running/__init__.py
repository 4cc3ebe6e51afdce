"""Running users' strategies and students' files, here or in processes that can be killed."""

from .copying import list_handouts
from .executors import start_executors
from .game_run import Entrant, GameSetup
from .hand_in import DEFAULT_TIMEOUT, HandIn, check_processes, has_processes
from .interpreter import is_in_hand_in
from .program import STRATEGY, Source, defines_strategy, is_code, is_notebook, read_cells, read_text
from .results import FAILURES, MAX_PRINTS, GameResult, LoadReport, Remark, StrategyResult
