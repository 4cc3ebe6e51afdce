import openpyxl

import ft_widget as ft
from ft_widget.exercises import Lesson, guide_lessons
from tests.board.page import Page


def test_a_spreadsheet_of_the_guides_course_has_a_column_for_each_principle(tmp_path):
    positions = next(iter(guide_lessons().values()))
    page = Page(board := ft.course(ft.guide(), autosave=tmp_path / "class" / "Åse"))
    for name in positions:
        board.play(Lesson.load(name).solution().moves)
        page.do("next")
    page.do("solution")
    page.wait()
    board.close()

    ft.grade(tmp_path / "class", ft.guide()).to_excel(path := tmp_path / "grades.xlsx")
    head, row = openpyxl.load_workbook(path).active.values
    assert head[1:-3] == tuple(guide_lessons())
    assert row[1].split() == ["✓"] * len(positions)
    assert row[2].startswith("–*")
