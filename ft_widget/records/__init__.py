"""Games as text, after chess's PGN: the format, its files, and a folder that keeps them all."""

from .autosave.my_games import MyGames, Origin
from .autosave.statistics import Outcome, Statistics
from .collections import load_all
from .files import decode_text, load, read_file, save
from .folders import entries_of, name_on_disk, records_in
from .reader import read_record, read_with_warnings
from .tables.dicts import from_solvitaire
from .tables.labels import write_table
from .tables.reading import is_table, read_position, read_table
from .variant_tags import variant_warning
from .writer import write_record
