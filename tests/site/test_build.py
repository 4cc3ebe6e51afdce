"""`python -m ft_widget site`, up to its downloads. test_install.py builds a whole one."""

import json

import pytest

import ft_widget as ft
from ft_widget.__main__ import main
from ft_widget.site import BuildError, build
from ft_widget.site.files import add_files
from ft_widget.site.programs import run


@pytest.fixture(autouse=True)
def in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(build, "_EXTRA", ["not_installed"])


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


def read(folder):
    files = (it for it in folder.rglob("*") if it.is_file())
    return {it.relative_to(folder).as_posix(): it.read_text("utf-8") for it in files}


def notebook(*sources):
    cells = [{"cell_type": "markdown", "metadata": {}, "source": it} for it in sources]
    return json.dumps({"cells": cells, "metadata": {}})


@pytest.mark.parametrize(
    ("files", "words", "cause"),
    [
        ({}, "out", "needs the extra site"),
        ({"out/.git/HEAD": ""}, "out", "needs the extra site"),
        ({"out/thesis.txt": "mine"}, "out", "has other files"),
        ({"out": "mine"}, "out", "is a file"),
        ({}, "out --course week", "no folder .*week"),
        ({}, "out --files more", "no folder .*more"),
        ({"out/files/a.txt": ""}, "out --files out/files", "inside the site's folder"),
        ({"week/one.ft": '[Deal "27"]\n9-9'}, "out --course week", r"one\.ft"),
        ({"more/a.ipynb": "[]"}, "out --files more", r"a\.ipynb is not a notebook"),
        ({"more/sub/50%.txt": ""}, "out --files more", "sub/50%.txt, whose name has %"),
        ({"more/my-work/a.ft": ""}, "out --files more", "own games go in my-work"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(tmp_path, files, words, cause):
    write(tmp_path, files)
    with pytest.raises(SystemExit, match=f"The site was not built.*{cause}"):
        main(["site", *words.split()])
    assert read(tmp_path) == files


def test_a_failed_program_is_quoted(tmp_path):
    with pytest.raises(BuildError, match="It could not fetch it:\n  Ingen forbindelse på"):
        run("-c", "raise SystemExit('Ingen forbindelse på nett')", cwd=tmp_path, to="fetch it")


def test_what_is_published(tmp_path):
    own = {"uke 1/Åse.ipynb": notebook("# <Hei>\nmer"), "plain.ipynb": notebook(), "a.csv": ""}
    write(tmp_path / "more", own | {".env": "secret", "out/index.html": "older"})
    lesson = ft.Game(27)
    lesson.play("5-2")
    lesson.tags["Goal"] = "send 1 card home"
    write(tmp_path / "week", {"one.ft": lesson.to_text(), "grades.csv": "private"})
    folders = (tmp_path / it for it in ("files", "week", "more", "more/out"))
    notebooks = add_files(*folders)
    ours = [it.path for it in notebooks if it.language]
    assert set(read(tmp_path / "files")) == {*ours, *own, "week/one.ft"}
    assert [it.path for it in notebooks if it.language == "en"][:2] == [
        "play.ipynb",
        "teaching.ipynb",
    ]
    assert [it[:2] for it in notebooks if not it.language] == [
        ("plain.ipynb", "plain"),
        ("uke 1/Åse.ipynb", "<Hei>"),
    ]


def test_a_new_site_replaces_the_older_and_keeps_what_the_user_added(tmp_path):
    own = {"CNAME": "cards.example", ".git/HEAD": "ref"}
    write(tmp_path / "out", own | {"index.html": "old", "files/answers.txt": "withdrawn"})
    write(tmp_path / "new", new := {"index.html": "new", "files/a.txt": ""})
    build._put_in_place(tmp_path / "new", tmp_path / "out")
    assert read(tmp_path / "out") == own | new
