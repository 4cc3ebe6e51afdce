"""Hints, the solver, the analysis, the review and lessons, as a player meets them."""

import pytest
from playwright.sync_api import expect

import ft_widget as ft
from tests.browser.checks import (
    START,
    assert_page_agrees,
    choose,
    expect_message,
    press,
    start_from,
)
from tests.games import WON

SPILLED = """(root) => [...root.querySelectorAll(".ft-button, .ft-button > *, dt, dd")]
  .filter((part) => part.checkVisibility())
  .filter((part) => {
    const inner = part.getBoundingClientRect();
    return [root, part.closest(".ft-menu > div") ?? root]
      .map((box) => box.getBoundingClientRect())
      .some((outer) => inner.left < outer.left || inner.right > outer.right);
  })
  .map((part) => part.outerHTML)"""


def test_hints_are_drawn_played_and_left_to_play_on(open_notebook):
    notebook = open_notebook(START, motion=False)
    board = notebook.board()
    notebook.run("board.strategy = lambda view: 1 / 0; board.speed = 50")
    press(board, "hint")
    expect_message(board, "ZeroDivisionError")
    board.root.get_by_label("Strategy").select_option("greedy")
    assert "greedy" in board.hint()
    press(board, "play_plan")
    board.wait_for_step(1)
    notebook.run(f"board.step = 0; board.play({WON[27][:-12]})")
    board.wait_for_step(228)
    choose(board, "coach", "play_on")
    expect(board.root.locator(".ft-ending")).to_contain_text("You won")
    choose(board, "new_game", "easy")
    board.wait_for_step(0)
    choose(board, "coach", "can_win")
    expect_message(board, "Yes, it can be won")
    choose(board, "coach", "show_me")
    notebook.wait_until("board.status == 'won'")
    assert_page_agrees(notebook, board)


def test_pointing_at_a_plan_draws_it_and_choosing_it_plays_it(open_notebook):
    notebook = open_notebook(START)
    board = notebook.board()
    press(board, "analysis")
    plan = board.root.locator(".ft-plan").first
    expect(plan).to_contain_text("%")
    expect(board.root.locator(".ft-arrow")).to_have_count(0)
    plan.hover()
    expect(board.root.locator(".ft-arrow").first).to_be_attached()
    plan.click()
    notebook.wait_until("board.moves[-1:] == ('draw',)")
    assert_page_agrees(notebook, board)


def test_the_tracker_says_where_wanted_cards_lie(open_notebook):
    board = open_notebook(START).board()
    press(board, "tracker")
    expect(board.root.locator('[data-panel="tracker"]')).to_contain_text("column 7, 3 deep")


def test_a_refusal_does_not_offer_the_hint(open_notebook):
    board = open_notebook(START, "board.strategy = 'greedy'").board()
    board.hint()
    expect(board.root.locator('[data-action="play_plan"]')).to_be_visible()
    board.drag("1-2")
    expect_message(board, "K♥ can only go to an empty column")
    expect(board.root.locator('[data-action="play_plan"]')).to_be_hidden()


@pytest.mark.parametrize("width", [400, 700])
def test_nothing_spills_out_of_a_narrow_board(open_notebook, width):
    board = open_notebook(START, viewport=(width, 900), touch=True).board()
    for menu in "new_game", "coach":
        board.root.locator(f'[data-menu="{menu}"] summary').tap()
        assert not board.root.evaluate(SPILLED)
        board.page.keyboard.press("Escape")
    press(board, "rules")
    assert not board.root.evaluate(SPILLED)
    expect(board.root.locator("dt:visible").first).to_have_css("float", "none")


def test_a_lost_game_offers_a_review_that_leads_to_the_mistake(open_notebook):
    lost = ft.play_out(ft.puzzle(1).position, "greedy")
    notebook = open_notebook(start_from(lost.start))
    board = notebook.board()
    notebook.run(f"board.play({' '.join(lost.moves)!r})")
    board.root.locator('.ft-ending [data-action="review"]').click()
    board.root.locator(".ft-note .ft-plan").click()
    expect_message(board, "Try to find it")
    expect(board.root.locator(".ft-arrow")).to_have_count(0)
    press(board, "answer")
    expect(board.root.locator(".ft-arrow").first).to_be_attached()


def test_a_lesson_answers_a_wrong_try_and_accepts_the_right_one(open_notebook):
    notebook = open_notebook("import ft_widget as ft\nboard = ft.lesson('empty-column')\nboard")
    board = notebook.board()
    expect(board.root.locator(".ft-goal")).to_contain_text("Empty a column")
    board.play("draw")
    press(board, "solution")
    press(board, "again")
    notebook.wait_until("not board.moves")
    board.wait_for_step(0)
    lesson = ft.lesson("empty-column")
    while hint := lesson.hint():
        lesson.play(hint.move)
        board.play([hint.move])
    assert notebook.run("board.solved")
    press(board, "next")
    expect(board.root.locator(".ft-lesson")).to_contain_text("Which twin")
