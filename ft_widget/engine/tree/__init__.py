"""A game over time: its moves, variations, comments and tags."""
