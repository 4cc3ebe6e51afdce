"""One JupyterLab for many notebooks.

Loading the page and starting a kernel cost more than most tests do. So the page is kept from
one notebook to the next, and each notebook's own kernel is started while the one before it runs.
"""

import itertools
import json
import shutil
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
OPEN = """async (path) => {
  await jupyterapp.commands.execute("docmanager:open", { path });
  jupyterapp.shell.collapseLeft();
  jupyterapp.shell.collapseRight();
}"""
CLOSE = """async () => {
  Object.assign(wire, { delay: 0, held: false }).flush();
  for (const widget of [...jupyterapp.shell.widgets("main")]) widget.dispose();
}"""


@contextmanager
def jupyter_lab(browser, python=sys.executable):
    """A `Lab` that the given Python serves from a temporary folder."""
    with (
        tempfile.TemporaryDirectory(prefix="ft-lab-", ignore_cleanup_errors=True) as folder,
        serve_jupyter("jupyterlab", folder, python=python) as (url, token),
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
        self._touch = False
        self._numbers = itertools.count(1)
        self._session = self._spare = None

    def open(self, *cells, file=None, viewport=(1280, 900), dark=False, touch=False, motion=True):
        """Opens a notebook with a new kernel in an empty folder, and runs `cells` in it.

        It starts as a copy of `file`, or else empty. It takes the place of the one before it.
        """
        self.close_notebook()
        if touch != self._touch:
            self.close_page()
        if not self.page:
            self._load_page(touch)
        self.page.set_viewport_size({"width": viewport[0], "height": viewport[1]})
        self.page.emulate_media(reduced_motion="no-preference" if motion else "reduce")
        self.set_theme(dark=dark)

        self._session, self._spare = self._spare, self._start_kernel()
        path = self.root / self._session["path"]
        if file:
            shutil.copy(file, path)
        self.page.evaluate(OPEN, self._session["path"])
        notebook = Notebook(self.page, path.parent)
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

    def close_notebook(self):
        if self._session:
            self.page.mouse.up()
            self.page.evaluate(CLOSE)
            self.page.request.delete(self._api(f"sessions/{self._session['id']}"))
            self._session = None

    def close_page(self):
        """The next notebook gets a newly loaded page."""
        self.close_notebook()
        if self.page:
            self.page.context.close()
            self.page = None

    def _load_page(self, touch):
        context = self.browser.new_context(
            has_touch=touch, permissions=["clipboard-read", "clipboard-write"]
        )
        context.set_default_timeout(TIMEOUT)
        context.add_init_script(path=Path(__file__).with_name("wire.js"))
        self.page, self._touch = context.new_page(), touch
        self.errors = watch_errors(self.page)
        self._spare = self._spare or self._start_kernel()
        self.page.goto(f"{self.url}/lab?reset&token={self.token}")
        self.page.wait_for_function("window.jupyterapp")
        self.page.evaluate("async () => { await jupyterapp.restored; }")
        self.page.wait_for_function("document.body.dataset.jpThemeName")

    def _start_kernel(self):
        path = f"{next(self._numbers)}/test.ipynb"
        (self.root / path).parent.mkdir()
        (self.root / path).write_text(json.dumps(EMPTY))
        session = {"path": path, "name": "test.ipynb", "type": "notebook"}
        session["kernel"] = {"name": "python3"}
        return self.page.request.post(self._api("sessions"), data=session).json()

    def _api(self, path):
        return f"{self.url}/api/{path}?token={self.token}"
