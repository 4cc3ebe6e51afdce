"""Today's round: when each exercise is due, which ones are set, and how a repeat is disguised."""
