"""Feedback for a class: a page for each student, from the grades and the tournament."""

from .writing import feedback
