"""The board: its games, its commands and its panels, and the widget that shows them.

docs/architecture.md follows a click through it. `static/` is built from js/src.
"""

from .export import embed, replay, replay_script
from .settings import Settings
from .widget import Board, course, drills, lesson, practice, puzzle
