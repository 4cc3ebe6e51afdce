"""Stop ends a cell on the site, over plain HTTP from a server that sends no special headers."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness import Notebook, serve_site
from tests.browser.harness.notebook import KERNEL, READY, RUN_CELL
from tests.browser.harness.webdriver import BROWSERS, other_browser

pytestmark = pytest.mark.hosts

NOTEBOOK = "notebooks/index.html?path=play.ipynb"
STOP = '[data-command="notebook:interrupt-kernel"]'
COMPARE = """
import ft_widget as ft
games = set()
def mine(view):
    if len(games) < 3 and view.stock_count == 64:
        games.add(view.tableau)
        print("under way" if len(games) == 3 else "")
    return "draw" if view.stock_count else None
result = ft.compare([mine], range(1, 100_000))
print(f"kept {2 <= len(result.rows) < 99_999}")
"""


@pytest.fixture(scope="module")
def server():
    with serve_site() as url:
        yield url


@pytest.fixture(scope="module")
def notebook(browser, server):
    with browser.new_context() as context:
        (page := context.new_page()).goto(server.replace("127.0.0.1", "school.test") + NOTEBOOK)
        assert not page.evaluate("isSecureContext")
        yield Notebook(page)


def stop(notebook, words="under way"):
    """Presses Stop once the last cell has printed these words, and gives its output."""
    output = notebook.page.locator(".jp-Cell.jp-mod-active .jp-OutputArea")
    expect(output).to_contain_text(words)
    notebook.page.locator(STOP).click()
    return output


def test_a_comparison_returns_the_deals_that_are_finished(notebook):
    notebook.cell(COMPARE, wait=False)
    expect(stop(notebook)).to_contain_text("kept True")


@pytest.mark.parametrize(
    ("endless", "error"),
    [
        ("while True: pass", "KeyboardInterrupt"),
        ("while True: ft.odds(ft.Game(27), seed=(seed := seed + 1))", "KeyboardInterrupt"),
        ("time.sleep(9999)", "KeyboardInterrupt"),
        ("while True: time.sleep(0.01)", "KeyboardInterrupt"),
        ("await asyncio.sleep(9999)", "CancelledError"),
    ],
)
def test_any_cell_ends_and_the_variables_stay(notebook, endless, error):
    notebook.cell("import asyncio, time, ft_widget as ft; seed = 1")
    notebook.cell(f"print('under way')\n{endless}", wait=False)
    expect(stop(notebook)).to_contain_text(error)
    notebook.cell("assert seed")


def test_each_press_counts_once_and_none_waits_for_a_later_cell(notebook):
    code = """
        for word in "under way", "again":
            try:
                print(word)
                while True: pass
            except KeyboardInterrupt:
                pass
        print("ended")
    """
    notebook.cell(code, wait=False)
    stop(notebook)
    expect(stop(notebook, "again")).to_contain_text("ended")
    notebook.page.locator(STOP).click()
    notebook.cell("import time; time.sleep(0.5)")


@pytest.mark.parametrize("name", BROWSERS)
def test_in_other_browsers(server, name):
    with other_browser(name) as window:
        window.driver.get(server + NOTEBOOK)
        window.wait(lambda: window.script(f"{KERNEL}?.connectionStatus") == "connected")
        window.script(f"({READY})()")
        window.driver.execute_script(f"window.job = ({RUN_CELL})(arguments[0])", COMPARE)
        window.wait(lambda: "under way" in str(window.script("job.cell.getOutputs()")))
        window.find(STOP).click()
        window.wait(lambda: window.script("job.done"))
        assert "kept True" in str(window.script("job.cell.getOutputs()"))
        window.script("jupyterapp.shell.currentWidget.context.save()")
