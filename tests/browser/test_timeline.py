"""Replays, the move list, the clipboard, and the exported page."""

import pytest
from playwright.sync_api import expect

import ft_widget as ft
from tests.browser.checks import START, assert_page_agrees, expect_message, piles_of, press
from tests.browser.harness import BoardDriver
from tests.games import WON

WATCH = """(root) => {
  const steps = (window.steps = []);
  const text = root.querySelector(".ft-step");
  new MutationObserver(() => steps.push(parseInt(text.textContent)))
    .observe(text, { characterData: true, subtree: true });
}"""
RECORD = '[Deal "27"] draw 5-2 {Down in suit.} (draw {Too soon.} draw (5-2)) 3-2'


def expect_shown(board, step):
    expect(board.root.get_by_role("slider")).to_have_value(str(step))


def test_the_timeline_moves_python_and_a_player_can_take_over(open_notebook):
    notebook = open_notebook(START)
    board = notebook.board()
    notebook.run(f"board.play({WON[27]})")
    board.wait_for_step(240)
    for action, step in ("back", 239), ("first", 0), ("forward", 1), ("last", 240):
        press(board, action)
        board.wait_for_step(step)
    expect(board.root.locator(".ft-last")).to_have_count(1)

    slider = board.root.get_by_role("slider")
    slider.hover()
    board.mouse.down()
    step = int(slider.input_value())
    assert 100 < step < 140
    assert board.piles() == piles_of(ft.Position.from_deal(27).after(WON[27][:step]))
    assert notebook.run("board.step") == 240
    board.mouse.up()
    board.wait_for_step(step)

    notebook.run("board.step = 1")
    board.wait_for_step(1)
    board.play("draw")
    assert notebook.run("board.undo(); board.game.variations") == ["5-2"]


def test_a_replay_runs_while_a_cell_does_and_never_goes_backwards(open_notebook):
    notebook = open_notebook(START)
    board = notebook.board()
    board.root.evaluate(WATCH)
    notebook.run(f"board.play({WON[27][:40]}); board.speed = 8")
    board.wait_for_step(40)
    notebook.delay(300)
    finish = notebook.start("""
        import os, time
        board.replay()
        while not os.path.exists("go"):
            time.sleep(0.01)
    """)
    board.page.wait_for_function("steps.includes(5)")
    (notebook.folder / "go").touch()
    finish()
    board.page.evaluate("""() => {
      for (const action of ["pause", "play"]) {
        document.querySelector(`.ft-timeline [data-action=${action}]`).click();
      }
    }""")
    board.wait_for_step(40)
    assert board.page.evaluate("steps") == [40, *range(41)]
    assert notebook.run("board.step") == 40


def test_a_replay_asked_for_before_the_board_is_shown_plays(open_notebook):
    notebook = open_notebook(f"""
        import ft_widget as ft
        board = ft.Board(ft.Game.from_text({RECORD!r}), speed=8)
        board.replay()
        board
    """)
    notebook.board().wait_for_step(3)


@pytest.mark.parametrize("link", ["link", "jslink"])
def test_a_linked_slider_and_play_drive_the_board(open_notebook, link):
    notebook = open_notebook(f"""
        import ft_widget as ft, ipywidgets as w
        board, slider, play = ft.Board(deal=27), w.IntSlider(), w.Play(interval=150)
        for control in slider, play:
            w.dlink((board, "length"), (control, "max"))
            w.{link}((board, "step"), (control, "value"))
        board.play({WON[27][:12]})
        board.step = 2
        w.VBox([play, slider, board])
    """)
    board = notebook.board()
    expect(board.page.locator(".widget-readout")).to_have_text("2")
    board.page.locator(".widget-play button").first.click()
    board.wait_for_step(12)
    expect(board.page.locator(".widget-readout")).to_have_text("12")


def test_a_loop_of_20000_calls_ends_on_the_right_position(open_notebook):
    notebook = open_notebook(START)
    board = notebook.board()
    notebook.cell(f"""
        board.play({WON[27][:46]})
        for _ in range(10_000):
            board.play("3-7")
            board.play("7-3")
        for _ in range(19_997):
            board.undo()
    """)
    board.wait_for_step(49)
    assert_page_agrees(notebook, board)
    press(board, "moves")
    expect(board.root.locator("[aria-current]")).to_contain_text("49.")


def test_a_record_is_pasted_browsed_commented_and_copied(open_notebook):
    notebook = open_notebook(START)
    board = notebook.board()
    press(board, "record")
    board.root.get_by_placeholder("Paste").fill(RECORD)
    press(board, "load")
    board.wait_for_step(3)
    press(board, "moves")
    board.root.locator(".ft-variation .ft-variation .ft-move").click()
    notebook.wait_until("board.moves == ('draw', 'draw', '5-2')")
    assert_page_agrees(notebook, board)
    board.root.get_by_placeholder("Comment").fill("Better late.")
    press(board, "record")
    expect_message(board, "Better late.")
    press(board, "copy")
    expect_message(board, "clipboard")
    copied = board.page.evaluate("navigator.clipboard.readText()")
    assert copied == notebook.run("board.game.to_text()")


def test_the_exported_page_replays_offline_and_keeps_text_as_text(browser, tmp_path):
    hostile = "</script><img src=x onerror=alert(1)> &amp; <!--"
    game = ft.Game.from_text(RECORD)
    game.comment = game.tags["Title"] = hostile
    ft.Board(game, speed=8).to_html(tmp_path / "game.html")
    with browser.new_context(offline=True) as context:
        page, trouble = context.new_page(), []
        for event in "pageerror", "dialog", "requestfailed":
            page.on(event, lambda detail: trouble.append(detail))
        page.goto((tmp_path / "game.html").as_uri())
        board = BoardDriver(page.locator(".ft-board"))
        assert page.title() == hostile
        press(board, "play")
        board.wait_for_step(3)
        expect_message(board, hostile)
        assert board.piles() == piles_of(game.position)
        board.root.locator(".ft-variation .ft-move").first.click()
        expect_message(board, "Too soon.")
        press(board, "forward")
        expect_shown(board, 3)
        assert board.piles() == piles_of(game.start.after("draw draw draw"))
        press(board, "record")
        expect(board.root.locator("textarea")).to_have_value(game.to_text())
        assert not page.locator("img").count()
        assert not trouble
