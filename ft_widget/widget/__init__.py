"""The board: Python's half of the widget. `static/` is built from `js/src`."""
