"""What a board does, with no widget: its games, its advice, its panels and its messages."""

from .board_state import BoardState
from .coaching.advice import CARD, MOVES, Advice
from .coaching.solver import go_back, start_solver
from .course_state import CourseState
from .dealing import COACH_WINS, change_rules, go_to_deal, new_game, open_game, paste, type_deal
from .games import first_game
from .lesson_state import LessonState
from .looking import keep_as_variation, play_on_from_here, visit
from .messages import Refusal, Tone
from .panels.analysis import AnalysisPanel
from .panels.panels import PANELS
from .panels.progress import ProgressPanel
from .panels.review import ReviewPanel
from .panels.tracker import wanted_cards
from .settings import SETTINGS, Settings, saved_settings
