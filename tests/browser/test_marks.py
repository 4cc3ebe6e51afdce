"""Drawing marks by mouse, finger and keys, and presenting from the exported page."""

from playwright.sync_api import expect

import ft_widget as ft
from tests.browser.checks import START, choose, expect_message, piles_of, press
from tests.browser.harness import BoardDriver

RECORD = '[Deal "27"] <draw> draw 5-2 <3-2 w> {Down in suit.} (draw draw {Too soon.}) 3-2'


def expect_marks(board, count):
    expect(board.root.locator(".ft-marks > g")).to_have_count(count)


def draw(board, tail, head, button="right"):
    start, end = board.point(*tail), board.point(*head)
    board.mouse.move(*start)
    board.mouse.down(button=button)
    board.mouse.move(*end, steps=3)
    board.mouse.up(button=button)


def test_the_right_button_draws_and_takes_away_and_the_marks_stay_with_their_step(open_notebook):
    notebook = open_notebook(START)
    board = notebook.board()
    notebook.delay(200)
    draw(board, ["3"], ["7"])
    draw(board, ["1", "TS"], ["1", "TS"])  # the upper of two twins
    draw(board, ["stock"], ["waste"])
    expect_marks(board, 3)
    expect(board.page.locator(".lm-Menu")).to_have_count(0)
    board.play("draw")
    expect_marks(board, 0)
    assert notebook.run("board.undo(); board.game.marks") == "3-7 1:2 draw"
    expect_marks(board, 3)
    draw(board, ["3"], ["7"])
    notebook.wait_until("'3-7' not in board.game.marks")
    notebook.run("board.game.marks = 'w'")
    expect(board.root.locator(".ft-marks .ft-ring")).to_have_count(1)
    expect_marks(board, 1)


def test_keys_draw_and_move_no_card(open_notebook):
    notebook = open_notebook(START)
    board = notebook.board()
    board.pile("1").focus()
    board.page.keyboard.type("m5211dw3f4")
    for key in "Escape", "Escape", "d":
        board.page.keyboard.press(key)
    board.wait_for_step(1)
    assert notebook.run("board.undo(); board.game.marks") == "5-2 KH draw 3-f"
    board.wait_for_step(0)
    board.page.keyboard.press("m")
    board.page.keyboard.press("Delete")
    notebook.wait_until("not board.game.marks")


def test_a_finger_draws_once_it_has_the_pen(open_notebook):
    notebook = open_notebook(START, viewport=(390, 844), touch=True)
    board = notebook.board()
    choose(board, "menu", "pen")
    board.tap("stock")
    draw(board, ["5"], ["2"], "left")
    notebook.wait_until("board.game.marks == 'stock 5-2'")
    press(board, "wipe")
    notebook.wait_until("not board.game.marks")
    board.root.locator('[data-action="unwipe"]').press("Enter")
    notebook.wait_until("board.game.marks == 'stock 5-2'")
    press(board, "pen_down")
    board.tap("stock")
    board.wait_for_step(1)


def test_the_exported_page_presents_by_keys_and_links_to_a_step(browser, tmp_path):
    game = ft.Game.from_text(RECORD)
    ft.Board(game).to_html(tmp_path / "game.html")
    address = (tmp_path / "game.html").as_uri()
    with browser.new_context() as context:
        (page := context.new_page()).goto(address)
        board = BoardDriver(page.locator(".ft-board"))
        expect_marks(board, 1)
        for key, step in ("End", 3), ("Home", 0), ("PageDown", 1), ("ArrowRight", 2):
            page.keyboard.press(key)
            board.wait_for_step(step)
        expect_marks(board, 2)
        expect(page).to_have_url(f"{address}#step=2")
        draw(board, ["1"], ["4"])
        expect_marks(board, 3)
        page.keyboard.press("f")
        page.wait_for_function("document.fullscreenElement")
        page.keyboard.press("m")
        expect_message(board, "Down in suit.")
        page.keyboard.press("ArrowLeft")
        board.wait_for_step(1)
        board.root.locator(".ft-variation .ft-move").last.click()
        expect(page).to_have_url(f"{address}#step=1&line=draw+draw")
        page.reload()
        expect_message(board, "Too soon.")
        assert board.piles() == piles_of(game.start.after("draw draw draw"))
        page.keyboard.press("Escape")
        expect(page).to_have_url(f"{address}#step=1")
        speed = page.get_by_role("combobox").first
        speed.focus()
        speed.select_option("2")
        page.keyboard.press("ArrowRight")
        expect(page).to_have_url(f"{address}#step=2")
        for choice in ["ArrowDown", "Enter"], ["Enter"]:  # another speed, and then the same
            speed.click()
            expect(page.locator("select:open")).to_have_count(1)
            for key in choice:
                page.keyboard.press(key)
            for key, place in ("ArrowDown", "step=1&line=draw"), ("ArrowUp", "step=2"):
                page.keyboard.press(key)
                expect(page).to_have_url(f"{address}#{place}")
            expect(speed).to_have_value("4")
        for junk, step in ("step=99", 3), ("step=-1&line=x", 0):
            page.goto(f"{address}#{junk}")
            board.wait_for_step(step)
