"""What shows in a cell with no widget: a table as SVG or text, charts, and a progress bar."""

from . import charts
from .progress import Progress, progress_bar
from .svg import as_svg, for_a_cell
from .text import as_text
