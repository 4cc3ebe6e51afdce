"""A class: strategies ranked on the same deals, students' files, and their marks."""

from .comparing import compare, random_deals
from .grading import grade
from .hand_ins.hand_in import load_strategies
