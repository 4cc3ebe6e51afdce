"""The board in real windows: all that it says is in sight, and covers nothing that it names."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.checks import START, choose, expect_refusal, open_panel, press
from tests.games import WON

PLAY = Path(__file__).parents[2] / "examples/play.ipynb"
SPILLED = """(root) => [...root.querySelectorAll(".ft-button, .ft-timeline > *, dt, dd")]
  .filter((part) => part.checkVisibility())
  .filter((part) => {
    const inner = part.getBoundingClientRect();
    return [root, part.closest(".ft-menu > div, .ft-body") ?? root]
      .map((box) => box.getBoundingClientRect())
      .some((outer) => inner.left < outer.left || inner.right > outer.right);
  })
  .map((part) => part.outerHTML)"""
COVERED = """(root, selector) => {
  const over = root.querySelector(selector).getBoundingClientRect();
  return [...root.querySelectorAll("[data-card]")].filter((card) => {
    const { left, right, top, bottom } = card.getBoundingClientRect();
    return left < over.right && right > over.left && top < over.bottom && bottom > over.top;
  }).map((card) => card.dataset.card);
}"""


def expect_whole(board):
    expect(board.root).to_be_in_viewport(ratio=0.995)


@pytest.mark.parametrize("window", [(1366, 768), (1920, 1080)], ids=str)
def test_as_play_ipynb_opens_the_board_and_a_refusal_are_in_the_window(open_notebook, window):
    notebook = open_notebook(file=PLAY, viewport=window)
    notebook.page.locator(".jp-Cell").first.click()
    for _ in range(2):
        notebook.page.keyboard.press("Shift+Enter")
    board = notebook.board()
    expect_whole(board)
    notebook.run("board.deal = 27")
    expect(board.top("3")).to_have_attribute("data-card", "4D")
    board.drag("3-1")
    expect_refusal(board, "4♦ can only go on 5♦")
    board.settle()
    assert board.root.evaluate(COVERED, ".ft-refusal") == []
    refusal, card = board.root.locator(".ft-refusal").bounding_box(), board.top("3").bounding_box()
    assert 0 < refusal["y"] - card["y"] - card["height"] < 20

    board.play("draw")
    notebook.restart()
    board.root.click(position={"x": 2, "y": 20})  # which selects its cell
    notebook.page.keyboard.press("Shift+Enter")
    expect(board.root.locator("[data-trouble]")).to_have_count(0)
    expect(board.root.locator("[data-in=waste]")).to_have_count(1)
    expect_whole(board)
    notebook.run_all()
    assert notebook.run("board.deal, board.moves, board.step") == [27, ["draw"], 1]


def test_a_panel_fits_with_the_table_in_a_low_window_and_on_the_full_screen(open_notebook):
    notebook = open_notebook(START, viewport=(1280, 650))
    board = notebook.board()
    notebook.run("board.strategy = 'cautious'")
    board.hint()
    for width in 1280, 900, 560:
        board.page.set_viewport_size({"width": width, "height": 650})
        open_panel(board, "moves")
        board.root.scroll_into_view_if_needed()
        expect_whole(board)
    board.page.set_viewport_size({"width": 1280, "height": 650})
    small = board.top("1").bounding_box()["width"]
    press(board, "full_screen")
    board.page.wait_for_function(f"document.querySelector('.ft-card').offsetWidth > {small}")
    assert board.root.evaluate("root => document.fullscreenElement === root")
    board.play("5-2")
    press(board, "leave_full_screen")
    expect(board.root.locator('[data-action="full_screen"]:visible')).to_have_count(1)


def test_the_toolbar_is_one_row_at_every_width_and_nothing_spills(open_notebook):
    notebook = open_notebook(START, "board.language = 'nb'; board.clock = True", touch=True)
    board = notebook.board()
    notebook.run(f"board.play({WON[27][:120]}); board.panel = 'analysis'")
    for width in 390, 640, 790, 830, 990, 1010, 1090, 1150:
        board.page.set_viewport_size({"width": width, "height": 900})
        board.page.evaluate("new Promise(requestAnimationFrame)")
        assert board.root.locator(".ft-toolbar").bounding_box()["height"] < 50
        for menu in board.root.locator(".ft-menu summary:visible").all():
            menu.press("Enter")
            assert not board.root.evaluate(SPILLED), width
            menu.press("Escape")
    notebook.run("board.panel = 'rules'")
    expect(board.root.locator("dt:visible").first).to_have_css("float", "none")


def test_on_a_phone_a_long_hint_and_a_loss_cover_no_card(open_notebook):
    notebook = open_notebook(START, viewport=(390, 844), touch=True)
    board = notebook.board()
    notebook.run(
        "board.play(['draw'] * 40); board.hint(lambda _: ft.Hint('5-2', (), 'Why. ' * 48))"
    )
    message = board.root.locator(".ft-message")
    expect(message).to_contain_text("Why.")
    assert message.evaluate("text => text.scrollHeight <= text.clientHeight")
    board.settle()
    assert board.root.evaluate(COVERED, ".ft-bar") == []
    spread, stock = board.root.locator('[data-action="open_waste"]'), board.pile("stock")
    assert spread.bounding_box()["x"] >= stock.bounding_box()["x"] + stock.bounding_box()["width"]
    notebook.run("board.game = ft.play_out(27, 'greedy')")
    expect(board.root.locator('.ft-bar [data-action="undo"]')).to_be_visible()
    board.settle()
    assert board.root.evaluate(COVERED, ".ft-bar") == []
    choose(board, "menu", "games")
    expect(board.root.locator(".ft-game").first).to_contain_text("Not played by you")
