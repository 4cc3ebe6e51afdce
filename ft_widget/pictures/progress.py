"""A progress bar: in the cell under Jupyter, on a terminal elsewhere, and never in a log."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ..texts import join, say, translate

Progress = Callable[[int, int], None]  # takes how much is done, and of how much

_STEPS = 1000


@contextmanager
def progress_bar(what: str, language: str, *, show: bool) -> Iterator[Progress]:
    """Gives the function that moves the bar, and takes the bar away afterwards."""
    from tqdm.auto import tqdm

    # Its own thread would outlive the bar, and Pyodide has none to give.
    threadless = type("Bar", (tqdm,), {"monitor_interval": 0})
    share = say("charts.percent", number="{percentage:.0f}")
    layout = join([what, share, "{bar}", say("charts.time_left", time="{remaining}")])
    with threadless(
        total=_STEPS,
        bar_format=translate(layout, language),
        disable=None if show else True,
        leave=False,
        miniters=0,
    ) as bar:
        yield lambda done, total: bar.update(_STEPS * done // total - bar.n)
