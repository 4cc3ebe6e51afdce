"""A progress bar: in the cell under Jupyter, and on standard error elsewhere."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module

from ..texts import say, translate

Progress = Callable[[int, int], None]  # takes how much is done, and of how much

_PAUSE = 0.2  # seconds between updates; a server drops messages that come too fast
_WIDTH = 20


@contextmanager
def progress_bar(what: str, language: str, *, show: bool) -> Iterator[Progress]:
    """Gives the function that moves the bar, and takes the bar away afterwards."""
    if not show:
        yield lambda done, total: None
        return
    draw, started, drawn = _canvas(), time.monotonic(), 0.0

    def advance(done: int, total: int) -> None:
        nonlocal drawn
        now = time.monotonic()
        if now - drawn < _PAUSE:
            return
        drawn, full = now, _WIDTH * done // total
        label = say("charts.progress", what=what, percent=100 * done // total)
        if done and now - started > 1:
            minutes, seconds = divmod(round((now - started) * (total - done) / done), 60)
            label = say("charts.time_left", label=label, time=f"{minutes}:{seconds:02}")
        text = translate(label, language)
        html = f'<label><progress value="{done}" max="{total}"></progress> {text}</label>'
        draw(f"{'#' * full:-<{_WIDTH}} {text}", html)

    try:
        advance(0, 1)
        yield advance
    finally:
        draw("", "")


def share_of(progress: Progress, first: int, last: int) -> Progress:
    """The progress of a part that takes the whole from `first` to `last` percent."""
    return lambda done, total: progress(first + (last - first) * done // total, 100)


def _canvas() -> Callable[[str, str], object]:
    """A function that shows text or HTML in place of what it showed before."""
    ipython = sys.modules.get("IPython")
    if ipython and hasattr(ipython.get_ipython(), "kernel"):
        cell = import_module("IPython.display").display(
            {"text/plain": ""}, raw=True, display_id=True
        )
        return lambda text, html: cell.update({"text/plain": text, "text/html": html}, raw=True)
    return lambda text, _: print(f"\r{text:<72}", end="\r", file=sys.stderr, flush=True)
