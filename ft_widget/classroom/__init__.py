"""For a class: comparing strategies on the same deals, loading students' files, and grading."""

from .comparing import compare, random_deals
from .grading import grade
from .hand_ins import load_strategies
