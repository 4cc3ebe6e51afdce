"""From facts about a table to sentences."""
