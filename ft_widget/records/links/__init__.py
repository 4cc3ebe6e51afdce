"""A game in an address. docs/reference/records.md has the format, and js/site/link reads it too."""
