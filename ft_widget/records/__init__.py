"""Games as text, after chess's PGN: the format, its files, and a folder that keeps them all."""

from .autosave.my_games import MyGames, Origin
from .autosave.statistics import Outcome, Statistics
from .collections import load_all
from .files import load, read_file, save, text_of
from .folders import entries_of, name_on_disk, records_in
from .reader import read, read_with_doubts
from .tables.dicts import in_our_keys
from .tables.labels import write_lines
from .tables.reading import is_table, read_position, read_table
from .variant_tags import other_game
from .writer import write
