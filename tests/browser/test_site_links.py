"""Links on the built site, over plain HTTP as a class has it."""

import pytest
from playwright.sync_api import expect

from ft_widget import Game, Position
from ft_widget.engine import Table, limits
from tests.browser.checks import expect_message, piles_of, press
from tests.browser.harness import BoardDriver, new_page, serve_site
from tests.browser.harness.browser import TIMEOUT
from tests.browser.harness.webdriver import other_browser
from tests.games import nested, shuttle, won_game
from tests.tables import set_up

pytestmark = pytest.mark.hosts

TAG = "<img src=x onerror=alert(1)>"
GAME = Game.from_text(f"""[Deal "27"] [Title "{TAG}"]
draw <5-2 AC> {{{TAG} Two can move.}} 5-2+3-2 (3-5 draw {{Too slow.}} draw) 5-8""")


@pytest.fixture(scope="module")
def site():
    with serve_site() as url:
        yield url.replace("127.0.0.1", "school.test")


@pytest.fixture
def page(browser):
    with new_page(browser) as page:
        errors = []
        page.on("pageerror", errors.append)
        yield page
        assert not errors


def replay(page):
    root = page.locator(".shared .ft-board")
    root.wait_for()
    return BoardDriver(root)


def ready_board(page):
    root = page.locator(".boards > [data-ready]:visible .ft-board")
    root.wait_for(timeout=3 * TIMEOUT)
    return BoardDriver(root)


def after(moves):
    return piles_of(GAME.start.after(moves))


def pasted(page):
    page.evaluate("document.body.appendChild(document.createElement('input')).focus()")
    page.keyboard.press("Control+v")
    return page.evaluate("(box = document.activeElement, box.remove(), box.value)")


def test_a_link_opens_as_a_replay_with_no_python(page, site):
    sizes = []
    page.on("response", lambda it: sizes.append(int(it.headers.get("content-length", 0))))
    page.goto(GAME.to_link(site) + ".")
    board = replay(page)
    assert board.piles() == after("")
    page.keyboard.press("ArrowRight")
    expect_message(board, f"{TAG} Two can move.")
    expect(board.root.locator(".ft-label")).to_have_text(f"Replay: {TAG}")
    assert (page.locator("img").count(), page.workers) == (0, [])
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowRight")
    expect_message(board, "Too slow.")
    press(board, "copy_link")
    expect_message(board, "is on the clipboard")
    assert pasted(page) == GAME.to_link(site) + "&step=1&line=3-5+draw"
    assert 0 < sum(sizes) <= 300_000

    page.wait_for_url("**&line=3-5+draw")
    page.reload()
    assert replay(page).piles() == after("draw 3-5 draw")
    page.get_by_role("link", name="Norsk").click()
    expect(page.get_by_role("button", name="Spill videre herfra")).to_be_visible()
    assert replay(page).piles() == after("draw 3-5 draw")


@pytest.mark.parametrize("name", ["Firefox", "WebKit"])
def test_a_link_opens_in_other_browsers(name, site):
    with other_browser(name) as window:
        window.driver.get(GAME.to_link(site.replace("school.test", "127.0.0.1")))
        window.press("forward")
        window.wait_for_text(".ft-message", "Two can move.")
        assert window.top("waste").get_attribute("data-card") == GAME.start.stock[0]


def test_a_second_link_opens_in_the_same_tab_at_its_cursor(page, site):
    other = won_game()
    other.step = 40
    page.goto(GAME.to_link(site))
    replay(page)
    page.goto(other.to_link(site))
    expect(page.locator(".ft-step")).to_have_text(f"40 / {other.length}")
    page.keyboard.press("ArrowRight")
    assert replay(page).piles() == piles_of(other.positions()[41])
    page.go_back()
    expect(page.locator(".ft-step")).to_have_text("0 / 4")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_replay_fits_a_phone(page, site, scheme):
    page.set_viewport_size({"width": 360, "height": 640})
    page.emulate_media(color_scheme=scheme)
    page.goto(GAME.to_link(site + "nb.html") + "&amp;step=1")
    assert replay(page).misfits() == []
    expect_message(replay(page), "Two can move.")
    title = page.locator(".ft-label")
    assert title.evaluate(
        "it => it.scrollWidth <= it.clientWidth && it.scrollHeight <= it.clientHeight"
    )
    expect(page.get_by_role("button", name="Spill videre herfra")).to_be_in_viewport(ratio=1)


