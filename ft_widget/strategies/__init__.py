"""The built-in strategies, letting a strategy play, and the deals that are known to be winnable."""

from .aims import LOW_RANK, Aim
from .analysis import AnalysedPlan, Destination, PlacedCard, Stage, irreversible_key
from .answers import (
    Hint,
    Player,
    Reason,
    Strategy,
    ask,
    given_reason,
    guide_page,
    lazy_hint,
    reason_in,
    whole_plan,
)
from .built_in import DEFAULT, PLANNERS, STRATEGIES, name_of, or_default, resolve, title_of
from .gestures import Gesture, moves_of
from .looking_ahead import PATTERNS, best_of, best_turn, look_ahead, sights, wait
from .planning import expert_line, expert_line_in_slices, planner_line
from .playing_out import MAX_MOVES, mover, play_on, play_out
from .principled import COUNT, PRINCIPLES, count, fitting_cards, has_exit
from .simple import cautious, greedy
from .winnable import daily_deal, has_catalogue, level_of, winnable_deal
