"""The first page of the site that `make site` built, over plain HTTP, as a class has it."""

import json
import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

import ft_widget as ft
from ft_widget.site.pages import write_start_pages
from tests.browser.checks import choose, expect_message, open_panel, piles_of, press
from tests.browser.harness import Notebook, serve_site
from tests.browser.harness.server import SITE
from tests.browser.harness.site import visitor

pytestmark = pytest.mark.hosts

STORED = Path(__file__).parents[1] / "release" / "e5b336e" / "stored"
TEXT = ".jp-MarkdownOutput p"
NORWEGIAN = [
    "spill.ipynb",
    "en_skoletime.ipynb",
    "kommenter_og_del.ipynb",
    "skriv_en_strategi.ipynb",
]
BLOCK = """for (const name of ["indexedDB", "localStorage", "sessionStorage"]) {
  const get = () => { throw new DOMException("", "SecurityError"); };
  Object.defineProperty(globalThis, name, { get });
}"""
FILL_STORE = """(files) => new Promise((resolve) => {
  const request = indexedDB.open("JupyterLite Storage - /class/", 5);
  request.onupgradeneeded = () => {
    const store = request.result.createObjectStore("files");
    for (const [path, file] of Object.entries(files)) store.put(file, path);
  };
  request.onsuccess = () => resolve(request.result.close());
})"""


@pytest.fixture(scope="module")
def server():
    with serve_site() as url:
        yield url


@pytest.fixture
def tab(browser, server):
    with visitor(browser, server) as tab:
        yield tab


@pytest.fixture(scope="module")
def started(browser, server):
    """Python takes long to start, so tests that can share a visitor do."""
    with visitor(browser, server) as tab:
        yield tab.open()


def deal_of(board):
    return board.root.locator('[data-field="deal"]').first.input_value()


def deal(board, number):
    board.root.locator('[data-field="deal"]:visible').fill(str(number))
    board.page.keyboard.press("Enter")
    expect(board.root.locator(".ft-game-name")).to_contain_text(f"Deal {number}")


def expect_no_cards(tab):
    expect(tab.page.locator(".ft-board")).to_be_visible()
    expect(tab.page.locator("[data-card][data-in]")).to_have_count(0)


def places(board):
    board.misfits()  # until it has come to rest
    return board.root.locator(".ft-felt, .ft-timeline input, [data-card]").evaluate_all(
        "all => all.map(it => JSON.stringify(it.getBoundingClientRect())).sort()"
    )


def test_the_cards_come_first_and_only_choices_are_kept(tab):
    with tab.before_python():
        sight = tab.open().sight
        start = ft.Position.from_deal(int(deal_of(sight)))
        assert sight.piles() == piles_of(start)
        expect(tab.page.get_by_role("status").filter(has_text="not ready")).to_be_visible()
        expect(tab.page.get_by_role("progressbar")).to_be_visible()
        sight.click("stock")
        sight.click(1)
        sight.pile("stock").press("d")
        press(sight, "hint")
        open_panel(sight, "settings")
        sight.root.get_by_label("Four").check()
        sight.root.get_by_label("Strategy").select_option(index=1)
        tab.go("Guide")
        expect(tab.page.locator(".guide")).to_contain_text(ft.guide().principles[0].text)
        tab.go("Norsk")
        expect(tab.page.locator(".guide")).to_contain_text(
            ft.guide(language="nb").principles[0].text
        )
        tab.go("Spill")
        before, worker = places(sight), tab.page.workers
    board = tab.board
    assert (places(board), tab.page.workers) == (before, worker)
    assert (board.step, board.piles()) == (0, piles_of(start))
    expect(board.root.locator(".ft-arrow")).to_have_count(0)
    board.play("draw")
    assert board.piles() == piles_of(start.after("draw"))

    with tab.before_python():
        sight = tab.open().sight  # at once, and by the English address
        assert sight.piles() == piles_of(start.after("draw"))
        expect(sight.root).to_contain_text("Nytt spill")
    assert tab.board.step == 1
    tab.go("Kurs")
    expect(tab.board.root).to_contain_text("0 av 8")
    expect(tab.board.root).to_have_attribute("data-four-color", "")
    open_panel(tab.board, "settings")
    tab.board.play("draw")
    assert tab.board.root.locator(".ft-panel select").first.evaluate("it => it.selectedIndex") == 1


def test_a_game_that_is_chosen_early_is_dealt(tab):
    with tab.before_python():
        choose(tab.open().sight, "new_game", "lucas")
        expect(tab.page.locator(".loading")).to_contain_text("Your choice")
    expect(tab.board.root.locator(".ft-game-name")).to_contain_text("Lucas")


