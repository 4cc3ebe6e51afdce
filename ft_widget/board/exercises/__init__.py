"""Exercises on a board, as its own game or beside that: setting them, and marking the tries."""
