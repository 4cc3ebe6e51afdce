"""What a board does, with no widget: its games, its advice, its panels and its messages."""

from .analysis_panel import AnalysisPanel
from .board_state import BoardState, Settings
from .games import first_game
from .lesson_state import LessonState
from .messages import Tone
from .panels import PANELS
from .review_panel import ReviewPanel
from .tracker_panel import wanted_cards
