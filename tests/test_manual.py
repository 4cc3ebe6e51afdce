"""The example notebooks and the manual's Python blocks run in a kernel, the release's too."""

import re
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

import ft_widget as ft

ROOT = Path(__file__).parents[1]
PYTHON_BLOCK = re.compile(r"^( *)```python\n(.*?)^\1```", re.MULTILINE | re.DOTALL)
LINK = re.compile(r"\]\((?!\w+:)([^)#\s]+)")
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
RELEASED = sorted(ROOT.glob("tests/release/*/manual/*.md"))
EXAMPLES = sorted(ROOT.glob("examples/*.ipynb"))


def name(path):
    return path.relative_to(ROOT).as_posix()


def blocks(page):
    return [code for _, code in PYTHON_BLOCK.findall(page.read_text(encoding="utf-8"))]


def run(notebook, folder):
    NotebookClient(notebook, timeout=600, kernel_name="python3").execute(cwd=folder)


@pytest.mark.parametrize("example", EXAMPLES, ids=name)
def test_example_runs(example, tmp_path):
    notebook = nbformat.read(example, as_version=4)
    nbformat.validate(notebook)
    run(notebook, tmp_path)


@pytest.mark.parametrize("page", [*filter(blocks, PAGES), *RELEASED], ids=name)
def test_python_blocks_run(page, tmp_path):
    cells = [nbformat.v4.new_code_cell(code) for code in blocks(page)]
    run(nbformat.v4.new_notebook(cells=cells), tmp_path)


def test_the_tour_quotes_what_the_coach_says():
    game = ft.Game(27)
    game.play("draw 5-2 3-2")
    assert f"> {ft.why(game, 'draw').reason}\n" in PAGES[0].read_text(encoding="utf-8")


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_links_lead_to_files(page):
    links = LINK.findall(page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
