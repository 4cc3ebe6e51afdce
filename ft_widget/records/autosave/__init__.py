"""A player's games, and the folder that keeps them. See docs/reference/autosave.md."""
