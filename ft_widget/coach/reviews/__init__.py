"""Reviewing a game: what the play cost, what the cards did, and what hindsight shows."""
