"""The site of `make site`, in a folder of a plain web server, with no other server in reach."""

import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

import ft_widget as ft
from tests.browser.harness import KernelError, Notebook, new_page, serve
from tests.browser.test_hosts import SHOW, drag_and_take_a_hint

pytestmark = pytest.mark.hosts

ROOT = Path(__file__).parents[2]
EXAMPLES = ["play.ipynb", "replay.ipynb", "teaching.ipynb", "write_a_strategy.ipynb"]
MINUTE = 60_000


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("www")
    (folder / "class").symlink_to(ROOT / "site")
    command = [sys.executable, "-m", "http.server", "--bind", "127.0.0.1", "{port}"]
    with serve(command, folder) as url:
        yield url


@contextmanager
def visit(browser, server, name):
    with new_page(browser) as page:
        requests = []
        page.context.on("request", lambda request: requests.append(request.url))
        page.goto(f"{server}/class/lab/index.html?path={name}")
        yield Notebook(page)
    assert [url for url in requests if not url.startswith((f"{server}/", "blob:", "data:"))] == []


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


def press(board, action):
    board.root.locator(f'[data-action="{action}"]:visible').click()


def test_play_and_take_a_hint_from_the_planner(notebook):
    notebook.cell(SHOW)
    assert "planner" in drag_and_take_a_hint(notebook.board())
    notebook.cell("assert board.moves == ('5-2',) and board.strategy == 'planner'")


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
        "ft.review(ft.play_out(27, 'greedy'))",
    ],
)
def test_a_slow_call_says_so_and_names_the_alternative(notebook, call):
    with pytest.raises(KernelError, match=r"too slow without Numba.*planner"):
        notebook.cell(call)


def test_the_solver_warns_before_a_long_search(notebook):
    notebook.cell("import warnings")
    with pytest.raises(KernelError, match=r"too slow without Numba.*seconds="):
        notebook.cell("with warnings.catch_warnings(action='error'): ft.solve(5)")
    notebook.cell("assert ft.solve(5, seconds=0.1).stopped_by == 'seconds'")


@pytest.mark.parametrize("panel", ["analysis", "review"])
def test_a_slow_panel_says_so_and_the_game_goes_on(notebook, panel):
    notebook.cell(f"board = ft.Board(deal=27); board.play('draw'); board.panel = '{panel}'; board")
    board = notebook.board()
    expect(board.root).to_contain_text("too slow without Numba", use_inner_text=True)
    board.play("5-2")


def test_plain_http_will_do(browser, server):
    with visit(browser, server.replace("127.0.0.1", "school.test"), "play.ipynb") as notebook:
        assert not notebook.page.evaluate("isSecureContext")
        notebook.cell(SHOW)
        drag_and_take_a_hint(notebook.board())
        notebook.cell("board.game.save('a.ft'); assert ft.Game.load('a.ft').moves == ('5-2',)")


@pytest.mark.parametrize("example", EXAMPLES)
def test_example_runs(browser, server, example):
    with visit(browser, server, example) as notebook:
        notebook.run_all(timeout=10 * MINUTE)
