"""The coach at the board: hints, the tutor, and the marking of tries."""
