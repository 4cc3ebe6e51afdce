"""A game as text, after chess's PGN. docs/records.md describes the format."""

from .files import load, save
from .reader import read
from .writer import write

__all__ = ["load", "read", "save", "write"]
