"""In Firefox and WebKit: a live board, the exported page and the site."""

import pytest
from selenium.webdriver import ActionChains, Keys

import ft_widget as ft
from tests.browser.embeds import BOARDS, LOOKS, SHOWN, as_shown, five_replays, post
from tests.browser.harness import serve_jupyter, serve_site
from tests.browser.harness.board import MISFITS
from tests.browser.harness.notebook import KERNEL
from tests.browser.harness.webdriver import BROWSERS, other_browser
from tests.browser.test_hosts import write_notebook
from tests.games import WON

pytestmark = pytest.mark.hosts


@pytest.fixture(scope="module", params=BROWSERS)
def window(request):
    with other_browser(request.param) as window:
        yield window


def deal_drag_and_take_a_hint(window):
    window.find('[data-field="deal"]').click()
    window.type("27" + Keys.ENTER)
    window.find('[data-in="5"][data-top][data-card="5D"]')
    assert window.find('[data-field="deal"]').get_property("value") == "27"
    window.drag(5, 2)
    window.wait_for_step(1)
    assert window.top(2).get_attribute("data-card") == "5D"
    window.press("hint")
    window.wait_for_text(".ft-message", "expert")


def test_a_live_board(window, tmp_path):
    write_notebook(
        tmp_path, "import ft_widget as ft\nft.solve(1, 1)", "ft.Board(105, autosave='games')"
    )
    with serve_jupyter("jupyterlab", tmp_path) as (url, token):
        window.driver.get(f"{url}/doc/tree/test.ipynb?token={token}")
        window.wait(lambda: window.script(f"{KERNEL}?.connectionStatus") == "connected")
        window.script("void jupyterapp.commands.execute('notebook:run-all-cells')")
        deal_drag_and_take_a_hint(window)
        window.type("d")
        window.wait_for_step(2)
        assert ft.Game.load(tmp_path / "games" / "deal-27.ft").moves == ("5-2", "draw")
        window.script("jupyterapp.shell.currentWidget.context.save()")


def test_boards_fit_their_boxes(window, tmp_path):
    write_notebook(
        tmp_path,
        "import ft_widget as ft, ipywidgets as w\nw.HBox([ft.Board(27), ft.lesson('runs')])",
        "w.VBox([w.IntSlider(), ft.Board(28, panel='moves')], layout={'height': '400px'})",
    )
    with serve_jupyter("jupyterlab", tmp_path) as (url, token):
        window.driver.get(f"{url}/doc/tree/test.ipynb?token={token}")
        window.wait(lambda: window.script(f"{KERNEL}?.connectionStatus") == "connected")
        window.script("void jupyterapp.commands.execute('notebook:run-all-cells')")
        window.find(".widget-vbox [data-card]")
        # WebKit's scroll bar lies over the notebook's edge.
        window.script("document.querySelector('.jp-WindowedPanel-outer').style.paddingRight='20px'")
        for index in range(3):
            root = f"document.querySelectorAll('.ft-board')[{index}]"
            assert window.script(f"({MISFITS})({root})") == []
            assert window.script(f"{root}.offsetWidth") > 400
        window.script("jupyterapp.shell.currentWidget.context.save()")


def test_the_exported_page(window, tmp_path):
    game = ft.Game(27)
    game.play(WON[27])
    ft.Board(game).to_html(page := tmp_path / "game.html")
    window.driver.get(page.as_uri())
    assert window.top(5).get_attribute("data-card") == "5D"
    window.type(Keys.ARROW_RIGHT)
    window.wait_for_step(1)
    window.press("last")
    window.wait_for_step(len(game.moves))
    assert window.top("f8").get_attribute("data-card") == "KD"


def test_five_embeds_each_have_their_game_and_leave_the_page_unchanged(window, tmp_path):
    replays = five_replays()
    (tmp_path / "without.html").write_text(post([""] * 5))
    (tmp_path / "with.html").write_text(post(text for text, *_ in replays))
    window.driver.get((tmp_path / "without.html").as_uri())
    without = window.script(f"({LOOKS})()")
    window.driver.get((tmp_path / "with.html").as_uri())
    window.wait(lambda: window.script(f"{BOARDS}.length") == 5)
    assert window.script(f"({LOOKS})()") == without
    for index in range(5):
        assert window.script(f"({MISFITS})({BOARDS}[{index}])") == []
        forward = window.script(f"{BOARDS}[{index}].querySelector('[data-action=forward]')")
        # Not where the last click was, which the board would take for a double click.
        chain = ActionChains(window.driver, duration=0)
        chain.move_to_element_with_offset(forward, 0, 6 * (-1) ** index).click().perform()
        window.type(Keys.ARROW_RIGHT)
        expected = [
            as_shown(game, start + 2 * (at <= index), stop)
            for at, (_, game, start, stop) in enumerate(replays)
        ]
        window.wait(lambda expected=expected: window.script(f"({SHOWN})()") == expected)
    window.script("document.body.style = 'background: oklch(0.2 0 0); color: white'")
    window.wait(lambda: {it[2] for it in window.script(f"({SHOWN})()")} == {"dark"})


def test_an_embed_that_is_put_in_later(window, tmp_path):
    text, game, start, stop = five_replays()[2]
    (tmp_path / "post.html").write_text(post([""]))
    window.driver.get((tmp_path / "post.html").as_uri())
    window.driver.execute_script("document.querySelector('section').innerHTML = arguments[0]", text)
    window.wait(lambda: window.script(f"({SHOWN})()") == [as_shown(game, start, stop)])


def test_the_site_has_the_whole_coach_and_takes_a_move_during_a_review(window):
    with serve_site() as url:
        window.driver.get(url)
        window.find("[data-ready]")
        deal_drag_and_take_a_hint(window)
        window.type("d" * 20)
        window.wait_for_step(21)
        window.find('[data-menu="coach"] summary').click()
        window.press("review_game")
        progress = window.find(".ft-panel progress")
        window.wait(lambda: progress.get_property("value"))
        window.draw()
        window.wait_for_step(22)
        assert progress.is_displayed()
        window.wait_for_text(".ft-panel", "ccuracy")
        window.driver.refresh()
        window.find('[data-ready] [data-step="22"]')

        window.driver.get(f"{url}notebooks/index.html?path=play.ipynb")
        window.wait(lambda: window.script(f"{KERNEL}?.connectionStatus") == "connected")
        window.script("jupyterapp.commands.execute('notebook:run-all-cells')")
        window.wait_for_step(22)
        window.driver.execute_script("arguments[0].focus()", window.find('[data-pile="stock"]'))
        window.type("d")  # a click could miss, since the notebook is still scrolling
        window.wait_for_step(23)
        window.script("jupyterapp.shell.currentWidget.context.save()")
        window.driver.get(url)
        window.find('[data-ready] [data-step="23"]')


def test_the_guide_steps_with_no_script(window):
    with serve_site() as url:
        window.driver.get(f"{url}guide.html")
        form, label = window.find("form"), window.find("form label")
        window.driver.execute_script("arguments[0].scrollIntoView({ block: 'center' })", label)
        to_forward = form.rect["x"] + form.rect["width"] - 20 - label.rect["x"] - 16
        chain = ActionChains(window.driver, duration=0)
        chain.move_to_element_with_offset(label, int(to_forward), 0).click().perform()
        picture = window.find("form label:nth-of-type(2):has(:checked) + div svg")
        assert window.driver.execute_script("return arguments[0].getBBox().width", picture) > 500
