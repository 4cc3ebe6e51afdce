"""The example notebooks can be handed in, and the Norwegian ones have the English ones' code.

Those on the web site are true there.
test_manual.py runs the English ones, and so speaks for both.
"""

import ast
import inspect
import re
import tomllib
from importlib import metadata
from pathlib import Path

import nbformat
import pytest

import ft_widget as ft
from ft_widget.site.files import add_files

EXAMPLES = Path(__file__).parents[1] / "examples"
NORWEGIAN = {
    "learn_a_strategy.ipynb": "norsk/laer_en_strategi.ipynb",
    "play.ipynb": "norsk/spill.ipynb",
    "replay.ipynb": "norsk/kommenter_og_del.ipynb",
    "teaching.ipynb": "norsk/en_skoletime.ipynb",
    "write_a_strategy.ipynb": "norsk/skriv_en_strategi.ipynb",
}
# The names and the texts that differ in the code.
TRANSLATED = {
    "en": "nb",
    "first_try": "første_forsøk",
    "eager": "ivrig",
    "look_ahead": "se_framover",
    "careful": "omtenksom",
    "This gains ": "Dette gir ",
    " points.": " poeng.",
    "by_hand": "for_hånd",
    "by hand": "for hånd",
    "learnt": "lært",
    "Two queens": "To damer",
    "K♥ has room for one queen. Which?": "Hjerter konge har plass til én dame. Hvilken?",
    "This one was covering a king.": "Denne lå oppå en konge.",
    "Deal 27, annotated": "Utdeling 27, med kommentarer",
    "Two cards are off other columns, at no cost.": "To kort er flyttet unna, helt gratis.",
    "The clubs are ready for their ace.": "Kløverne er klare for esset sitt.",
    "This blocks 5♦, which had a place to go.": "Dette sperrer ruter 5, som hadde et sted å gå.",
    "The clubs come next.": "Nå er det kløvernes tur.",
    "Step": "Trekk",
    "Cards drawn": "Kort snudd",
    "Cards home, on average": "Kort lagt opp, i snitt",
}


def cells(name):
    return nbformat.read(EXAMPLES / name, as_version=4).cells


def nodes(cell):
    return list(ast.walk(ast.parse(cell.source))) if cell.cell_type == "code" else []


def bare_code(cell, translated):
    """Without comments and languages. A table shows itself in English, so Norwegian has to_svg."""
    if not (found := nodes(cell)):
        return ""
    for node in found:
        for field in "id", "name", "value":
            if isinstance(word := getattr(node, field, None), str):
                setattr(node, field, translated.get(word, word))
        if isinstance(node, ast.Call):
            node.keywords = [it for it in node.keywords if it.arg != "language"]
    return ast.unparse(found[0]).removesuffix(".to_svg()").removesuffix(".position")


def test_each_notebook_has_a_norwegian_one():
    names = {it.relative_to(EXAMPLES).as_posix() for it in EXAMPLES.glob("norsk/*.ipynb")}
    assert names == {NORWEGIAN[it.name] for it in EXAMPLES.glob("*.ipynb")}


@pytest.mark.parametrize(("english", "norwegian"), NORWEGIAN.items())
def test_both_have_the_same_cells_tags_and_code(english, norwegian):
    def outline(name, translated):
        return [(it.id, it.metadata, bare_code(it, translated)) for it in cells(name)]

    assert outline(norwegian, {}) == outline(english, TRANSLATED)


@pytest.mark.parametrize("name", NORWEGIAN.values())
def test_every_call_that_can_be_norwegian_is(name):
    owners = {"ft": ft, "game": ft.Game, "mine": ft.Game}
    calls = [it for cell in cells(name) for it in nodes(cell) if isinstance(it, ast.Call)]
    has_language, takes_language = {}, {}
    for call in calls:
        owner, _, member = ast.unparse(call.func).rpartition(".")
        if owner in owners:
            parameters = inspect.signature(getattr(owners[owner], member)).parameters
            takes_language[ast.unparse(call)] = not {"language", "traits"}.isdisjoint(parameters)
            has_language[ast.unparse(call)] = any(it.arg == "language" for it in call.keywords)
    assert has_language == takes_language != {}


def names_in(cell):
    """Those that it sets, and those that it reads but does not set."""
    found = nodes(cell)
    variables = [it for it in found if isinstance(it, ast.Name)]
    sets = {it.id for it in variables if isinstance(it.ctx, ast.Store)}
    sets |= {it.name for it in found if isinstance(it, ast.FunctionDef)}
    sets |= {it.asname or it.name for it in found if isinstance(it, ast.alias)}
    parameters = {it.arg for it in found if isinstance(it, ast.arg)}
    return sets, {it.id for it in variables} - sets - parameters


@pytest.mark.parametrize("name", ["write_a_strategy.ipynb", "learn_a_strategy.ipynb"])
def test_a_hand_in_leaves_its_strategy_without_the_trials(name):
    from_trials, kept = set(), set()
    for cell in cells(name):
        sets, reads = names_in(cell)
        if "trial" in cell.metadata.get("tags", ()):
            from_trials |= sets
        else:
            assert not reads & from_trials
            assert cell.cell_type != "code" or "ft.compare" not in cell.source
            kept |= sets
    assert "strategy" in kept - from_trials


def test_the_sites_notebooks_advise_and_link_only_to_what_is_there(tmp_path, monkeypatch):
    project = tomllib.loads((EXAMPLES.parent / "pyproject.toml").read_text(encoding="utf-8"))
    shipped = project["tool"]["hatch"]["build"]["targets"]["wheel"]["shared-data"]
    # Today's, and not the copies from when the package was installed.
    monkeypatch.setattr(metadata, "files", lambda _: [EXAMPLES.parent / it for it in shipped])
    links = []
    for notebook in add_files(tmp_path / "files", None, None):
        text = "\n".join(it.source for it in cells(tmp_path / "files" / notebook.path))
        lacking = r"pandas|sklearn|matplotlib|workers=|timeout=|check_hand_in|to_gif|to_png"
        assert not re.findall(lacking, text), notebook.path
        links += re.findall(r"\]\(([^)]*)\)", text)
    assert "spill.ipynb" in links
    assert [it for it in links if not (tmp_path / "files" / it).is_file()] == []