def test_a_bad_link_says_so_in_each_language(page, site):
    link = GAME.to_link(site)
    alert = page.locator(".shared").get_by_role("alert")
    for bad, words in [
        (link[:-9], "is cut off"),
        (link[:-9] + "x" * 9, "damaged"),
        (link.replace("game1", "game2"), "newer"),
    ]:
        page.goto(bad)
        expect(alert).to_contain_text(words)
    page.get_by_role("link", name="Norsk").click()
    expect(alert).to_contain_text("nyere")


def test_the_longest_and_the_deepest_links_open(page, site):
    longest = shuttle()
    longest.play("1-3 3-1 " * (limits.LINK_MOVES.most // 2))
    for game in longest, nested(limits.NESTING.most):
        page.goto(game.to_link(site))
        expect(page.locator(".ft-step")).to_have_text(f"0 / {game.length}")
        page.keyboard.press("ArrowRight")
        expect(page.locator(".ft-step")).to_have_text(f"1 / {game.length}")


def test_playing_on_is_kept_and_does_ones_own_game_no_harm(page, site):
    page.goto(site)
    own = ready_board(page)
    own.play("draw")
    piles = own.piles()
    press(own, "share")
    expect_message(own, "is on the clipboard")
    mine = Game.from_link(link := pasted(page))
    assert (link.startswith(site), piles_of(mine.position)) == (True, piles)

    page.goto(link)
    assert replay(page).piles() == piles

    page.goto(GAME.to_link(site) + "&step=1&line=3-5")
    expect(page.locator(".ft-label")).to_contain_text(TAG)
    press(replay(page), "play_on_here")
    expect(page.locator(".playing-on")).to_be_visible()
    expect(page.locator(".boards > *")).to_have_count(1)  # that address has loaded the page anew
    board = ready_board(page)
    assert board.piles() == after("draw 3-5")
    page.keyboard.press("d")
    board.play("draw draw")
    page.reload()
    assert ready_board(page).piles() == after("draw 3-5 draw draw draw")

    page.get_by_role("link", name="Back to the replay").click()
    assert replay(page).piles() == after("draw 3-5")
    press(replay(page), "play_on_here")
    expect(page.locator(".boards > [data-ready]")).to_have_count(2)
    board = ready_board(page)
    assert board.piles() == after("draw 3-5")
    press(board, "games")
    outcomes = page.locator(".ft-game em:visible")
    expect(outcomes).to_have_text(["From a link", "From a link", "Unfinished"])
    outcomes.last.click()
    expect(page.locator(".playing-on")).to_be_hidden()
    expect(page.locator(".boards > [data-ready]")).to_have_count(3)
    assert ready_board(page).piles() == piles

    # The page shows any table, and Python checks it.
    long = set_up("2C 2C 3C 3C 4C 4C 5C 5C 6C 6C 7C 7C 8C 8C 9C KS / 9C")
    columns = (long.tableau[0] + long.tableau[1], (), *long.tableau[2:])
    odd = Position.from_table(Table(columns, (), long.heights, 0), long.stock)
    page.goto(Game(position=odd).to_link(site))
    press(replay(page), "play_on_here")
    expect(page.locator(".shared").get_by_role("alert")).to_contain_text("17 cards")
    page.get_by_role("link", name="Go to your own game").click()
    ready_board(page).play("draw")
