"""One JupyterLab for many notebooks.

Loading the page and starting a kernel cost more than most tests do. So the page is kept from
one notebook to the next, and a test can have the open notebook emptied instead of a new one.
"""

import itertools
import json
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from .browser import TIMEOUT, watch_errors
from .notebook import Notebook
from .server import serve_jupyter

EMPTY = {
    "cells": [],
    "metadata": {"kernelspec": {"name": "python3", "display_name": "Python 3"}},
    "nbformat": 4,
    "nbformat_minor": 5,
}
OPEN = "async (path) => { await jupyterapp.commands.execute('docmanager:open', { path }); }"
HIDE_SIDEBARS = "jupyterapp.shell.collapseLeft(); jupyterapp.shell.collapseRight()"
RESET_WIRE = "Object.assign(wire, { delay: 0, held: false }).flush()"
CLOSE = (
    """() => { for (const widget of [...jupyterapp.shell.widgets("main")]) widget.dispose(); }"""
)


@contextmanager
def jupyter_lab(browser, python=sys.executable, lean=False):
    """A `Lab` that the given Python serves from a temporary folder. See `serve` for `lean`."""
    with (
        tempfile.TemporaryDirectory(prefix="ft-lab-", ignore_cleanup_errors=True) as folder,
        serve_jupyter("jupyterlab", folder, python=python, lean=lean) as (url, token),
    ):
        lab = Lab(browser, url, token, Path(folder))
        try:
            yield lab
        finally:
            lab.close_page()


class Lab:
    def __init__(self, browser, url, token, root):
        self.browser, self.url, self.token, self.root = browser, url, token, root
        self.page = None
        self.errors = []
        self._numbers = itertools.count(1)
        self._session = self._devtools = None
        self._empty = None  # the open notebook, once `clear_notebook` has emptied it

    def open(self, *cells, file=None, viewport=(1280, 900), dark=False, touch=False, motion=True):
        """Opens a notebook in an empty folder, and runs `cells` in it.

        It starts as a copy of `file`, or else empty. It takes the place of the one before it, and
        has a new kernel, unless that one was cleared and can be used again.
        """
        if not self.page:
            self._load_page()
        self.page.set_viewport_size({"width": viewport[0], "height": viewport[1]})
        self.page.emulate_media(reduced_motion="no-preference" if motion else "reduce")
        self._devtools.send("Emulation.setTouchEmulationEnabled", {"enabled": touch})
        self.set_theme(dark=dark)

        notebook = self._empty if self._empty and not file else self._new_notebook(file)
        self._empty = None
        self.page.evaluate(HIDE_SIDEBARS)
        for source in cells:
            notebook.cell(source)
        return notebook

    def set_theme(self, *, dark):
        theme = "JupyterLab Dark" if dark else "JupyterLab Light"
        applied = "theme => document.body.dataset.jpThemeName === theme"
        if not self.page.evaluate(applied, theme):
            change = "theme => jupyterapp.commands.execute('apputils:change-theme', { theme })"
            self.page.evaluate(change, theme)
            self.page.wait_for_function(applied, arg=theme)
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")

    def clear_notebook(self):
        """Empties the open notebook and its kernel, so that `open` can use them again."""
        if self._session:
            self._let_go()
            self._empty = Notebook(self.page)
            self._empty.clear(self._new_folder())

    def close_notebook(self):
        if self._session:
            self._let_go()
            self.page.evaluate(CLOSE)
            self.page.request.delete(self._api(f"sessions/{self._session['id']}"))
            self._session = self._empty = None

    def close_page(self):
        """The next notebook gets a newly loaded page."""
        self.close_notebook()
        if self.page:
            self.page.context.close()
            self.page = None

    def _let_go(self):
        self.page.mouse.up()
        self.page.evaluate(RESET_WIRE)

    def _load_page(self):
        context = self.browser.new_context(permissions=["clipboard-read", "clipboard-write"])
        context.set_default_timeout(TIMEOUT)
        context.add_init_script(path=Path(__file__).with_name("wire.js"))
        self.page = context.new_page()
        self._devtools = context.new_cdp_session(self.page)
        self.errors = watch_errors(self.page)
        self.page.goto(f"{self.url}/lab?reset&token={self.token}")
        self.page.wait_for_function("window.jupyterapp")
        self.page.evaluate("async () => { await jupyterapp.restored; }")
        self.page.wait_for_function("document.body.dataset.jpThemeName")

    def _new_folder(self):
        (folder := self.root / str(next(self._numbers))).mkdir()
        return folder

    def _new_notebook(self, file):
        self.close_notebook()
        folder = self._new_folder()
        (folder / "test.ipynb").write_bytes(
            file.read_bytes() if file else json.dumps(EMPTY).encode()
        )
        session = {"path": f"{folder.name}/test.ipynb", "name": "test.ipynb", "type": "notebook"}
        session["kernel"] = {"name": "python3"}
        self._session = self.page.request.post(self._api("sessions"), data=session).json()
        self.page.evaluate(OPEN, session["path"])
        return Notebook(self.page, folder)

    def _api(self, path):
        return f"{self.url}/api/{path}?token={self.token}"
