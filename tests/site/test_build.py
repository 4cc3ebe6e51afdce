"""`python -m ft_widget site`, up to its downloads. test_install.py builds a whole one."""

import json
import os
import re
import time
from pathlib import Path

import pytest

import ft_widget as ft
from ft_widget.__main__ import main
from ft_widget.site import BuildError, build, packages
from ft_widget.site.files import add_files
from ft_widget.site.pages import start_page
from ft_widget.site.programs import run

SITE = {"jupyter-lite.json": "", "nb.html": "", "files/answers.txt": ""}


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
        ({"more/sub/50%.txt": ""}, "out --files more", "sub.50%.txt, whose name has %"),
        ({"more/my-work/a.ft": ""}, "out --files more", "more.my-work would be published"),
        ({"more/Åse/my-games/a.ft": ""}, "out --files more", "Åse.my-games would be published"),
        ({f"more/{it}": "" for it in SITE}, "out --files more", "more holds a site"),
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


def write_course(folder):
    lesson = ft.Game(27)
    lesson.play("5-2")
    lesson.tags["Goal"] = "send 1 card home"
    write(folder, {"one.ft": lesson.to_text(), "grades.csv": "private"})


def test_what_is_published(tmp_path):
    own = {"uke 1/Åse.ipynb": notebook("# <Hei>\nmer"), "replay.ipynb": notebook(), "a.pdf": ""}
    own["lib/__init__.py"] = ""
    older = {f"last year/site/{name}": text for name, text in SITE.items()}
    write(tmp_path / "more", own | older | {".env": "secret", "__pycache__/answers.pyc": ""})
    write_course(tmp_path / "week")
    listed = add_files(*(tmp_path / it for it in ("files", "week", "more")))
    ours = [it.path for it in listed if it.language]
    assert set(read(tmp_path / "files")) == {*ours, *own, "week/one.ft"}
    assert [it.path for it in listed if it.language == "en"][:2] == ["play.ipynb", "teaching.ipynb"]

    page = start_page("nb", listed, "week")
    teachers = re.search("Fra læreren(.*)Eksempler", page)[1]
    assert re.findall(r'href="(.*?)".*?>(.*?)<', teachers) == [
        ("notebooks/index.html?path=replay.ipynb", "replay"),
        ("notebooks/index.html?path=uke%201/%C3%85se.ipynb", "&lt;Hei&gt;"),
        ("files/a.pdf?v=00000000", "a.pdf"),
        ("files/lib/__init__.py?v=00000000", "__init__.py"),
    ]
    assert "<h2" not in start_page("nb", [it for it in listed if it.language], None)


def test_the_build_names_the_teachers_files_and_those_that_a_students_copy_hides(tmp_path, capsys):
    same = {"same.py": "", "a.pdf": "old"}
    write(tmp_path / "out", SITE | {f"files/{it}": text for it, text in same.items()})
    write(tmp_path / "out", {"files/task.ipynb": notebook("old")})
    write(tmp_path / "more", same | {"a.pdf": "new", "task.ipynb": notebook("new")})
    write_course(tmp_path / "week")
    with pytest.raises(SystemExit, match="needs the extra"):
        main(["site", "out", "--course", "week", "--files", "more"])
    said = re.findall(r"(?m)^  (\S+)( .changed)?", capsys.readouterr().out)
    assert [(Path(name).as_posix(), bool(changed)) for name, changed in said] == [
        ("a.pdf", False),
        ("same.py", False),
        ("task.ipynb", True),
        ("week/one.ft", False),
    ]


def test_the_same_code_makes_the_same_wheel(tmp_path, monkeypatch):
    monkeypatch.setattr(packages, "_PACKAGE", tmp_path / "ft_widget")
    write(tmp_path, {"ft_widget/a.py": "x = 1"})
    wheels = set()
    for seconds in 10**9, 2 * 10**9:
        os.utime(tmp_path / "ft_widget" / "a.py", (seconds, seconds))
        monkeypatch.setattr(time, "time", lambda now=seconds: now)
        packages._pack_ourselves(tmp_path)
        wheels.add(next(tmp_path.glob("*.whl")).read_bytes())
    assert len(wheels) == 1


def test_a_new_site_replaces_the_older_and_keeps_what_the_user_added(tmp_path):
    own = {"CNAME": "cards.example", ".git/HEAD": "ref"}
    write(tmp_path / "out", own | {"index.html": "old", "files/answers.txt": "withdrawn"})
    write(tmp_path / "new", new := {"index.html": "new", "files/a.txt": ""})
    os.utime(tmp_path / "new" / "index.html", (0, 0))
    build._put_in_place(tmp_path / "new", tmp_path / "out")
    assert (tmp_path / "out" / "index.html").stat().st_mtime  # by which a browser's cache goes
    assert read(tmp_path / "out") == own | new
