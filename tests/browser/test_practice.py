"""A round of practice, as a player meets it."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import choose, expect_message, press

# The day picks a round's puzzles. It is a default, since later tests clear the kernel's names.
IMPORTS = """import datetime, ft_widget as ft
from ft_widget.records.autosave.practice_file import PracticeMemory
PracticeMemory.today = staticmethod(lambda day=datetime.date(2027, 1, 1): day)
"""


def test_a_round_outlasts_a_restart_and_ends_with_links_to_the_guide(open_notebook, tmp_path):
    start = f"{IMPORTS}board = ft.practice({str(tmp_path)!r})\nboard"
    notebook = open_notebook(start, motion=False)
    board = notebook.board()
    board.play(notebook.run("board._series.lesson.solution().moves"))
    expect_message(board, "Solved!")
    board.root.locator('[data-action="next"]').dblclick()
    expect(board.root.locator(".ft-place")).to_have_text("2 of 7")
    notebook.restart()
    notebook.run_all()
    board = notebook.board()
    for number in range(2, 8):
        expect(board.root.locator(".ft-place")).to_have_text(f"{number} of 7")
        board.root.locator('[data-action="skip"]').press("Enter")
    expect(board.root.locator(".ft-lesson")).to_contain_text("1 of 7 solved at the first try")
    assert board.misfits() == []
    board.root.locator('[data-panel="lessons"] [data-action="guide"]').click()
    principle = notebook.run("board._series.summary()[0].name")
    expect(board.root.locator(f'[data-principle="{principle}"] h3')).to_be_in_viewport()
    press(board, "another")
    expect(board.root.locator(".ft-place")).to_have_text("1 of 7")


def test_a_solution_can_be_read_on_a_phone(open_notebook):
    start = "import ft_widget as ft\nboard = ft.puzzle(175)\nboard"
    board = open_notebook(start, motion=False, viewport=(390, 844)).board()
    board.play(["w-f", "draw"])
    expect_message(board, "Another plan is tempting")
    press(board, "solution")
    expect_message(board, "Move A♣ home")
    expect_message(board, "Another plan is tempting")
    message = board.root.locator(".ft-message")
    expect(message).to_be_in_viewport(ratio=0.99)
    assert message.evaluate("it => it.scrollHeight - it.clientHeight") <= 1
    press(board, "to_exercise")
    expect_message(board, "Solved!")


@pytest.mark.parametrize(("menu", "viewport"), [("coach", (1280, 900)), ("menu", (390, 800))])
def test_the_menu_sets_a_round_beside_the_game(open_notebook, menu, viewport):
    start = f"{IMPORTS}board = ft.Board(27)\nboard.play('draw')\nboard"
    notebook = open_notebook(start, motion=False, viewport=viewport)
    board = notebook.board()
    choose(board, menu, "practice")
    press(board, "skip")
    expect(board.root.locator(".ft-place")).to_have_text("2 of 7")
    board.root.locator(".ft-place").click()
    expect(board.root.locator(".ft-course-row").first).to_contain_text("Skipped")
    press(board, "my_game")
    expect(board.root.locator(".ft-lesson")).to_be_hidden()
    expect(board.root.locator(".ft-panel")).to_be_hidden()
    assert notebook.run("board.deal, board.moves") == [27, ["draw"]]
