"""A game as text, after chess's PGN. docs/records.md describes the format."""

from .files import decode, load, read_bytes, save
from .reader import read
from .writer import FORMAT, write

__all__ = ["FORMAT", "decode", "load", "read", "read_bytes", "save", "write"]
