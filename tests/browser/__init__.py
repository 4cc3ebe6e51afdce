"""A package, so that the browser closes, and frees its event loop, when these tests end."""
