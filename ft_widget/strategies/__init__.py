"""The built-in strategies, which give moves and no words, and letting any strategy play."""

from .answers import Hint, Player, Strategy, ask, given_reason, lazy_hint
from .built_in import DEFAULT, PLANNERS, STRATEGIES, name_of, resolve, title_of
from .planning import expert_line, planner_line
from .playing_out import MAX_MOVES, mover, play_on, play_out
from .simple import cautious, greedy
