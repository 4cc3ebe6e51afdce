"""For a class: comparing strategies on the same deals, loading students' files, and grading."""

from .checking import check_hand_in
from .comparing import compare, random_deals
from .comparison import Comparison
from .grading import Grades, grade
from .hand_ins import load_strategies
from .mistakes import deals_to_review, own_reason
from .names import numbered
from .report import notes_on
