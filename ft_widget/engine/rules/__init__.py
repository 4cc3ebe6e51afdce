"""Cards, moves and positions: what is legal, and what follows from it."""
