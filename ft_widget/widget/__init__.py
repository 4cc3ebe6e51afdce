"""The board as a widget: its traits, and its wire to the page. `static/` is built from js/src."""

from .board import Board
from .lesson_board import course, drills, lesson, puzzle
