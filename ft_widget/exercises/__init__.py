"""Lessons, puzzles and drills: records with a goal, which can judge a player's tries."""

from .built_in import Example, example, guide_lessons
from .course import Course, CourseSource, Coursework, lessons
from .drills import drills, exercise_from, second_try
from .lesson import Lesson, pick_puzzle
from .work import HINTS_TAG, SOLUTION_SHOWN_TAG, Work, hints_in, work_on
