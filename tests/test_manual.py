"""The example notebooks and the manual's Python blocks run in a kernel, each release's too."""

import re
import textwrap
from pathlib import Path

import nbformat
import pytest
from jupyter_client.manager import run_kernel

import ft_widget as ft

ROOT = Path(__file__).parents[1]
PYTHON_BLOCK = re.compile(r"^( *)```python\n(.*?)^\1```", re.MULTILINE | re.DOTALL)
LINK = re.compile(r"\]\((?!\w+:)([^)#\s]*)#?([^)\s]*)")
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
RELEASED = sorted(ROOT.glob("tests/release/*/manual/*.md"))
EXAMPLES = sorted(ROOT.glob("examples/*.ipynb"))
NORWEGIAN = sorted(ROOT.glob("examples/norsk/*.ipynb"))  # test_notebooks.py: the same code
# Today's notebook learns and compares in full, so a released one need only show that it runs.
SHORTER = {"range(1, 151)": "range(1, 3)", "random_deals(120,": "random_deals(2,"}


def name(path):
    return path.relative_to(ROOT).as_posix()


def blocks(page):
    return [code for _, code in PYTHON_BLOCK.findall(page.read_text(encoding="utf-8"))]


def cells(example):
    notebook = nbformat.read(example, as_version=4)
    return [cell.source for cell in notebook.cells if cell.cell_type == "code"]


def programs():
    """The code of each page and notebook, but none that another has word for word, or begins with.

    Today's come first, so it is they that make a call which the kernel then remembers.
    """
    sources = {path: cells(path) for path in EXAMPLES} | {
        path: blocks(path) for path in (*PAGES, *RELEASED)
    }
    kept = {}
    for path, source in sources.items():
        code = [textwrap.dedent(block).strip() for block in source]
        if code and not any(other[: len(code)] == code for other in kept.values()):
            kept[name(path)] = code
    return kept


PROGRAMS = programs()


@pytest.fixture(scope="module")
def run():
    """Runs a cell. All pages share the kernel, so the search and the libraries load only once."""

    def run(code):
        messages = []
        client.execute_interactive(
            code, timeout=600, allow_stdin=False, stop_on_error=False, output_hook=messages.append
        )
        # This also finds a result that fails to draw itself, although its cell succeeds.
        errors = [it["content"]["traceback"] for it in messages if it["msg_type"] == "error"]
        assert not errors, "\n".join([code, *errors[0]])

    with run_kernel() as client:
        run(f"import runpy; runpy.run_path({str(ROOT / 'tests/release/remember.py')!r});")
        yield run


@pytest.mark.parametrize("page", PROGRAMS)
def test_the_code_runs(page, run, tmp_path):
    run(f"import os, ipywidgets; ipywidgets.Widget.close_all(); os.chdir({str(tmp_path)!r})")
    run("%reset -f")
    for code in PROGRAMS[page]:
        if page.endswith("notebook-learn-a-strategy.md"):
            for long, short in SHORTER.items():
                code = code.replace(long, short)
        run(code)


@pytest.mark.parametrize("example", [*EXAMPLES, *NORWEGIAN], ids=name)
def test_an_example_is_a_valid_notebook(example):
    nbformat.validate(nbformat.read(example, as_version=4))


def test_the_tour_quotes_what_the_coach_says():
    game = ft.Game(27)
    game.play("draw 5-2 3-2")
    assert f"> {ft.why(game, 'draw').reason}\n" in PAGES[0].read_text(encoding="utf-8")


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", it.lower()).replace(" ", "-") for it in headings}


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md", *EXAMPLES, *NORWEGIAN], ids=name)
def test_links_lead_to_files_and_headings(page):
    for link, anchor in LINK.findall(page.read_text(encoding="utf-8")):
        target = page.parent / link if link else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)
