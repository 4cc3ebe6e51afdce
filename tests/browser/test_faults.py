"""Things that go wrong in a class. None of them may lose a move."""

import random
import re

from playwright.sync_api import expect

import ft_widget as ft
from tests.browser.checks import START, assert_page_agrees, busy, expect_message, open_panel, press


def test_a_player_plays_on_while_the_kernel_is_busy(open_notebook):
    notebook = open_notebook(START)
    board = notebook.board()
    warning = board.root.locator("[data-trouble]")
    with busy(notebook):
        board.click("stock")
        for move in "5-2", "3-2", "1-4", "5-8":  # the third is illegal
            board.drag(move)
        expect(warning).to_contain_text("Waiting for Python")
        expect(board.top("8")).to_have_attribute("data-card", "3C")
        expect(warning).to_contain_text("has not answered")  # over ten seconds later
    board.wait_for_step(4)
    expect(warning).to_have_count(0)
    expect(board.root.locator("[data-missed]")).to_contain_text("to column 4 – K♥ can only go")
    assert notebook.run("board.moves") == ["draw", "5-2", "3-2", "5-8"]
    assert_page_agrees(notebook, board)


def test_after_a_restart_the_board_says_what_to_do_and_gives_its_record(open_notebook):
    notebook = open_notebook(START)
    board = notebook.board()
    board.play("draw 5-2")
    with notebook.hold():
        board.page.keyboard.type("ddz")
        board.page.evaluate("wire.lose()")
    notebook.restart()
    expect(board.root.locator("[data-missed]")).to_contain_text("draw, D, Z – The kernel stopped")
    board.drag("3-2")
    expect(board.root.locator("[data-trouble]")).to_contain_text("run the cell again")
    press(board, "copy")
    expect_message(board, "clipboard")
    record = board.page.evaluate("navigator.clipboard.readText()")
    assert ft.Game.from_text(record).moves == ("draw", "5-2")
    press(board, "first")
    expect(board.root.locator('[data-in="waste"]')).to_have_count(0)


def test_a_notebook_comes_back_to_its_own_game_and_a_cell_replaces_its_board(open_notebook):
    notebook = open_notebook()
    games = notebook.folder / "games"
    notebook.cell(f"import ft_widget as ft\nboard = ft.Board(autosave={str(games)!r})\nboard")
    notebook.run("board.deal = 27")
    notebook.board().play("draw 5-2")
    ft.Board(5, autosave=games).play("draw")
    notebook.restart()
    notebook.run_all()
    assert notebook.run("board.deal, board.step, board.statistics['played']") == [27, 2, 0]
    notebook.run("board.play('draw')")
    notebook.run_all()
    assert notebook.run("board.deal = 6; board.statistics['played']") == 1


def test_a_board_that_anywidget_has_given_up_says_to_run_the_cell_again(open_notebook, lab):
    notebook = open_notebook()
    # anywidget allows 2 s for a board's code to load, and after that drops all that Python sends.
    notebook.page.evaluate("""() => {
      const { timeout } = AbortSignal;
      AbortSignal.timeout = (wait) => {
        if (wait !== 2000) return timeout.call(AbortSignal, wait);
        AbortSignal.timeout = timeout;
        return { addEventListener: (_, giveUp) => giveUp() };
      };
    }""")
    notebook.cell(START)
    (board := notebook.board()).drag("5-2")
    trouble = board.root.locator("[data-trouble]")
    expect(trouble).to_contain_text(re.compile("slow to appear.*run the cell again"))
    notebook.cell("ft.Board(board.game)")
    notebook.board(1).wait_for_step(1)
    assert all("Failed to initialize" in error for error in lab.errors)
    lab.errors.clear()


def test_a_game_outlives_its_view_and_its_page(open_notebook):
    notebook = open_notebook(START)
    notebook.board().play("draw")
    notebook.command("notebook:clear-all-cell-outputs")
    expect(notebook.page.locator(".ft-board")).to_have_count(0)
    notebook.cell("board.play('5-2')\nboard")
    notebook.board().play("3-2")
    notebook.reload()
    board = notebook.board()
    board.wait_for_step(3)
    board.play("5-8")
    assert notebook.run("board.moves") == ["draw", "5-2", "3-2", "5-8"]
    assert_page_agrees(notebook, board)


