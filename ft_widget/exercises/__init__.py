"""Lessons, puzzles and drills: records with a goal, which can judge a player's tries."""

from .course import (
    HINTS_TAG,
    LESSON_TAG,
    SOLUTION_SHOWN_TAG,
    Course,
    Work,
    hints_in,
    lessons,
    work_on,
)
from .drills import drills, second_try
from .lesson import Lesson, pick_puzzle
