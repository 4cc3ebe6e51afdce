"""Advice in words and figures: hints with their reasons, plans, odds, and reviews."""

from .alternatives import Choices, plans
from .exam import Exam, Verdict
from .facts.contrasts import THEMES
from .guide import PlanProgress, arrows_of
from .hints import hint
from .intervals import Difference, Odds, paired, sign_test, wilson
from .judging import BLUNDER, QUICK, Assessment, assess_turn, why
from .reviews.findings import Findings, Hindsight, Note
from .reviews.hindsight import describe_last_win, last_win
from .reviews.memory import Mistake, ReviewCache, ReviewSummary
from .reviews.progress import GameSource, headline, progress, review_all, reviews_of, themes_of
from .reviews.review import review
from .reviews.studying import study
from .solving import describe_solution, solve
from .winning_odds import odds
from .words.losses import loss_marks
from .words.move_names import describe
from .words.reasons import describe_played, name_theme, question
