"""Whole games: playing them out, comparing, reviewing and teaching."""
