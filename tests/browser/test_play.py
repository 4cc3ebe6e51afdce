"""Playing with a mouse and by touch, in JupyterLab."""

import pytest
from playwright.sync_api import expect

from ft_widget import solve
from tests.browser.checks import (
    START,
    assert_page_agrees,
    choose,
    expect_refusal,
    press,
    start_from,
)
from tests.games import WON
from tests.tables import set_up

ACES = set_up("3S 2S AS / 9H 5D / 6D / 8S / 2H / 3H / 4H / 4H / 5H / 5H")
RUN = set_up("9C 7S 6S 5S 4S / 8S / 2H / 2H / 3H / 3H / 4H / 4H")
WATCH_HEIGHT = """(root) => {
  const heights = [];
  new ResizeObserver(() => heights.push(root.getBoundingClientRect().height)).observe(root);
  return heights;
}"""


def deal_27(notebook, rules):
    board = notebook.board()
    choose(board, "new_game", rules)
    board.root.locator('[data-field="deal"]:visible').fill("27")
    board.page.keyboard.press("Enter")
    notebook.wait_until(f"board.deal == 27 and str(board.rules) == {rules!r}")
    assert_page_agrees(notebook, board)
    return board


def assert_won(notebook, moves, heights):
    expect(notebook.board().root.locator(".ft-ending")).to_contain_text("You won")
    assert notebook.run("board.status, board.moves") == ["won", moves]
    assert len(set(heights.json_value())) == 1


def test_a_whole_game_is_won_by_mouse_and_python_has_the_same_moves(open_notebook):
    notebook = open_notebook(START, motion=False)
    board = deal_27(notebook, "forty-thieves")
    heights = board.root.evaluate_handle(WATCH_HEIGHT)
    board.play(WON[27])
    assert_won(notebook, WON[27], heights)


def test_lucas_is_won_with_its_runs_dragged_by_mouse(open_notebook):
    notebook = open_notebook(START, motion=False)
    board, moves = deal_27(notebook, "lucas"), list(solve(27, rules="lucas").moves)
    heights = board.root.evaluate_handle(WATCH_HEIGHT)
    assert any(move.count > 1 for move in moves)
    # The mouse plays the opening, every run and the end. Code plays the rest, which is quicker.
    for step, move in enumerate(moves):
        if move.count > 1 or not 20 <= step < len(moves) - 10:
            notebook.run(f"board.play({' '.join(moves[board.step : step])!r})")
            board.wait_for_step(step)
            board.play([move])
    assert_won(notebook, moves, heights)


def test_clicks_light_targets_move_cards_and_explain_refusals(open_notebook):
    notebook = open_notebook(START)
    board = notebook.board()
    board.click("5")
    expect(board.root.locator("[data-target]")).to_have_attribute("data-pile", "2")
    board.click("2")
    board.wait_for_step(1)
    board.drag("3-1")
    expect_refusal(board, "4♦ can only go on 5♦; column 1 shows K♥")
    board.drag("3-f")
    expect_refusal(board, "4♦ can only go home on 3♦")
    assert_page_agrees(notebook, board)
    notebook.run("board.language = 'nb'")
    expect_refusal(board, "Ruter 4 kan bare legges opp på ruter 3")
    expect(board.root.locator('[data-action="undo"]').first).to_have_accessible_name("Angre")


def test_a_triple_click_on_an_ace_with_a_slow_kernel_moves_no_other_card(open_notebook):
    notebook = open_notebook(start_from(ACES), motion=False)
    board = notebook.board()
    for lag in 0, 800:
        notebook.run("board.step = 0")
        board.wait_for_step(0)
        notebook.delay(lag)
        board.click("1", count=3)
        expect(board.top("f3")).to_have_attribute("data-card", "AS")
        board.wait_for_step(1)
        board.play("draw")
        assert notebook.run("board.moves") == ["1-f", "draw"]


def test_a_run_goes_card_by_card_and_an_undo_on_the_way_leaves_it_whole(open_notebook):
    notebook = open_notebook(start_from(RUN))
    board = notebook.board()
    before = board.piles()
    board.drag("1-2", card="7S")
    board.wait_for_step(9)
    for line in ".ft-message", ".ft-speech":
        expect(board.root.locator(line)).to_contain_text("and 3 more: column 1 to column 2")
    paused = board.root.evaluate("""(root) => root.getAnimations({ subtree: true })
      .map((motion) => { motion.pause(); motion.currentTime = 500; }).length""")
    assert paused
    board.page.keyboard.press("z")
    board.wait_for_step(0)
    assert board.piles() == before
    on_top = "([x, y]) => document.elementFromPoint(x, y).dataset.card"
    assert board.page.evaluate(on_top, board.point("1")) == "4S"
    board.play("draw w-9")
    board.drag("1-2", card="7S")
    expect_refusal(board, "takes 2 empty columns")


