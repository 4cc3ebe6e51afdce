"""Advice in words and figures: hints with their reasons, plans, odds, and reviews."""

from .alternatives import TurnPlans, plans
from .contrasts import THEMES
from .counting import describe_change
from .exam import Exam, Verdict
from .hints import explain, hint, second_thought
from .instructions import PlanProgress, describe_played, name_gestures
from .intervals import Difference, Odds, odds, paired, sign_test, wilson
from .judging import BLUNDER, Critique, from_first_mistake, judge, judge_turn, why
from .principles import (
    Principle,
    advice_on,
    check_principle,
    count_by_principle,
    count_changes,
    deciding_principle,
    misleading_principle,
    name_principle,
    pattern_of,
    principle,
    wrong_tips,
)
from .reasons import name_theme
from .reviews.answers import Answers
from .reviews.choices import Choice, describe_choice, mistake_in
from .reviews.conclusion import Takeaway, costliest_faults
from .reviews.ending import review_ending
from .reviews.findings import Draft, Findings, curve_with_drops
from .reviews.many_games import GameSource, MyReviews, reviews_of
from .reviews.notes import Note
from .reviews.one_game import review, review_in_slices
from .reviews.rates import habits_of, since_change
from .reviews.report import progress
from .reviews.summaries import Mistake, ReviewSummary
from .reviews.turns import Turn, examine, look_at, turn_steps
from .solving import Hindsight, describe_last_win, describe_solution, last_win, loss_marks, solve
