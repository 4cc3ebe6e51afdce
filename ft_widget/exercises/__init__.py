"""Lessons and puzzles: records with a goal, which can judge a player's tries."""

from .course import lessons
from .lesson import Lesson, Verdict, pick_puzzle
