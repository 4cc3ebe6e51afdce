"""All that is shown without a widget: text, SVG, PDF, PNG and GIF, charts, and a progress bar."""

from . import charts
from .card_art import CardArt
from .diagram import Diagram, Still
from .guide_links import call_of, folded_principle, folded_principles, principle_line
from .layout import Scene
from .pixels import PACE, Camera, Film, as_png, check_ending
from .progress import Progress, progress_bar
from .svg import as_svg, data_address, for_a_cell
from .text import as_text
