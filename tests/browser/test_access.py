"""Playing by keyboard, and what a screen reader is told."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from ft_widget.board.panels import PANELS
from tests.browser.checks import (
    REFUSAL,
    START,
    choose,
    expect_message,
    open_panel,
    press,
    start_from,
)
from tests.games import WON
from tests.tables import set_up

AXE = Path(__file__).parents[2] / "js/node_modules/axe-core/axe.min.js"


def test_a_whole_game_is_won_by_keys(open_notebook):
    notebook = open_notebook(START, motion=False)
    board = notebook.board()
    board.pile("stock").focus()
    board.play_by_keys(WON[27])
    expect_message(board, "You won")
    assert notebook.run("board.moves") == WON[27]


def test_piles_and_moves_are_spoken_and_escape_leaves(open_notebook):
    notebook = open_notebook(start_from(set_up("9C 6S 5S / 7S / 2H / 2H / 3H / 3H / 4H / 4H / 5H")))
    board = notebook.board()
    keys, speech = board.page.keyboard, board.root.locator("[aria-live=polite]")
    board.pile("stock").focus()
    keys.press("Enter")
    expect(speech).to_have_text("Drew ace of clubs")
    keys.press("ArrowRight")
    keys.press("ArrowRight")
    expect(board.pile("1")).to_be_focused()
    expect(board.pile("1")).to_have_accessible_name("column 1, 3 cards, 5 of spades on top")
    keys.press("r")
    expect(speech).to_have_text("column 1, from the top: 5 of spades, 6 of spades, 9 of clubs")
    keys.press("ArrowUp")
    expect(speech).to_have_text("6 of spades, 2 of 3 from the top")
    expect(board.card("1", "6S")).to_have_css("outline-style", "solid")
    keys.press("Space")
    expect(speech).to_have_text("Picked up 6 of spades. It can go to column 2.")
    keys.press("2")
    expect(speech).to_contain_text("6 of spades and 1 more: column 1 to column 2")
    keys.type("12")
    expect(board.root.get_by_role("alert").last).to_contain_text("9♣ can only go on 10♣")
    keys.press("Escape")  # closes that
    expect(board.root.get_by_text("Keys on")).to_be_visible()
    keys.press("Escape")
    expect(board.root.get_by_text("Keys off")).to_be_visible()
    assert board.root.evaluate("(root) => !root.contains(document.activeElement)")
    assert board.page.evaluate("document.activeElement.matches('.jp-Cell')")


def test_keys_on_a_focused_board_change_no_cell(open_notebook):
    notebook = open_notebook(START, "x = 1")
    board = notebook.board()

    def cells():
        return [(cell["cell_type"], cell["source"]) for cell in notebook.cells()]

    before = cells()
    for focus in (
        lambda: board.click("4"),
        lambda: press(board, "hint"),
        lambda: press(board, "play_plan"),  # this button then hides itself
        lambda: board.root.locator(".ft-message").click(),
        lambda: board.root.locator(".ft-step").click(),
    ):
        notebook.run("board.hint('greedy')")
        focus()
        board.page.keyboard.type("abddxz1")
        board.page.keyboard.press("Escape")  # puts back what "1" picked up
        board.wait_for_answers()
        assert cells() == before


@pytest.mark.parametrize("dark", [False, True], ids=["light", "dark"])
def test_axe_finds_no_violation(open_notebook, dark):
    notebook = open_notebook(START, "ft.course(lesson='empty-column')", dark=dark)
    board, lesson = notebook.board(), notebook.board(1)
    board.page.add_script_tag(path=AXE)
    expect(board.root).to_have_attribute("data-theme", "dark" if dark else "light")

    def assert_clean(board):
        board.settle()
        board.root.scroll_into_view_if_needed()
        assert not board.root.evaluate("""async (root) => (await axe.run(root)).violations
          .map(({ id, nodes }) => [id, nodes.map((node) => [node.html, node.failureSummary])])""")

    lesson.play("draw")
    expect(lesson.root.locator('[data-panel="lessons"]')).to_contain_text("0 of 8")
    assert_clean(lesson)
    notebook.run(f"board.play({WON[27][:30]}); board.game.comment = '4♥'; board.hint('planner')")
    ready = {"analysis": ".ft-plan:visible", "tracker": "table", "guide": "h1"}
    for panel in (it for it in PANELS if it not in ("lessons", "review")):
        open_panel(board, panel)
        board.root.locator(f'[data-panel="{panel}"] {ready.get(panel, "")}').first.wait_for()
        assert_clean(board)
    choose(board, "coach", "show_me")
    press(board, "pause")
    board.drag("1-f")
    board.root.locator(REFUSAL).wait_for()
    assert_clean(board)
    notebook.run(f"board.play({WON[27][30:]}); board.panel = None")
    board.wait_for_step(len(WON[27]))
    board.root.locator('[data-menu="coach"] summary').click()
    assert_clean(board)
    board.page.keyboard.press("Escape")
    # An endgame is quick to review.
    notebook.run("board.game = ft.play_out(ft.puzzle(1).position, 'greedy')")
    open_panel(board, "review")
    for part in ".ft-chart", ".ft-turn":
        board.root.locator(f'[data-panel="review"] {part}').first.wait_for()
    assert_clean(board)
