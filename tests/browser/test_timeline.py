"""Replays, the move list, the clipboard, and the exported page."""

import pytest
from playwright.sync_api import expect

import ft_widget as ft
from tests.browser.checks import (
    START,
    assert_page_agrees,
    expect_message,
    expect_refusal,
    open_panel,
    piles_of,
    press,
)
from tests.browser.harness import BoardDriver
from tests.games import WON
from tests.tables import set_up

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
        for _ in range(5_000):
            board.play("3-7")
            board.play("7-3")
        for _ in range(9_997):
            board.undo()
    """)
    board.wait_for_step(49)
    assert_page_agrees(notebook, board)
    press(board, "moves")
    expect(board.root.locator(".ft-move[aria-current]")).to_contain_text("49.")


def test_a_record_is_pasted_browsed_commented_and_copied(open_notebook):
    notebook = open_notebook(START)
    board = notebook.board()
    open_panel(board, "record")
    box = board.root.get_by_placeholder("Paste")

    def paste(text):
        board.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        box.press("Control+v")
        press(board, "load")

    paste('[Deal "27"]\n' + "draw\n" * 40 + "1-2\ndraw")
    expect_refusal(board, "Line 42")
    assert box.evaluate("box => [String(getSelection()), box.scrollTop > 0]") == ["1-2", True]
    paste(RECORD)
    board.wait_for_step(3)
    expect(box).to_have_value("")
    open_panel(board, "moves")
    listed = board.root.locator(".ft-moves").inner_text()
    board.root.locator(".ft-variation .ft-variation .ft-move").click()
    expect(board.root.locator(".ft-by")).to_have_text("A variation")
    assert board.piles() == piles_of(ft.Position.from_deal(27).after("draw draw 5-2"))
    assert board.root.locator(".ft-moves").inner_text() == listed
    board.root.get_by_placeholder("Comment").fill("Better late.")
    assert notebook.run("board.moves") == ["draw", "5-2", "3-2"]
    open_panel(board, "record")
    expect_message(board, "Better late.")
    press(board, "copy")
    expect_message(board, "clipboard")
    copied = board.page.evaluate("navigator.clipboard.readText()")
    assert copied == notebook.run("board.game.to_text()")


def test_a_link_is_copied_and_pasted(open_notebook):
    notebook = open_notebook(
        "import ft_widget as ft; board = ft.Board(27, site='http://a/'); board"
    )
    board = notebook.board()
    board.play("draw 5-2")
    press(board, "share")
    expect_message(board, "clipboard")
    copied = board.page.evaluate("navigator.clipboard.readText()")
    assert copied == notebook.run("board.game.to_link(board.site) + f'&step={board.step}'")
    board.play("3-2")
    board.root.locator('[data-field="deal"]:visible').click()
    board.page.keyboard.press("Control+v")
    board.page.keyboard.press("Enter")
    board.wait_for_step(2)


def test_a_linked_slider_follows_a_replay_until_code_steps_in(open_notebook):
    notebook = open_notebook(f"""
        import ft_widget as ft, ipywidgets as w
        board, slider = ft.Board(deal=27), w.IntSlider(max=240)
        w.link((board, "step"), (slider, "value"))
        board.play({WON[27]})
        board.replay()
        w.VBox([slider, board])
    """)
    board = notebook.board()
    notebook.wait_until("slider.value >= 3")
    step = notebook.run("board.hint('greedy'); board.step")
    expect(board.root.locator(".ft-arrow").first).to_be_attached()
    expect(board.root.locator('[data-action="pause"]')).to_be_hidden()
    expect_shown(board, step)


def test_a_comment_stays_where_typing_began_and_outlives_a_reload(open_notebook):
    notebook = open_notebook(START, "board.play('draw 5-2 3-2'); board.panel = 'moves'")
    board = notebook.board()
    board.wait_for_step(3)
    field = board.root.get_by_placeholder("Comment")
    field.press_sequentially("Sixes ")
    notebook.run("board.step = 1")
    board.wait_for_step(1)
    board.page.keyboard.type("first")
    board.root.locator(".ft-move").nth(2).click()
    board.wait_for_step(2)
    field.press_sequentially("Five")
    notebook.reload()
    assert notebook.run("board.game.to_text()").endswith("5-2 {Five}\n3-2 {Sixes first}\n")


def test_a_long_variation_does_not_crowd_the_game_out_of_the_list(open_notebook):
    notebook = open_notebook(f"""
        import ft_widget as ft
        game = ft.Game(27)
        game.play({WON[27][:46]} + ["3-7", "7-3"] * 300)
        game.step = 46
        game.play({WON[27][46:]})
        board = ft.Board(game, panel="moves", step=46)
        board
    """)
    board = notebook.board()
    for step in 46, 240:
        notebook.run(f"board.step = {step}")
        board.wait_for_step(step)
        expect(board.root.locator(".ft-move:not(.ft-variation *)")).to_have_count(241)
        expect(board.root.locator(".ft-variation .ft-move")).to_have_count(12)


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
        open_panel(board, "record")
        expect(board.root.locator("textarea")).to_have_value(game.to_text())
        assert not page.locator("img").count()
        assert not trouble
        expect(page.get_by_text("scripts are switched off")).to_be_hidden()
    with browser.new_context(java_script_enabled=False) as context:
        (page := context.new_page()).goto((tmp_path / "game.html").as_uri())
        for part in "text=scripts are switched off", "svg[role=img]", "pre:has-text('5-2')":
            expect(page.locator(part)).to_be_visible()


def test_the_move_list_names_a_run_as_it_was_dragged(browser, tmp_path):
    game = ft.Game(position=set_up("KS 8S 7S / 9S"))
    game.play("1-3+1-2+3-2")
    ft.Board(game, panel="moves").to_html(tmp_path / "game.html")
    with browser.new_page() as page:
        page.goto((tmp_path / "game.html").as_uri())
        move = page.locator(".ft-move").last
        expect(move).to_have_text("1.8♠ 1-2/2")
        expect(move).to_have_attribute("title", "1-3+1-2+3-2")
