"""Drives real notebook servers with a real browser, in tests and in plain scripts.

with chromium() as browser, jupyter_lab(browser) as lab:
    notebook = lab.open("import ft_widget as ft; board = ft.Board(deal=27); board")
    notebook.board().play("draw 5-2")
    assert notebook.run("board.step") == 2
"""

from .board import BoardDriver
from .browser import chromium, new_page, watch_errors
from .lab import Lab, jupyter_lab
from .notebook import KernelError, Notebook
from .server import serve, serve_jupyter, serve_site

__all__ = [
    "BoardDriver",
    "KernelError",
    "Lab",
    "Notebook",
    "chromium",
    "jupyter_lab",
    "new_page",
    "serve",
    "serve_jupyter",
    "serve_site",
    "watch_errors",
]
