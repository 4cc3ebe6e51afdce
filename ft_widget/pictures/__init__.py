"""What shows with no widget: a table as SVG, text or pixels, a film, charts, a progress bar."""

from . import charts
from .film import Film
from .layout import Scene
from .pixels import as_png, check_ending
from .progress import Progress, progress_bar
from .svg import as_svg, for_a_cell
from .text import as_text
