"""Strategies, and files as students hand them in."""

import json
from collections.abc import Mapping
from pathlib import Path

import psutil

import ft_widget as ft

SOUND = """
def strategy(view):
    moves = view.fresh_moves()
    return next((move for move in moves if move.target == "f"), moves[-1] if moves else None)
"""
LOOP = "while True: pass  # HANGS"


def resigns(view):
    return None


def fails_on(deal, fault):
    start = ft.Position.from_deal(deal).after("draw").view()
    return lambda view: fault() if view == start else "draw" if view.stock_count > 60 else None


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
    "loops": (on_first_turn(LOOP), "timeout", "at step 1, loops.py, line 5"),
    "loops in C": (on_first_turn("print('HANGS'); sum(range(10**15))"), "timeout", "It took more"),
    "loops at import": (LOOP + SOUND, "timeout", "while loading"),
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


def worker_processes() -> set[psutil.Process]:
    """The processes that strategies play in. Python's resource trackers last as long as it does."""
    children = psutil.Process().children(recursive=True)
    return {it for it in children if it.status() != "zombie" and "Process" in str(it.cmdline())}