def test_code_and_player_move_at_once_and_an_observer_raises(open_notebook):
    notebook = open_notebook(START)
    board = notebook.board()
    board.mouse.move(*board.point("5"))
    board.mouse.down()
    board.mouse.move(*board.point("2"), steps=2)
    notebook.run("board.play('5-2')")  # takes the card out of the player's hand
    board.wait_for_step(1)
    board.mouse.up()
    assert_page_agrees(notebook, board)
    notebook.run("board.observe(lambda change: 1 / 0, 'step')")
    board.play("3-2")
    expect_message(board, "ZeroDivisionError")
    assert notebook.run("board.moves") == ["5-2", "3-2"]


def test_an_interrupted_search_leaves_the_board_playable(open_notebook):
    notebook = open_notebook(START)
    board = notebook.board()
    notebook.run("ft.solve(1, nodes=1)")
    stopped = notebook.start("""
        try:
            open("searching", "w").close()
            while True:
                ft.solve(2, nodes=10**8)
        except KeyboardInterrupt:
            outcome = "interrupted"
        outcome
    """)
    while not (notebook.folder / "searching").exists():
        board.page.wait_for_timeout(20)
    notebook.interrupt()
    assert stopped() == "interrupted"
    board.play("draw")
    assert board.hint()


def test_twenty_boards_play_apart_and_close_cleanly(open_notebook):
    notebook = open_notebook("""
        import ft_widget as ft
        boards = [ft.Board(deal=27) for _ in range(20)]
        display(*boards)
    """)
    expect(notebook.page.locator(".ft-board")).to_have_count(20)
    notebook.board(19).play("draw 5-2")
    assert notebook.run("[board.step for board in boards]") == [0] * 19 + [2]
    notebook.run("for board in boards: board.close()")
    expect(notebook.page.locator(".ft-board")).to_have_count(0)


def test_1000_random_gestures_and_calls_end_with_the_page_equal_to_python(open_notebook):
    notebook = open_notebook(START, "import random\nrng = random.Random(0)", viewport=(900, 700))
    board, rng = notebook.board(), random.Random(0)
    board.root.scroll_into_view_if_needed()
    zones = [pile.bounding_box() for pile in board.root.locator("[data-pile]").all()]
    buttons = [
        board.root.locator(f'[data-action="{name}"]:visible').bounding_box()
        for name in ("undo", "redo", "back", "forward", "last", "play")
    ]
    notebook.run("board.strategy = 'cautious'; seen = []; board.observe(seen.append, 'position')")

    def point(boxes):
        box = rng.choice(boxes)
        return box["x"] + box["width"] * rng.random(), box["y"] + box["height"] * 0.6 * rng.random()

    def drag():
        board.mouse.move(*point(zones))
        board.mouse.down()
        board.mouse.move(*point(zones))
        board.mouse.up()

    def call():
        calls = [
            *["if hint := board.hint(): board.play(hint.line)"] * 2,
            "if moves := board.game.legal_moves(): board.play(rng.choice(moves))",
            "board.undo()",
            "board.step = rng.randint(0, board.length)",
            "board.hint()",
        ]
        notebook.start(rng.choice(calls))  # not waited for, so it races with the next gesture

    gestures = {
        drag: 2,
        call: 1,
        lambda: board.mouse.click(*point(zones), click_count=rng.choice([1, 1, 2, 3])): 4,
        lambda: board.mouse.click(*point(buttons)): 1,
        lambda: board.page.keyboard.press(rng.choice("1234567890wffdhpzy")): 12,
    }
    board.pile("stock").focus()
    for gesture in rng.choices(list(gestures), list(gestures.values()), k=1_000):
        gesture()
    board.click("f1")  # stops a replay
    open_panel(board, "rules")
    notebook.wait_until("board.panel == 'rules'")
    assert notebook.run("len(seen)") > 100, "the gestures should have moved cards"
    assert_page_agrees(notebook, board)
