"""Games as text, after chess's PGN: the format, its files, and a folder that keeps them all."""

from .autosave.saving import Autosave
from .autosave.statistics import Statistics
from .files import load, save
from .reader import read
from .writer import write
