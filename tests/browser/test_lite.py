"""The site of `make site`, in a folder of a plain web server, with no other server in reach."""

import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

import ft_widget as ft
from tests.browser.checks import choose, expect_message, press
from tests.browser.harness import Notebook, new_page, serve_site
from tests.browser.test_hosts import SHOW, drag_and_take_a_hint

pytestmark = pytest.mark.hosts

EXAMPLES = ["play.ipynb", "replay.ipynb", "teaching.ipynb", "write_a_strategy.ipynb"]
NORWEGIAN = [
    "spill.ipynb",
    "en_skoletime.ipynb",
    "kommenter_og_del.ipynb",
    "skriv_en_strategi.ipynb",
]
MINUTE = 60_000


@pytest.fixture(scope="module")
def server():
    with serve_site() as url:
        yield url


@contextmanager
def offline(browser, server, address):
    with new_page(browser) as page:
        requests = []
        page.context.on("request", lambda request: requests.append(request.url))
        page.goto(server + address)
        yield page
    ours = (server.removesuffix("class/"), "blob:", "data:")
    assert [url for url in requests if not url.startswith(ours)] == []


@contextmanager
def visit(browser, server, name, app="lab"):
    with offline(browser, server, f"{app}/index.html?path={name}") as page:
        yield Notebook(page)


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
            while True:
                ft.odds(view)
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


def test_the_first_page_has_the_board_the_course_and_the_notebooks(browser, server, tmp_path):
    with offline(browser, server, "") as page:

        def board(index):
            boards = page.frame_locator("iframe:not([inert])").locator(".ft-board")
            expect(boards.nth(index)).to_be_visible(timeout=2 * MINUTE)
            expect(boards.nth(1 - index)).to_be_hidden()
            return boards.nth(index)

        board(0).locator('[data-pile="stock"]').click()
        expect(board(0)).to_have_attribute("data-step", "1")
        page.get_by_role("link", name="Course").click()
        expect(board(1)).to_contain_text("0 of 8 solved")
        board(1).locator('[data-pile="stock"]').click()
        expect(board(1)).to_have_attribute("data-step", "1")
        with page.expect_download() as download:
            page.get_by_role("button", name="Download my work").click()
        shutil.unpack_archive(download.value.path(), tmp_path / "Åse", "zip")
        assert [row["lesson"] for row in ft.grade(tmp_path).rows if row["tries"]] == ["rules"]
        page.emulate_media(color_scheme="dark")
        expect(board(1)).to_have_attribute("data-theme", "dark")

        page.get_by_role("link", name="Norsk").click()
        expect(board(1)).to_contain_text("0 av 8")
        page.get_by_role("link", name="Spill").click()
        expect(board(0)).to_contain_text("Nytt spill")
        expect(board(0)).to_have_attribute("data-step", "1")
        page.get_by_role("link", name="Notatbøker").click()
        expect(page.locator(".notebooks li .aside")).to_have_count(len(NORWEGIAN))
        with page.expect_popup() as tab:
            page.get_by_role("link", name="Førti røvere", exact=True).click()
        (notebook := Notebook(tab.value)).run_all()
        assert notebook.board().step == 1  # the same game, from my-games


def test_practice_outlasts_a_reload_and_is_downloaded(browser, server, tmp_path):
    with offline(browser, server, "") as page:
        for place in "1 of 7", "2 of 7":
            board = page.frame_locator("iframe:not([inert])").locator(".ft-board").first
            board.locator('[data-menu="coach"] summary').click(timeout=2 * MINUTE)
            board.locator('[data-menu="coach"] [data-action="practice"]').click()
            expect(board.locator(".ft-place")).to_have_text(place)
            board.locator('[data-action="skip"]').click()
            expect(board.locator(".ft-place")).not_to_have_text(place)
            with page.expect_download() as download:
                page.get_by_role("button", name="Download my work").click()
            shutil.unpack_archive(download.value.path(), tmp_path, "zip")
            page.reload()
    assert ft.practice(tmp_path)._frame["lesson"]["place"] == "3 of 7"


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


def test_plain_http_will_do(browser, server):
    with visit(browser, server.replace("127.0.0.1", "school.test"), "play.ipynb") as notebook:
        assert not notebook.page.evaluate("isSecureContext")
        notebook.cell(SHOW)
        drag_and_take_a_hint(notebook.board())
        notebook.cell("board.game.save('a.ft'); assert ft.Game.load('a.ft').moves == ('5-2',)")


def test_the_norwegian_page_lists_the_norwegian_notebooks(browser, server):
    with offline(browser, server, "nb.html#notebooks") as page:
        expect(page.locator(".notebooks li .aside")).to_have_text(NORWEGIAN)


@pytest.mark.parametrize("example", [*EXAMPLES, NORWEGIAN[0]])
def test_example_runs(browser, server, example):
    with visit(browser, server, example, "notebooks") as notebook:
        notebook.run_all(timeout=10 * MINUTE)


def test_the_guide_needs_no_python_and_leads_to_its_lessons(browser, server):
    page_two = ft.guide(language="nb").principles[1]
    with offline(browser, server, "guide.html") as page:
        assert page.locator("script, iframe").count() == 0
        page.get_by_role("link", name="Norsk").click()
        page.locator(f'[data-principle="{page_two.name}"] a').click()
        lesson = page.frame_locator("iframe").locator(".ft-lesson:visible")
        expect(lesson).to_contain_text(page_two.title, timeout=2 * MINUTE)
        page.locator("nav").get_by_role("link", name="Veiviser").click()
        expect(page.locator(".ft-book")).to_contain_text(page_two.text)
