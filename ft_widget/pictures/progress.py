"""A progress bar: in the cell under Jupyter, on a terminal elsewhere, and never in a log."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from importlib import import_module

from ..texts import join, say, translate

Progress = Callable[[float], None]  # takes the share that is done

_STEPS = 1000
_WIDGET = "application/vnd.jupyter.widget-view+json"


@contextmanager
def progress_bar(what: str, language: str, *, show: bool) -> Iterator[Progress]:
    """Yields the function that moves the bar, and removes the bar afterwards."""
    from tqdm.auto import tqdm

    plain = join([what, say("language.percent", number="{percentage:.0f}"), "{bar}"])
    timed = translate(join([plain, say("charts.time_left", time="{remaining}")]), language)
    # Turn off tqdm's monitor thread, which would outlive the bar. Pyodide cannot start it at all.
    bar = type("Bar", (tqdm,), {"monitor_interval": 0})(
        total=_STEPS,
        bar_format=translate(plain, language),
        disable=None if show else True,
        leave=False,
        miniters=0,
        delay=1,  # stops tqdm from showing the bar, which is done below
    )

    def advance(share: float) -> None:
        steps = int(_STEPS * share)
        if steps:
            bar.bar_format = timed
        bar.update(steps - bar.n)

    with ExitStack() as cleanup, bar:
        # Erase the widget afterwards, or a saved notebook would show an error in its place.
        if widget := getattr(bar, "container", None):
            # Display raw data, since ipywidgets 7 would ignore the id that is needed to erase it.
            view = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
            shown = {"text/plain": repr(widget), _WIDGET: view}
            output = import_module("IPython.display").display(shown, raw=True, display_id=True)
            cleanup.callback(widget.close)
            cleanup.callback(output.update, {"text/plain": ""}, raw=True)
        bar.delay = 0
        bar.refresh()
        yield advance
