"""The page's code and style, built from js/src by `make bundle`."""

from pathlib import Path

_STATIC = Path(__file__).parent / "static"
SCRIPT = (_STATIC / "board.js").read_text("utf-8")
STYLE = (_STATIC / "board.css").read_text("utf-8")