def test_a_drag_hits_the_right_card_after_output_above_has_shifted_the_board(open_notebook):
    notebook = open_notebook("import ipywidgets\nabove = ipywidgets.HTML()\nabove", START)
    board = notebook.board()
    board.play("draw")
    top = board.root.bounding_box()["y"]
    board.page.add_style_tag(content="* { overflow-anchor: none }")
    notebook.run("above.value = '<div id=filler style=\"height: 67px\"></div>'")
    board.page.locator("#filler").wait_for()
    assert board.root.bounding_box()["y"] != top
    board.play("5-2")
    assert notebook.run("board.moves") == ["draw", "5-2"]


def test_making_showing_and_playing_in_one_cell_loses_nothing(open_notebook):
    notebook = open_notebook("""
        import ft_widget as ft
        board, other = ft.Board(deal=27), ft.Board(deal=27)
        board.play("draw")
        display(board, board, other)
        board.game.play("5-2")
        board.hint("greedy");
    """)
    first, second, other = map(notebook.board, range(3))
    first.wait_for_step(2)
    expect(first.root.locator(".ft-arrow").first).to_be_attached()
    second.play("3-2")
    other.play("draw")
    assert_page_agrees(notebook, first)
    assert_page_agrees(notebook, second)
    assert_page_agrees(notebook, other, "other")
    assert notebook.run("board.step, other.step") == [3, 1]


def test_the_toolbar_undoes_restarts_deals_and_finishes(open_notebook):
    notebook = open_notebook(START)
    board = notebook.board()
    notebook.run(f"board.play({WON[27][:-4]})")
    press(board, "finish")
    board.wait_for_step(len(WON[27]))
    for action, step in ("undo", len(WON[27]) - 4), ("restart", 0), ("redo", 1):
        press(board, action)
        board.wait_for_step(step)
    board.root.get_by_role("textbox", name="Deal").fill("12345678901234567890")
    board.page.keyboard.press("Enter")
    board.wait_for_step(0)
    assert notebook.run("str(board.deal)") == "12345678901234567890"
    board.page.keyboard.press("d")
    board.wait_for_step(1)
    assert_page_agrees(notebook, board)


@pytest.mark.parametrize("window", [(478, 800), (1366, 768), (1790, 1100)])
def test_every_card_can_be_read_and_the_board_fits(open_notebook, window):
    notebook = open_notebook(START, viewport=window)
    board = notebook.board()
    notebook.run("board.play(['draw'] * 64)")
    board.wait_for_step(64)
    if window[0] < 600:
        press(board, "open_waste")
    else:
        assert board.root.bounding_box()["height"] <= window[1] - 130
    board.settle()
    unread = board.root.evaluate("""(root) => {
      root.scrollIntoView();
      return [...root.querySelectorAll("[data-card]")].filter((card) => {
        const { x, y, width } = card.getBoundingClientRect();
        return document.elementFromPoint(x + width * 0.12, y + width * 0.17) !== card;
      }).length;
    }""")
    assert unread == 0
    assert board.root.evaluate("(root) => root.scrollWidth <= root.clientWidth")


@pytest.mark.parametrize("window", [(430, 900), (900, 1200)], ids=["phone", "tablet"])
def test_touch(open_notebook, window):
    notebook = open_notebook(start_from(ACES), viewport=window, touch=True)
    board = notebook.board()
    board.tap("stock")
    board.tap("2")
    board.tap("3")
    board.wait_for_step(2)
    board.touch(board.point("1"), board.point("f1"), board.point("f1"))
    board.wait_for_step(3)
    assert notebook.run("board.moves") == ["draw", "2-3", "1-f"]
    smallest = board.root.evaluate("""(root) => Math.min(
      ...[...root.querySelectorAll("button, summary, select, input")]
        .filter((control) => control.checkVisibility())
        .flatMap(({ offsetWidth, offsetHeight }) => [offsetWidth, offsetHeight]))""")
    assert smallest >= 24
