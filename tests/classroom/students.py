"""Files as students hand them in."""

import json
from collections.abc import Mapping
from pathlib import Path

import psutil

SOUND = """
def strategy(view):
    moves = view.fresh_moves()
    return next((move for move in moves if move.target == "f"), moves[-1] if moves else None)
"""


def on_first_turn(fault):
    """A strategy that draws once, does that, and resigns. The fault is on line 5."""
    return f"""import ctypes, os, sys
def strategy(view):
    if not view.waste:
        return "draw"
    {fault}
"""


# With the ending of the first game, and words from its error.
FAULTY = {
    "loops": (on_first_turn("while True: pass"), "timeout", "at step 1, loops.py, line 5"),
    "loops in C": (on_first_turn("sum(range(10**15))"), "timeout", "It took more than"),
    "loops at import": ("while True:\n    pass\n" + SOUND, "timeout", "while loading"),
    "asks": (on_first_turn("input('Move? ')"), "error", "input() (at step 1, asks.py, line 5"),
    "exits": (on_first_turn("os._exit(7)"), "crashed", "exit code 7"),
    "segfaults": (on_first_turn("ctypes.string_at(0)"), "crashed", "Its process died"),
    "hoards": (on_first_turn("[b'x' * 2**24 for _ in range(999)]"), "crashed", "GB of memory"),
    "misspells": ("\ndef strategy(view)\n    pass\n", "error", "misspells.py, line 2"),
    "imports": ("import no_such_thing\n" + SOUND, "error", "loading, imports.py, line 1"),
    "cheats": (on_first_turn("return '1-1'"), "error", "IllegalMove"),
}


def notebook(*cells: str) -> str:
    """Its first cell is a heading, so the first with code is cell 2."""
    code = [{"cell_type": "code", "source": it.splitlines(keepends=True)} for it in cells]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": "# Mine"}, *code]})


def hand_in(folder: Path, files: Mapping[str, str | bytes]) -> Path:
    for name, text in files.items():
        (folder / name).write_bytes(text.encode() if isinstance(text, str) else text)
    return folder


def seats() -> set[psutil.Process]:
    """The processes that strategies play in. Python's resource trackers last as long as it does."""
    children = psutil.Process().children(recursive=True)
    return {it for it in children if it.status() != "zombie" and "Process" in str(it.cmdline())}
