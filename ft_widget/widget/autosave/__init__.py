"""A folder with one record for each game, kept up to date. docs/records.md has the promises."""

from .keeper import Autosave

__all__ = ["Autosave"]
