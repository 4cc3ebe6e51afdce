"""Keys that belong to the notebook, double clicks, and what the board does with a slip."""

from playwright.sync_api import expect

from tests.browser.checks import (
    START,
    assert_page_agrees,
    choose,
    expect_refusal,
    open_panel,
    press,
    start_from,
)
from tests.browser.harness.notebook import PANEL
from tests.games import WON
from tests.tables import set_up

COUNT_TONES = """() => {
  window.tones = 0;
  const { start } = OscillatorNode.prototype;
  OscillatorNode.prototype.start = function (when) { tones++; start.call(this, when); };
}"""


def test_the_notebook_keeps_its_shortcuts_and_escape_closes_what_is_open(open_notebook):
    notebook = open_notebook("runs = 0", f"runs += 1\n{START}", "x = 1")
    board, keys = notebook.board(), notebook.page.keyboard
    cells = len(notebook.cells())
    board.click("f1")
    keys.press("?")
    expect(board.root.locator(".ft-panel")).to_be_visible()
    keys.press("Escape")
    keys.type("dd")
    board.wait_for_step(2)
    expect(board.root.locator(".ft-panel")).to_be_hidden()
    keys.press("Control+z")
    board.wait_for_step(1)
    notebook.run("board.strategy = 'greedy'; board.speed = 0.01")
    for start, sign in [
        (board.hint, '[data-action="play_plan"]'),
        (lambda: choose(board, "coach", "play_on"), '.ft-bar [data-action="stop"]'),
        (lambda: press(board, "play"), '[data-action="pause"]'),
    ]:
        start()
        expect(board.root.locator(sign)).to_be_visible()
        keys.press("Escape")
        expect(board.root.locator(sign)).to_be_hidden()
        expect(board.root.get_by_text("Keys on")).to_be_visible()

    open_panel(board, "moves")
    field = board.root.get_by_placeholder("Comment")
    field.press_sequentially("abc")
    keys.press("Control+a")
    keys.type("d\nd")
    expect(field).to_have_value("d\nd")
    keys.press("Control+z")
    expect(field).not_to_have_value("d\nd")
    assert len(notebook.cells()) == cells

    board.pile("stock").focus()
    notebook.run("first = board")
    assert notebook.page.evaluate(f"{PANEL}.context.model.dirty")
    keys.press("Control+s")
    notebook.page.wait_for_function(f"!{PANEL}.context.model.dirty")
    board.pile("stock").focus()
    keys.press("Shift+Enter")
    notebook.wait_until("runs == 2")
    assert notebook.run("first.moves, first.step") == [["draw", "draw"], 1]


def test_f_means_the_card_just_drawn_and_a_slip_gets_its_reason(open_notebook):
    notebook = open_notebook(START, "board.deal = 103043")
    board, keys = notebook.board(), notebook.page.keyboard
    expect(board.top("9")).to_have_attribute("data-card", notebook.run("board.position.top('9')"))
    board.pile("stock").focus()
    keys.press("w")
    expect_refusal(board, "waste is empty")
    board.drag("1-stock")
    expect_refusal(board, "No card goes back to the stock")
    keys.type("3699")
    board.wait_for_step(1)
    with notebook.hold():
        keys.type("df")
    expect(board.root.locator('.ft-refused[data-in="waste"], [data-in^="f"]')).to_have_count(1)
    assert "9-f" not in notebook.run("board.moves")


def test_a_double_click_on_a_control_acts_once(open_notebook):
    notebook = open_notebook(START, "board.play('draw draw draw')")
    board = notebook.board()
    board.wait_for_step(3)

    def twice(selector):
        board.root.locator(f"{selector}:visible").first.dblclick(position={"x": 20, "y": 15})

    twice('[data-action="undo"]')
    twice('[data-action="moves"]')
    notebook.wait_until("board.panel == 'moves'")
    assert notebook.run("board.step") == 2
    notebook.run("board.step = 3")
    board.wait_for_step(3)
    board.root.locator('.ft-toolbar [data-action="undo"]').click(click_count=3)
    board.wait_for_step(0)
    twice('[data-menu="new_game"] summary')
    twice('[data-action="random"]')  # which lies over the stock
    notebook.wait_until("board.deal != 27")
    notebook.run(f"assert not board.moves; board.deal = 27; board.play({WON[27][:-4]})")
    notebook.run("board.hint('greedy')")
    expect(board.root.locator('[data-action="play_plan"]')).to_be_visible()
    twice('[data-action="finish"]')
    expect(board.root.locator(".ft-message")).to_contain_text("You won")
    assert notebook.run("board._frame['refusal']") is None


def test_sounds_and_the_clock_are_off_until_they_are_ticked(open_notebook):
    notebook = open_notebook(START)
    board = notebook.board()
    board.page.evaluate(COUNT_TONES)
    board.play("draw")
    expect(board.root.get_by_role("timer")).to_be_hidden()
    assert board.page.evaluate("tones") == 0
    open_panel(board, "settings")
    for name in "Sounds", "Clock":
        board.root.get_by_role("checkbox", name=name).check()
    before = board.page.evaluate("tones")
    board.play("5-2")
    assert board.page.evaluate("tones") == before + 1
    expect(board.root.get_by_role("timer")).not_to_have_text("0:00")
    assert notebook.run("board.sound, board.clock") == [True, True]
    notebook.wait_until("board._frame['seconds'] >= 3")  # with no further move


def test_a_second_board_counts_a_game_as_the_first_leaves_it(open_notebook):
    notebook = open_notebook("""
        import ft_widget as ft
        first = ft.Board(27, autosave="games")
        first.hint("greedy")
        display(first, ft.Board(1, autosave="games", panel="statistics"))
    """)
    first, played = notebook.board(), notebook.board(1).root.locator(".ft-figures dd").first
    assert "NaN" not in first.root.inner_html()
    first.play("draw")
    expect(played).to_have_count(0)
    first.root.locator('[data-menu="new_game"] summary').click()
    press(first, "random")
    expect(played).to_have_text("1")
    open_panel(first, "games")
    first.root.locator(".ft-game").click()
    first.wait_for_step(1)


def test_the_high_columns_have_keys_and_go_when_the_game_has_none(open_notebook):
    position = set_up("/" * 10 + "AH / KD 9S / 8S 7S 6S", rules="lucas")
    notebook = open_notebook(start_from(position), viewport=(390, 800))
    board, keys = notebook.board(), notebook.page.keyboard
    board.pile("stock").focus()
    keys.type("jfk1")
    board.wait_for_step(2)
    board.settle()
    for step, presses in enumerate((["1", "ArrowUp", "Enter", "2"], ["1", "q"]), 3):
        for key in presses:
            keys.press(key)
        board.wait_for_step(step)
        board.settle()
    assert notebook.run("board.moves") == ["11-f", "13-1/3", "1-2/2", "1-12"]
    assert_page_agrees(notebook, board)
    board.root.locator('[data-menu="new_game"] summary').click()
    board.root.locator("[data-field=deal]:visible").fill("forty-thieves 27")
    keys.press("Enter")
    board.wait_for_step(0)
    assert_page_agrees(notebook, board)
    keys.type("kd")
    board.wait_for_step(1)
    for rules, listed in ("8x4", ["1 … 8, W", "← →"]), ("limited", ["1 … 9, 0, W", "J, Q"]):
        notebook.run(f"board.game = ft.Game(27, rules={rules!r}); board.panel = 'rules'")
        expect(board.root.locator("dt:visible")).to_contain_text(listed)
        expect(board.root.locator("dt:visible", has_text="K")).to_have_count(0)
