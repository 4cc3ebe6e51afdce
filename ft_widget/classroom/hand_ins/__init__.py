"""Students' files, read as strategies."""
