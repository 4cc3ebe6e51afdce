"""Advice in words and figures: hints with their reasons, odds, and the review of a game."""

from .hints import hint
from .intervals import Difference, paired, sign_test, wilson
from .reviews.findings import Findings, Note
from .reviews.review import review
from .reviews.studying import study
from .winning_odds import Plan, odds, weigh_plans
from .words.move_names import describe
