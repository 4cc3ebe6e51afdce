"""The fair search, which never sees the stock's order."""
