"""The built-in strategies, and hints with their reasons."""