def test_two_tabs_keep_their_own_games_and_a_new_tab_takes_over(tab, tmp_path):
    deal(tab.open().board, 27)
    tab.board.play("5-2")
    deal((other := tab.another()).board, 28)
    other.board.play("draw draw")
    tab.board.play("draw")
    other.board.play("draw")
    with tab.before_python():
        tab.page.reload()
        assert (deal_of(tab.sight), tab.sight.step) == ("27", 2)
    assert (deal_of(tab.board), tab.board.step) == ("27", 2)
    open_panel(tab.board, "games")
    expect(tab.board.root.locator(".ft-game > small")).to_have_text(["2.", "1."])

    tab.page.evaluate("void (Worker.prototype.postMessage = () => {})")  # Python is too late
    tab.board.drag("w-1")
    tab.page.reload()
    tab.board.wait_for_step(3)

    other.page.close(run_before_unload=True)
    later = tab.another()
    assert (deal_of(later.board), later.board.step) == ("28", 3)
    deal(later.board, 29)
    board = ft.Board(deal=27, autosave=tab.download(tmp_path) / "my-games")
    assert (board.moves, board.statistics["played"]) == (("5-2", "draw", "w-1"), 1)  # 28 was left


def test_a_game_in_two_tabs_is_one_and_no_first_sight_is_out_of_date(tab):
    deal(tab.open().board, 27)
    tab.board.play("draw")
    with tab.before_python():
        expect_no_cards(other := tab.another())
    other.board.play("draw")
    tab.board.wait_for_step(2)
    expect_message(tab.board, "another tab")
    tab.open("guide.html")
    other.board.play("draw")
    with tab.before_python():
        expect_no_cards(tab.open())
    assert tab.board.step == 3

    tab.page.keyboard.press("z")  # with no click first. No file has this cursor.
    tab.board.wait_for_step(2)
    with tab.before_python():
        assert tab.open().sight.step == 2
    assert tab.board.step == 2

    tab.page.clock.install()
    tab.page.evaluate("void (Worker.prototype.postMessage = () => {})")
    tab.page.keyboard.press("d")
    tab.page.clock.fast_forward(13_000)
    warning = tab.board.root.locator("[data-trouble=silent]")
    expect(warning).to_contain_text("reload the page")
    expect(warning).not_to_contain_text("cell")


def test_help_in_another_tab_after_the_solve_does_not_count(started, tmp_path):
    tabs = started, started.another("#course")
    started.go("Course")
    for tab in tabs:
        tab.board.root.get_by_role("button", name="The first empty column").click()
        expect(tab.board.root.locator(".ft-place")).to_have_text("2 of 8")
    started.board.play("7-1 7-4 7-3 7-3")
    expect(tabs[1].board.root).to_contain_text("1 of 8 solved")
    tabs[1].board.pile("stock").press("z")
    tabs[1].board.hint()
    press(tabs[1].board, "solution")
    expect(tabs[1].board.root).to_have_attribute("data-side-game", "")
    tabs[1].go("Play")
    tabs[1].board.misfits()  # until it is ready
    tabs[1].download(tmp_path / "Åse")
    tabs[1].page.close()
    (row,) = (it for it in ft.grade(tmp_path).rows if it["lesson"] == "empty-column")
    assert (row["solved"], row["hints"], row["solution_shown"]) == (True, 0, False)


@pytest.mark.parametrize("size", [(1093, 500), (911, 438), (844, 390), (390, 664)], ids=str)
@pytest.mark.parametrize("part", ["Play", "Course"])
def test_it_fits_the_window(started, size, part):
    started.page.set_viewport_size({"width": size[0], "height": size[1]})
    started.go(part)
    assert started.board.misfits() == []
    assert started.page.locator("body > header").bounding_box()["height"] < 60  # one row
    expect(started.board.root.locator(".ft-message")).to_be_in_viewport(ratio=1)
    started.page.set_viewport_size({"width": 1280, "height": 900})


def test_a_right_click_is_the_browsers_and_the_theme_is_the_systems(started):
    started.go("Play")
    started.page.evaluate("addEventListener('contextmenu', (it) => { window.seen = it; }, true)")
    started.board.root.locator(".ft-message").click(button="right")  # on the table it draws
    started.page.wait_for_function("window.seen")
    assert started.page.evaluate("seen.defaultPrevented") is False
    started.page.emulate_media(color_scheme="dark")
    expect(started.board.root).to_have_attribute("data-theme", "dark")


