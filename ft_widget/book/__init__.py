"""The guide as an illustrated book, for a cell, the board's panel and the web site."""

from .changes import count_changes, describe_change
from .pages import Guide, guide
