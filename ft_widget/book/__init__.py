"""The guide as an illustrated book, for a cell, the board's panel and the web site."""

from .pages import Guide, guide