@pytest.mark.parametrize("part", ["Course", "Notebooks", "Play"])
def test_tab_stops_only_on_what_is_seen(started, part):
    started.go(part)
    unseen = """() => {
      const it = document.activeElement, { width, height } = it.getBoundingClientRect();
      const isSeen = width * height && it.checkVisibility({ opacityProperty: true });
      return isSeen ? "" : it.outerHTML.slice(0, 80);
    }"""
    for _ in range(40):
        started.page.keyboard.press("Tab")
        assert started.page.evaluate(unseen) == ""


def test_the_guide_leads_to_its_lessons_and_python_runs_on(started):
    principle, workers = ft.guide().principles[1], started.page.workers
    started.go("Guide")
    started.page.locator(f'[data-page="{principle.name}"]').click()
    expect(started.page.locator(f'[data-principle="{principle.name}"] h3')).to_be_in_viewport()
    started.page.locator(f'[data-principle="{principle.name}"] a').click()
    expect(started.board.root.locator(".ft-lesson")).to_contain_text(principle.title)
    expect(started.page.locator("nav [aria-current]")).to_have_text("Guide")
    started.go("Course")
    expect(started.board.root).to_contain_text("of 8 solved")
    assert started.page.workers == workers

    started.page.go_back()
    started.board.root.locator(
        ".ft-panel button", has_text=ft.guide().principles[3].title
    ).first.click()
    expect(started.board.root.locator(".ft-lesson")).not_to_contain_text(principle.title)
    piles = started.board.piles()
    with started.before_python():
        started.page.reload()
        assert started.sight.piles() == piles
    assert started.board.piles() == piles


def test_practice_outlasts_a_reload_and_is_downloaded(started, tmp_path):
    started.go("Play")
    choose(started.board, "coach", "practice")
    press(started.board, "skip")
    expect(started.board.root.locator(".ft-place")).to_have_text("2 of 7")
    with started.before_python():
        started.page.reload()
        expect_no_cards(started)
    expect(started.board.root.locator(".ft-place")).to_have_text("2 of 7")
    games = started.download(tmp_path) / "my-games"
    assert ft.practice(games)._frame["lesson"]["place"] == "2 of 7"


def test_a_teachers_course_and_files(browser, tmp_path):
    site = shutil.copytree(SITE, tmp_path / "site")
    shutil.copytree(STORED / "course", site / "files" / "uke 1")
    write_start_pages(site, [], "uke 1")
    with serve_site(site) as server, visitor(browser, server) as tab:
        with tab.before_python():
            first = tab.open("#course").sight.piles()
        expect(tab.board.root).to_contain_text("0 of 3 solved")
        assert tab.board.piles() == first
        tab.board.play([ft.Game.load(STORED / "course" / "1-queens.ft").moves[0]])
        tab.download(tmp_path / "class" / "Åse")
        assert [it["tries"] for it in ft.grade(tmp_path / "class", STORED / "course").rows] == [
            1,
            0,
            0,
        ]

        notebook = Notebook(tab.open("notebooks/index.html?path=play.ipynb").page)
        notebook.cell("import ft_widget as ft; ft.course('uke 1', autosave='my-work')")
        assert notebook.board().step == 1


def test_a_rebuild_reaches_a_browser_that_has_the_older_site_in_its_cache(browser, tmp_path):
    def publish(course, text):
        shutil.rmtree(site / "files" / "week-1", ignore_errors=True)
        shutil.copytree(STORED / "course", site / "files" / course)
        cell = {"cell_type": "markdown", "metadata": {}, "source": text}
        book = json.loads((site / "files" / "play.ipynb").read_bytes()) | {"cells": [cell]}
        (site / "files" / "play.ipynb").write_text(json.dumps(book))
        (site / "files" / "data.txt").write_text(text)
        write_start_pages(site, [], course)

    site = shutil.copytree(SITE, tmp_path / "site")
    publish("week-1", "A slip")
    for path in site.rglob("*"):  # a browser trusts its copy for a tenth of the file's age
        os.utime(path, (10**9, 10**9))
    with serve_site(site) as server, visitor(browser, server) as tab:
        tab.open("#course").board.play("draw")
        expect(tab.open("notebooks/index.html?path=play.ipynb").page.locator(TEXT)).to_have_text(
            "A slip"
        )
        running = Notebook(tab.another("notebooks/index.html?path=replay.ipynb").page)
        running.cell("import os")
        publish("week-2", "Corrected")
        running.cell("assert open('data.txt').read() == 'Corrected'")
        running.cell("assert not os.stat('data.txt').st_mtime")  # so it is not the visitor's
        assert tab.open("#course").board.step == 1
        expect(tab.open("notebooks/index.html?path=play.ipynb").page.locator(TEXT)).to_have_text(
            "Corrected"
        )


