"""Strategies, and files as students hand them in."""

import threading
import time
from collections.abc import Mapping
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest
from nbformat import writes
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

import ft_widget as ft
from ft_widget.running import worker
from ft_widget.running.results import GameResult

SOUND = """
def strategy(view):
    moves = view.fresh_moves()
    return next((move for move in moves if move.target == "f"), moves[-1] if moves else None)
"""
LOOP = "while True: pass  # HANGS"
# As a loop in C, it takes no interrupt, and lets no other thread run.
DEAF_LOOP = "import signal as s; s.signal(2, s.SIG_IGN); print('DEAF, HANGS'); sum(range(10**15))"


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
    "loops in C": (on_first_turn(DEAF_LOOP), "timeout", "It took more"),
    "loops at import": (LOOP, "timeout", "while loading"),
    "asks": (on_first_turn("input('Move? ')"), "error", "input() (at step 1, asks.py, line 5"),
    "exits": (on_first_turn("os._exit(7)"), "crashed", "exit code 7"),
    "segfaults": (on_first_turn("ctypes.string_at(0)"), "crashed", "Its process died"),
    "hoards": (on_first_turn("[b'x' * 2**24 for _ in range(999)]"), "crashed", "GB of memory"),
    "misspells": ("\ndef strategy(view)\n    pass\n", "error", "misspells.py, line 2"),
    "imports": ("from no_such_thing import strategy", "error", "loading, imports.py, line 1"),
    "cheats": (on_first_turn("return '1-1'"), "error", "IllegalMove"),
}


def notebook(*cells: str) -> str:
    """Its first cell is a heading, so the first with code is cell 2.

    A cell that starts with "# trial" gets that tag.
    """
    code = [
        new_code_cell(it, metadata={"tags": ["trial"]} if it.startswith("# trial") else {})
        for it in cells
    ]
    return writes(new_notebook(cells=[new_markdown_cell("# Mine"), *code]))


def hand_in(folder: Path, files: Mapping[str, str | bytes]) -> Path:
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode() if isinstance(text, str) else text)
    return folder


def worker_processes() -> set[psutil.Process]:
    """The workers of this process, each by its keeper."""
    children = psutil.Process().children()
    return {it for it in children if it.status() != "zombie" and "keeper.py" in str(it.cmdline())}


@contextmanager
def hangs_take_an_hour(on_hang=lambda: None):
    """The owner's clock jumps when a worker prints HANGS, or stands on a line that says it.

    So a test neither waits for a time limit, nor meets one on a busy machine. For the same reason,
    only a deaf worker is given little time to stop.
    """
    thread, receive = threading.local(), worker.WorkerProcess._receive

    def watch(process):
        if not isinstance(reply := receive(process), GameResult) and "HANGS" in str(reply):
            thread.jump = getattr(thread, "jump", 0) + 3600
            thread.is_deaf = "DEAF" in str(reply)
            on_hang()
        return reply

    clock = SimpleNamespace(
        monotonic=lambda: time.monotonic() + getattr(thread, "jump", 0),
        perf_counter=lambda: time.perf_counter() * (5 if getattr(thread, "is_deaf", 1) else 0.02),
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(worker.WorkerProcess, "_receive", watch)
        patch.setattr(worker, "time", clock)
        yield
