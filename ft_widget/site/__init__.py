"""The web site: the board, the course and the notebooks, with Python in the browser."""

from .build import build_site
from .programs import BuildError
