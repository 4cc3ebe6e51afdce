"""Advice in words and figures: hints with their reasons, plans, odds, and reviews."""

from .alternatives import Choices, plans
from .exam import Exam, Verdict
from .facts.contrasts import THEMES
from .guide import Guide, arrows_of
from .hints import hint
from .intervals import Difference, Odds, paired, sign_test, wilson
from .judging import BLUNDER, QUICK, Trial, departure, why
from .reviews.findings import Findings, Hindsight, Note
from .reviews.hindsight import going_back, last_win
from .reviews.memory import Digest, Memory, Mistake
from .reviews.progress import GameSource, headline, progress, review_all, reviews_of, themes_of
from .reviews.review import review
from .reviews.studying import study
from .solving import solve, telling
from .winning_odds import odds
from .words.losses import rings
from .words.move_names import describe
from .words.reasons import name_deed, name_theme, question
