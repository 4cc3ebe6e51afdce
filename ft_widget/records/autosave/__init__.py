"""A player's games, and the folder that keeps them. docs/autosave.md has the promises."""
