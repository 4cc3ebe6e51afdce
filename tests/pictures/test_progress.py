import io
import re
import subprocess
import sys
import threading

import nbformat
import pytest
from nbclient import NotebookClient

from ft_widget.pictures import progress_bar


class Terminal(io.StringIO):
    encoding = "utf-8"

    def isatty(self):
        return True


@pytest.mark.parametrize(
    ("language", "start", "later"),
    [("en", "Go 0%", "Go 33% about 00:02 left"), ("nb", "Go 0 %", "Go 33 % omtrent 00:02 igjen")],
)
def test_a_terminal_gets_a_bar_that_is_taken_away(monkeypatch, language, start, later):
    monkeypatch.setattr(sys, "stderr", terminal := Terminal())
    monkeypatch.setattr("tqdm.std.time", lambda: seconds)
    seconds = 0
    threads = threading.active_count()
    with progress_bar("Go", language, show=True) as advance:
        seconds = 1
        advance(1 / 3)
        assert threading.active_count() <= threads
    drawn = re.sub("[█-▏]", "", terminal.getvalue()).split("\r")
    words = [" ".join(line.split()) for line in drawn]
    assert words == ["", start, later, "", ""]


def test_a_bar_that_is_not_wanted_does_not_show(monkeypatch):
    monkeypatch.setattr(sys, "stderr", terminal := Terminal())
    with progress_bar("Go", "en", show=False) as advance:
        advance(1 / 3)
    assert terminal.getvalue() == ""


def test_a_script_whose_output_is_no_terminal_gets_no_noise():
    script = """
import ft_widget as ft
ft.compare(["greedy"], [1, 2], workers=1)
ft.review(ft.Game(position=ft.Position.from_deal(1).after(["draw"] * 64)))
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    assert (done.stdout, done.stderr) == (b"", b"")


def test_a_notebook_keeps_nothing_of_a_bar_that_was_interrupted(tmp_path):
    code = """
from ipywidgets import Widget
from ft_widget.pictures import progress_bar
Widget.on_widget_constructed((made := []).append)
def bars(): return [it for it in made if it.comm and it._model_name == "HBoxModel"]
try:
    with progress_bar("Go", "en", show=True) as advance:
        advance(1 / 3)
        during = len(bars())
        raise KeyboardInterrupt
except KeyboardInterrupt:
    print(during, len(bars()))
"""
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)])
    bar, printed = NotebookClient(notebook).execute(cwd=tmp_path).cells[0].outputs
    assert (bar.data, printed.text) == ({"text/plain": ""}, "1 0\n")
