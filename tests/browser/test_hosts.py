"""In each host: show the board, drag a card, take a hint, and read the result in Python."""

import secrets
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.harness import BoardDriver, Notebook, new_page, serve, serve_jupyter

PYTHON = Path(__file__).parents[2] / ".venv-hosts" / "bin" / "python"
COLAB = Path(__file__).parents[2] / ".venv-colab" / "bin" / "python"
SHOW = "import ft_widget as ft\nboard = ft.Board(deal=27)\nboard"
# Voilà shows no cells, so a label tells what Python knows.
LABEL = """
import ipywidgets
label = ipywidgets.Label()
ipywidgets.dlink((board, "moves"), (label, "value"), lambda moves: f"Python: [{' '.join(moves)}]")
label
"""
MARIMO = """
import marimo

app = marimo.App(width="full")

@app.cell
def _():
    import ft_widget as ft
    import marimo as mo

    board = mo.ui.anywidget(ft.Board(deal=27))
    board
    return (board,)

@app.cell
def _(board):
    f"Python: [{' '.join(board.moves)}]"
    return
"""


def drag_and_take_a_hint(board):
    card = board.piles()["5"][-1]
    board.play("5-2")
    assert board.piles()["2"][-1] == card
    hint = board.hint()
    assert hint
    assert board.misfits() == []
    return hint


def write_notebook(folder, *sources):
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, folder / "test.ipynb")


def test_jupyterlab(open_notebook):
    notebook = open_notebook(SHOW)
    drag_and_take_a_hint(notebook.board())
    assert notebook.run("board.moves") == ["5-2"]


@pytest.mark.hosts
def test_notebook_7(browser, tmp_path):
    write_notebook(tmp_path, SHOW)
    with (
        serve_jupyter("notebook", tmp_path, python=PYTHON) as (url, token),
        new_page(browser) as page,
    ):
        page.goto(f"{url}/notebooks/test.ipynb?token={token}")
        notebook = Notebook(page)
        notebook.run_all()
        board = notebook.board()
        drag_and_take_a_hint(board)
        assert notebook.run("board.moves") == ["5-2"]

        cells = notebook.cells()
        board.click("1")
        page.keyboard.type("abddxz1")
        notebook.run("None")  # A round trip, in which any command would have run.
        assert notebook.cells() == cells


@pytest.mark.hosts
def test_the_classic_notebook_with_colabs_ipywidgets_7(browser, tmp_path):
    version = "import ipywidgets; print('Version', ipywidgets.__version__)"
    write_notebook(tmp_path, version, SHOW, LABEL, "for _ in range(60): board.play('draw')")
    command = [COLAB, "-m", "notebook", "--no-browser", "--allow-root", "--ip=127.0.0.1"]
    token = secrets.token_hex(16)
    options = ["--port={port}", f"--NotebookApp.token=t{token}"]
    with serve([*command, *options], tmp_path) as url, new_page(browser) as page:
        page.goto(f"{url}/notebooks/test.ipynb?token=t{token}")
        page.wait_for_function("window.Jupyter?.notebook?.kernel?.widget_manager")
        page.evaluate("Jupyter.notebook.execute_cells([0])")
        expect(page.get_by_text("Version 7.7.1")).to_be_visible()
        page.evaluate("Jupyter.notebook.execute_cells([1, 2])")
        drag_and_take_a_hint(board := BoardDriver(page.locator(".ft-board")))
        expect(page.get_by_text("Python: [5-2]")).to_be_visible()

        board.click("1")
        page.keyboard.type("abxx")
        page.evaluate("Jupyter.notebook.execute_cells([3])")
        board.wait_for_step(61)
        assert len(board.piles()["waste"]) == 60
        cells = page.evaluate("Jupyter.notebook.toJSON().cells")
        assert len(cells) == 4
        assert "image/svg+xml" in cells[1]["outputs"][0]["data"]


@pytest.mark.hosts
def test_voila(browser, tmp_path):
    write_notebook(tmp_path, SHOW, LABEL)
    command = [PYTHON, "-m", "voila", "test.ipynb", "--no-browser", "--port={port}"]
    with serve([*command, "--Voila.ip=127.0.0.1"], tmp_path) as url, new_page(browser) as page:
        page.goto(url)
        drag_and_take_a_hint(BoardDriver(page.locator(".ft-board")))
        expect(page.get_by_text("Python: [5-2]")).to_be_visible()


@pytest.mark.hosts
@pytest.mark.parametrize("mode", ["edit", "run"])
def test_marimo_runs_a_cell_again_after_each_move(browser, tmp_path, monkeypatch, mode):
    monkeypatch.setenv("MARIMO_SKIP_UPDATE_CHECK", "1")
    (tmp_path / "test.py").write_text(MARIMO)
    command = [PYTHON, "-m", "marimo", mode, "test.py", "--headless", "--no-token"]
    options = ["--port={port}", "--config=runtime.auto_instantiate=true"]
    with serve([*command, *options], tmp_path) as url, new_page(browser) as page:
        page.goto(url)
        board = BoardDriver(page.locator(".ft-board"))
        expect(page.get_by_text("Python: []")).to_be_visible()
        drag_and_take_a_hint(board)
        for part in ".ft-toolbar", ".ft-timeline":  # the editor cuts off a tall output
            expect(board.root.locator(part)).to_be_in_viewport(ratio=0.9)
        expect(page.get_by_text("Python: [5-2]")).to_be_visible()
        board.play("draw")
        expect(page.get_by_text("Python: [5-2 draw]")).to_be_visible()
