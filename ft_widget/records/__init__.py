"""Games as text, after chess's PGN: the format, its files, and a folder that keeps them all."""

from .autosave.saving import Autosave
from .files import load, save
from .reader import read
from .statistics import Statistics
from .writer import write
