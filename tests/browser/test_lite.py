"""The site's notebooks, over plain HTTP and with no other server in reach."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

import ft_widget as ft
from tests.browser.checks import choose, expect_message, press
from tests.browser.harness import Notebook, serve_site
from tests.browser.harness.site import visitor
from tests.browser.test_hosts import SHOW, drag_and_take_a_hint

pytestmark = pytest.mark.hosts

EXAMPLES = ["play.ipynb", "replay.ipynb", "teaching.ipynb", "write_a_strategy.ipynb"]
MINUTE = 60_000


@pytest.fixture(scope="module")
def server():
    with serve_site() as url:
        yield url


@contextmanager
def visit(browser, server, name, app="lab"):
    with visitor(browser, server) as tab:
        yield Notebook(tab.open(f"{app}/index.html?path={name}").page)


@pytest.fixture(scope="module")
def shared_notebook(browser, server):
    """Python takes long to start in a browser, so most tests share one kernel."""
    with visit(browser, server, "play.ipynb") as notebook:
        yield notebook


@pytest.fixture
def notebook(shared_notebook):
    shared_notebook.command("notebook:select-all")
    shared_notebook.command("notebook:delete-cell")
    shared_notebook.cell("import ft_widget as ft")
    return shared_notebook


def test_play_and_take_a_hint_from_the_expert(notebook):
    notebook.cell(SHOW)
    board = notebook.board()
    assert "expert" in drag_and_take_a_hint(board)
    expect_message(board, ft.hint(ft.Position.from_deal(27).after("5-2")).reason)
    notebook.cell("assert board.moves == ('5-2',) and board.strategy == 'expert'")


def test_records_and_autosave(notebook):
    notebook.cell("board = ft.Board(deal=27, autosave='games'); board")
    notebook.board().play("5-2 draw")
    notebook.cell("""
        assert ft.Game.load("games/deal-27.ft").moves == ("5-2", "draw")
        assert ft.Board(autosave="games").position == board.position
        board.game.save("mine.ft")
        board.game.comment = "Førti røvere"
        board.game.save("mine.ft")
        assert ft.Game.load("mine.ft").to_text() == board.game.to_text()
        assert "Førti røvere" in board.to_html("mine.html")
    """)


def test_replay(notebook):
    notebook.cell("board = ft.Board(deal=27, speed=4); board.play('5-2 draw draw'); board")
    board = notebook.board()
    press(board, "first")
    board.wait_for_step(0)
    notebook.cell("board.replay()")
    board.wait_for_step(3)
    assert board.piles()["waste"] == list(ft.Position.from_deal(27).stock[:2])


def test_a_course_is_graded_and_a_comparison_needs_no_process(notebook):
    notebook.cell("board = ft.course(autosave='class/Åse', lesson='empty-column'); board")
    notebook.board().play("7-1 7-4 7-3 7-3")
    notebook.cell("""
        solved = [row["lesson"] for row in ft.grade("class").rows if row["solved"]]
        assert solved == ["empty-column"]
        result = ft.compare([lambda view: print("hi")], ft.random_deals(2), timeout=1, workers=2)
        assert list(result.prints.values()) == ["hi\\n" * 2]
    """)


def test_a_lesson(notebook):
    notebook.cell("lesson = ft.lesson('empty-column'); lesson")
    board = notebook.board()
    assert board.hint()
    notebook.cell("assert not lesson.solved")
    board.play("7-1 7-4 7-3 7-3")
    notebook.cell("assert lesson.solved")


def test_a_puzzle(notebook):
    notebook.cell("puzzle = ft.puzzle(1); puzzle")
    twin = ft.puzzle(1)
    while hint := twin.hint():
        twin.play(hint.move)
    notebook.board().play(twin.moves)
    notebook.cell("assert puzzle.solved")


def test_compare_does_without_its_workers(notebook):
    rows = ft.compare(["greedy"], range(1, 4)).rows
    notebook.cell(f"""
        rows = ft.compare(["greedy"], range(1, 4), workers=2).rows
        assert [row["home"] for row in rows] == {[row["home"] for row in rows]}
    """)


@pytest.mark.parametrize(
    "call",
    [
        "ft.hint(ft.Game(27), 'expert')",
        "ft.odds(ft.Game(27))",
        "ft.plans(ft.Game(27)).rows",
        "ft.why(ft.Game(27), 'draw')",
        "ft.solve(5)",
        "ft.review(ft.play_out(107, 'cautious'))",
    ],
)
def test_the_coach_says_what_it_says_on_the_desktop(notebook, call):
    notebook.cell(f"assert repr({call}) == {repr(eval(call))!r}")


def test_numpy_comes_when_a_cell_imports_it(notebook):
    notebook.cell("import sys; assert 'numpy' not in sys.modules")
    notebook.cell("import numpy; assert numpy.ones(3).sum() == 3")


def test_the_board_takes_a_move_and_gives_a_hint_during_a_review(notebook):
    game = "ft.play_out(107, 'cautious', max_moves=90)"
    notebook.cell(f"board = ft.Board({game}, panel='review'); board")
    board = notebook.board()
    progress = board.root.get_by_role("progressbar", name="Review")
    board.play("draw")
    board.hint()
    expect(progress).to_be_visible()
    expect(progress).to_be_hidden(timeout=2 * MINUTE)
    accuracy = ft.review(eval(game)).accuracy
    expect(board.root.locator(".ft-panel")).to_contain_text(f"{accuracy:.0f}")


def test_work_that_never_yields_rests_too(notebook):
    notebook.cell("""
        def endless(view):
            for seed in range(1, 10**9):  # odds that are known already take no search
                ft.odds(ft.Game(27), seed=seed)
        board = ft.Board(deal=27, strategy=endless); board
    """)
    press(board := notebook.board(), "hint")
    expect_message(board, "Thinking")
    board.play("5-2 draw")


def test_the_analysis_the_solver_and_the_tutor(notebook):
    notebook.cell("game = ft.play_out(219, 'cautious'); game.step = 17")
    notebook.cell("board = ft.Board(game, tutor=True, panel='analysis'); board")
    board = notebook.board()
    expect(board.root.locator(".ft-panel")).to_contain_text("%", use_inner_text=True)
    choose(board, "coach", "can_win")
    expect_message(board, "can be won")
    board.play("w-9 draw")
    expect(board.root.locator('[data-action="think_again"]')).to_be_visible()


def test_practice_reviews_games_while_the_player_goes_on(notebook):
    notebook.cell("""
        board = ft.Board(deal=219, autosave="played")
        board.play(ft.play_out(219, "cautious", max_moves=17).moves + ("w-9", "draw"))
        board.deal = 27
        board = ft.practice("played"); board
    """)
    press(board := notebook.board(), "skip")
    expect(board.root.locator(".ft-place")).to_have_text("2 of 7")
    notebook.cell("""
        import asyncio
        while board._state.setter.job.running:
            await asyncio.sleep(0.1)
        assert any("mistake" in name for name in board._series.another().names)
    """)


@pytest.mark.parametrize("host", ["school.test", "127.0.0.1"])
def test_files_are_kept_with_or_without_https(browser, server, host):
    """A browser trusts the loopback address as it does HTTPS."""
    with visitor(browser, server) as tab:
        tab.site = server.replace("127.0.0.1", host)
        notebook = Notebook(tab.open("notebooks/index.html?path=play.ipynb").page)
        assert notebook.page.evaluate("isSecureContext") == (host != "school.test")
        notebook.cell("""
            import ft_widget as ft, os, shutil
            os.mkdir("uke 1"); shutil.copy("replay.ipynb", "uke 1/mine.ipynb")
            ft.Game(5).save("uke 1/a.ft"); ft.Game(6).save("uke 1/b.ft")
        """)
        notebook.cell("os.remove('uke 1/b.ft'); ft.Board(deal=27, autosave='my-games')")
        notebook.board().play("5-2")
        tab.page.on("dialog", lambda dialog: dialog.accept())
        tab.open().board.play("draw")

        Notebook(tab.open("notebooks/index.html?path=uke 1/mine.ipynb").page).cell("""
            import ft_widget as ft, os
            assert sorted(os.listdir()) == ["a.ft", "mine.ipynb"] and ft.Game.load("a.ft").deal == 5
            assert ft.Board(autosave="../my-games").moves == ("5-2", "draw")
        """)


def test_the_download_has_a_notebook_that_was_run_and_none_only_opened(browser, server, tmp_path):
    with visitor(browser, server) as tab:
        Notebook(tab.open("notebooks/index.html?path=write_a_strategy.ipynb").page)
        notebook = Notebook(tab.another("notebooks/index.html?path=replay.ipynb").page)
        notebook.cell("strategy = 'blåbær'")
        notebook.page.wait_for_function("!jupyterapp.shell.currentWidget.context.model.dirty")
        first = tab.another()
        (saved,) = first.download(tmp_path).glob("*.ipynb")
        assert "blåbær" in saved.read_text("utf-8")


def test_a_cell_and_the_editor_see_each_others_files(notebook):
    contents = "jupyterapp.serviceManager.contents"
    for text in "blå", "rød":
        file = {"type": "file", "format": "text", "content": text}
        notebook.page.evaluate(f"file => {contents}.save('note.txt', file)", file)
        notebook.cell(f"assert open('note.txt').read() == {text!r}")
    notebook.cell("with open('note.txt', 'a') as file: file.write('ere')")
    stored = notebook.page.evaluate(f"{contents}.get('note.txt', {{ content: true }})")
    assert stored["content"] == "rødere"


def test_a_cell_writes_over_no_game_that_was_changed_while_it_ran(notebook):
    notebook.cell("import os; os.mkdir('both'); ft.Game(1).save('both/a.ft')")
    notebook.cell(
        """
        import asyncio, js
        channel, told = js.BroadcastChannel.new("test"), asyncio.Event()
        channel.onmessage = lambda _: told.set()
        print("waiting" + "!")
        await told.wait()
        ft.Game(3).save("both/a.ft")
        """,
        wait=False,
    )
    expect(notebook.page.get_by_text("waiting!")).to_be_visible()
    notebook.page.evaluate(
        """async (content) => {
          const file = { type: "file", format: "text", content };
          await jupyterapp.serviceManager.contents.save("both/a.ft", file);
          new BroadcastChannel("test").postMessage(null);
        }""",
        ft.Game(2).to_text(),
    )
    notebook.cell("assert {ft.Game.load(it).deal for it in os.scandir('both')} == {2, 3}")


def test_a_cell_and_a_board_say_when_the_storage_is_full(browser, server):
    with visitor(browser, server) as tab:
        tools, origin = tab.page.context.new_cdp_session(tab.page), tab.site.removesuffix("/class/")
        tools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 100_000})
        notebook = Notebook(tab.open("notebooks/index.html?path=play.ipynb").page)
        notebook.cell("import ft_widget as ft, os; ft.Board(deal=27, autosave='games')")
        notebook.cell("with open('large', 'wb') as file: file.write(os.urandom(500_000))")
        expect(notebook.page.get_by_text("nothing new is kept")).to_be_attached()
        expect(notebook.board().root).to_contain_text("latest moves are not kept")


@pytest.mark.parametrize("example", [*EXAMPLES, "spill.ipynb"])
def test_example_runs(browser, server, example):
    with visit(browser, server, example, "notebooks") as notebook:
        notebook.run_all(timeout=10 * MINUTE)
