"""Games and tables as text, their files, and the autosave folder."""

from .autosave.metadata import LESSON_TAG
from .autosave.my_games import MyGames, OwnRecord
from .autosave.practice_log import OTHER_PLAN, UNTIL_SOLVED, PracticeLog, Result, RoundPlan, Try
from .autosave.statistics import Outcome, Statistics
from .autosave.store import StoreEntry
from .files import decode_text, is_hidden, normalize_name, record_stem, records_in, save
from .head import variant_warning
from .links.address import check_site, is_link, read_link, write_link
from .loading import load, load_all, load_quietly
from .reader import read_record, read_with_warnings
from .table_json import from_solvitaire
from .tables import is_table, read_position, read_table, write_table
from .writer import write_record
