"""A folder with one record for each game, kept up to date. docs/autosave.md has the promises."""
