"""Ranking strategies against each other, on the same deals."""

from .comparing import compare