def test_what_the_last_release_stored_opens_whole(tab, tmp_path):
    tab.open("guide.html").page.evaluate(
        FILL_STORE, json.loads((STORED / "site.json").read_bytes())
    )
    with tab.before_python():
        expect_no_cards(tab.open())
    assert tab.board.piles() == piles_of(ft.Position.from_deal(27).after("5-2 draw"))
    expect(tab.board.root).to_have_attribute("data-four-color", "")
    tab.board.play("draw")
    tab.go("Course")
    assert tab.board.step == 1

    Notebook(tab.open("notebooks/index.html?path=play.ipynb").page).cell("""
        import ft_widget as ft
        assert ft.Board(autosave="my-games").moves == ("5-2", "draw", "draw")
        assert ft.Game.load("mine.ft").comment == "Førti røvere"
        assert open("data.bin", "rb").read() == bytes(range(256))
        assert open("notes.txt").read() == "blåbær"
    """)


def test_where_storage_is_blocked_nothing_is_said_to_be_kept(tab, tmp_path):
    tab.page.add_init_script(BLOCK)
    expect(tab.open("#notebooks").page.locator(".refusal")).to_contain_text("nothing is kept")
    expect(tab.page.get_by_text("kept in this browser")).to_be_hidden()
    with tab.before_python(), tab.page.expect_worker() as worker:
        tab.go("Play")
        worker.value.evaluate(BLOCK)
    expect(tab.board.root.locator(".ft-warnings")).to_contain_text("not kept", use_inner_text=True)
    tab.board.play("draw")
    assert ft.Board(autosave=tab.download(tmp_path) / "my-games").moves == ("draw",)


def test_a_full_storage_is_told_with_the_move_and_loses_nothing_once_there_is_room(tab):
    tools, origin = tab.page.context.new_cdp_session(tab.page), tab.site.removesuffix("/class/")
    tools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    tab.open().board.play("draw")
    assert "storage is full" in tab.board.root.locator(".ft-warnings").inner_text()
    expect(tab.page.locator(".refusal")).to_contain_text("nothing new is kept")
    tools.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    tab.board.play("draw")
    expect(tab.page.locator(".refusal")).to_be_hidden()
    assert "full" not in tab.board.root.locator(".ft-warnings").inner_text()
    tab.page.reload()
    assert tab.board.step == 2


@pytest.mark.parametrize(
    "file", ["*.nb.json", "worker.js*", "pyodide.mjs", "*.wasm", "*stdlib.zip", "traitlets-*"]
)
def test_a_failed_download_is_told_and_can_be_tried_again(tab, file):
    tab.page.context.route(f"**/{file}", lambda route: route.fulfill(status=503))
    expect(tab.open("nb.html").page.locator(".loading")).to_contain_text("kunne ikke lastes ned")
    tab.page.context.unroute(f"**/{file}")
    tab.page.get_by_role("button", name="Prøv igjen").click()
    expect(tab.page.locator(".loading")).to_contain_text("Python starter")


def test_a_page_that_cannot_start_says_why(browser, server, tab):
    tab.page.add_init_script("delete globalThis.WebAssembly")
    expect(tab.open().page.locator(".loading")).to_contain_text("needs WebAssembly")
    tab.page.route("**/start.js*", lambda route: route.abort())
    expect(tab.open().page.get_by_text("could not start")).to_be_visible()
    with visitor(browser, server, java_script_enabled=False) as plain:
        expect(plain.open().page.locator("noscript p")).to_be_visible()
        plain.go("Guide")
        plain.go("Norsk")
        expect(plain.page.locator(".ft-book")).to_contain_text(
            ft.guide(language="nb").principles[0].text
        )


def test_a_norwegian_browser_gets_norwegian_until_english_is_chosen(browser, server):
    with visitor(browser, server, locale="nb-NO") as tab:
        listed = tab.open("#notebooks").page.locator(".notebooks li:visible .aside")
        expect(listed).to_have_text(NORWEGIAN)
        assert tab.page.url.endswith("nb.html#notebooks")
        tab.go("English")
        tab.page.reload()
        expect(tab.page.locator("h1")).to_have_text("Forty Thieves")
        expect(listed.first).to_have_text("play.ipynb")
