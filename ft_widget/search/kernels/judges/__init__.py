"""What a position is worth: a quick count of terms, and a network that foretells a win."""
