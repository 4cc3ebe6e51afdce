import io
import subprocess
import sys
import threading

import pytest

from ft_widget.pictures import progress_bar


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize(
    ("language", "words"), [("en", ["Go 0%", "left"]), ("nb", ["Go 0\xa0%", "igjen"])]
)
def test_a_terminal_gets_a_bar_that_is_taken_away(monkeypatch, language, words):
    monkeypatch.setattr(sys, "stderr", terminal := Terminal())
    threads = threading.active_count()
    with progress_bar("Go", language, show=True) as advance:
        advance(1, 3)
        assert threading.active_count() <= threads
    _, first, *_, last, end = terminal.getvalue().split("\r")
    assert all(word in first for word in words)
    assert (last.strip(), end) == ("", "")


def test_a_bar_that_is_not_wanted_does_not_show(monkeypatch):
    monkeypatch.setattr(sys, "stderr", terminal := Terminal())
    with progress_bar("Go", "en", show=False) as advance:
        advance(1, 3)
    assert terminal.getvalue() == ""


def test_a_script_whose_output_is_no_terminal_gets_no_noise():
    script = "import ft_widget as ft; ft.compare(['greedy'], range(1, 30)); ft.review(ft.Game(1))"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    assert (done.stdout, done.stderr) == (b"", b"")
