"""The built-in strategies, which give moves and no words, and letting any strategy play."""

from .answers import Hint, Strategy, ask
from .built_in import PLANNERS, default_strategy, name_of, quick_strategies, resolve, title_of
from .playing_out import MAX_MOVES, mover, play_on, play_out
