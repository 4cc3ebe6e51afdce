"""A notebook that was run before, and is read with no kernel behind its boards."""

import subprocess

import nbformat
import pytest
from nbclient import NotebookClient
from nbconvert import HTMLExporter, LatexExporter
from playwright.sync_api import expect
from traitlets.config import Config

import ft_widget as ft
from tests.browser.checks import expect_message, piles_of, press
from tests.browser.harness import BoardDriver, new_page

CELLS = [
    "import ft_widget as ft\nboard = ft.Board(27, panel='tracker', count=True)\nboard",
    "ft.lesson('runs')",
    "other = ft.Game(28)\nother.play('draw draw')\nother.to_embed()",
    "for _ in range(60):\n    board.play('draw')",  # faster than frames are sent
]
# What the exported page fetches, by the packages that hold it.
SCRIPTS = {
    "**/require.min.js": ("requirejs@2.3.8", "require.js"),
    "**/embed-amd.js": ("@jupyter-widgets/html-manager@1.0.15", "dist/embed-amd.js"),
    "**/anywidget*/dist/index.js": ("anywidget@0.11.0", "dist/index.js"),
}


@pytest.fixture(scope="module")
def saved():
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, CELLS)))
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    return NotebookClient(notebook).execute()


def check_replays(page):
    played, lesson, embed = (BoardDriver(page.locator(".ft-board").nth(it)) for it in range(3))
    game = ft.Game(27)
    game.play("draw " * 60)
    played.wait_for_step(60)
    assert played.piles() == piles_of(game.position)
    press(played, "back")
    played.wait_for_step(59)
    expect(lesson.root.locator(".ft-lesson")).to_contain_text("Goal")
    for board in played, lesson:
        expect(board.root).to_contain_text("To play, run the notebook.")
        expect(board.root.locator("[data-action=hint], .ft-bar button:visible")).to_have_count(0)
    press(embed, "forward")
    page.keyboard.press("ArrowRight")
    expect_message(embed, "3♠")


def test_jupyterlab_with_a_new_kernel(open_notebook, saved, tmp_path):
    nbformat.write(saved, tmp_path / "saved.ipynb")
    page = open_notebook(file=tmp_path / "saved.ipynb", viewport=(1000, 2400)).page
    page.evaluate("void jupyterapp.commands.execute('notebook:trust')")
    page.locator(".jp-Dialog .jp-mod-accept").click()
    check_replays(page)


@pytest.mark.hosts
def test_nbconvert_to_html(browser, saved, tmp_path):
    (tmp_path / "saved.html").write_text(HTMLExporter().from_notebook_node(saved)[0], "utf-8")
    with new_page(browser) as page:
        for address, (package, file) in SCRIPTS.items():
            packed = subprocess.check_output(["npm", "pack", "--silent", package], cwd=tmp_path)
            unpack = ["tar", "-xOf", packed.strip(), f"package/{file}"]
            script = subprocess.check_output(unpack, cwd=tmp_path)
            reply = {"body": script, "content_type": "text/javascript; charset=utf-8"}
            page.route(address, lambda route, _, reply=reply: route.fulfill(**reply))
        page.goto((tmp_path / "saved.html").as_uri())
        check_replays(page)


def test_latex_gets_each_picture_with_no_inkscape(saved):
    exporter = LatexExporter(Config(SVG2PDFPreprocessor={"inkscape": "no such program"}))
    _, resources = exporter.from_notebook_node(saved)
    pictures = [data for name, data in resources["outputs"].items() if name.endswith(".pdf")]
    assert [(it[:5], len(it) < 3000) for it in pictures] == [(b"%PDF-", True)] * 3
