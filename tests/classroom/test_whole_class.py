"""The manual's lines for a whole class, on each platform's download."""

import re
from pathlib import Path

import openpyxl
import pytest

import ft_widget as ft
from tests.classroom.platforms import write_download
from tests.classroom.students import notebook
from tests.classroom.test_grading import write_lesson

MANUAL = (Path(__file__).parents[2] / "docs/reference/classroom.md").read_text("utf-8")
RESIGNS = "strategy = lambda view: None"


@pytest.mark.parametrize("platform", ["moodle", "canvas", "nbgrader"])
def test_a_class_is_graded_played_and_given_feedback(platform, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("week-1").mkdir()
    write_lesson("week-1/ace.ft", 4502, "send 1 cards home", "5-1 5-f")
    ft.course("week-1", autosave="my-work").play("5-1 5-f")
    tries = {it.as_posix(): it.read_bytes() for it in Path("my-work").glob("*.ft")}
    work = {
        "Åse Nord": tries | {"strategy.ipynb": notebook("1 / 0", RESIGNS).encode()},
        "Bo Vik": {"my-work.rar": b""},
    }
    write_download(platform, work, Path("submissions.zip"))
    Path("class.csv").write_text("Navn;Gruppe\nÅse Nord;a\nBo Vik;a\nCato Lund;b", "cp1252")

    exec(re.search(r"```py\n(.*?)```", MANUAL, re.DOTALL)[1], {})

    _, *grades = openpyxl.load_workbook("grades.xlsx").active.values
    assert {row[0]: row[1] for row in grades} == {"Åse Nord": "✓", "Bo Vik": "?", "Cato Lund": "–"}
    table, games = (list(it.values) for it in openpyxl.load_workbook("tournament.xlsx"))
    assert [row[:6] for row in table if row[0] == "Åse Nord"] == [("Åse Nord", 100, 0, 0, 0, None)]
    assert len(games) == 301
    assert all(type(row[1]) is int and row[1] >= 10**14 for row in games[1:])
    ase, bo, cato = (Path(f"feedback/{it[0]}.html").read_text("utf-8") for it in grades)
    assert "You came 1st of 1." in ase
    assert "An error in cell 2. ZeroDivisionError" in ase
    assert "has no place" in bo
    assert "my-work.rar could not be read" in bo
    assert "No hand-in was found under this name" in cato
