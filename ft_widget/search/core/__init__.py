"""The compiled core, whose source is core/ at the project's root, and the ways to call it."""
