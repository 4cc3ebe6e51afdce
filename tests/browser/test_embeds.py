"""Replays in other people's pages. test_other_browsers.py has them in Firefox and WebKit."""

import re

import pytest
from playwright.sync_api import expect

import ft_widget as ft
from tests.browser.checks import expect_message, open_panel, press
from tests.browser.embeds import BOARDS, HOSTILE, LOOKS, SHOWN, as_shown, five_replays, post
from tests.browser.harness import BoardDriver


@pytest.fixture(scope="module")
def replays():
    return five_replays()


@pytest.fixture
def show(browser, tmp_path):
    """Opens some HTML offline, and gives its boards once there are so many."""
    with browser.new_context(offline=True, reduced_motion="reduce") as context:
        page, trouble = context.new_page(), []
        for event in "pageerror", "dialog", "requestfailed":
            page.on(event, lambda detail: trouble.append(detail))

        def show(html, count):
            (tmp_path / "post.html").write_text(html, "utf-8")
            page.goto((tmp_path / "post.html").as_uri())
            page.wait_for_function(f"{BOARDS}.length === {count}")
            return page, [BoardDriver(it) for it in page.locator(".ft-board").all()]

        yield show
        assert not trouble


def test_five_each_have_their_game_and_leave_the_page_unchanged(show, replays):
    page, _ = show(post([""] * 5), 0)
    without = page.evaluate(LOOKS)
    page, boards = show(post(text for text, *_ in replays), 5)
    assert page.evaluate(LOOKS) == without
    assert page.evaluate(SHOWN) == [as_shown(*it[1:]) for it in replays]
    expect_message(boards[1], HOSTILE)

    page.keyboard.press("End")
    page.wait_for_function("scrollY > 0")
    press(boards[2], "forward")
    page.keyboard.press("ArrowRight")
    boards[2].wait_for_step(2)
    expected = [as_shown(game, start + 2 * bool(start), stop) for _, game, start, stop in replays]
    assert page.evaluate(SHOWN) == expected
    assert "#" not in page.url


def test_one_put_in_later_follows_its_column_and_the_colour_behind_it(show, replays):
    page, _ = show('<!doctype html><main style="display:flex"></main>', 0)
    page.locator("main").evaluate("(main, text) => { main.innerHTML = text; }", replays[2][0])
    board = BoardDriver(page.locator(".ft-board"))
    for width in 700, 320:
        page.set_viewport_size({"width": width, "height": 640})
        assert board.misfits() == []
        assert page.evaluate("document.documentElement.scrollWidth") == width
        assert board.root.bounding_box()["width"] == width - 16
    page.emulate_media(color_scheme="dark")
    expect(board.root).to_have_attribute("data-theme", "light")  # as the page still is
    for style, theme in ("color-scheme: dark", "dark"), ("background: #eee; color: #111", "light"):
        page.evaluate("style => { document.documentElement.style = style; }", style)
        expect(board.root).to_have_attribute("data-theme", theme)


def test_hidden_moves_are_listed_as_they_are_played(show, replays):
    _, [board] = show(replays[2][1].to_embed(start=28, stop=40), 1)
    open_panel(board, "moves")
    expect(board.root.locator("[data-action=record]")).to_be_hidden()
    press(board, "forward")
    expect(board.root.locator(".ft-move")).to_have_text(["Start", re.compile(r"^29\.")])
    assert "A long comment" not in board.root.text_content()


def test_a_picture_remains_where_scripts_are_taken_out(show, replays):
    page, _ = show(re.sub(r' on\w+=".*?"', "", replays[0][0]), 0)
    picture = page.get_by_role("img", name="A won game")
    expect(picture).to_be_visible()
    assert picture.evaluate("it => it.naturalWidth") > 500


def test_two_exported_pages_in_a_third(show, replays):
    page, _ = show(post([""] * 2), 0)
    page.emulate_media(color_scheme="dark")
    without, games = page.evaluate(LOOKS), [it[1] for it in replays[:2]]
    page, _ = show(post(ft.Board(it).to_html() for it in games), 2)
    assert page.evaluate(LOOKS) == without
    page.keyboard.press("ArrowRight")
    assert page.evaluate(SHOWN) == [as_shown(it, 0, it.length) for it in games]


def test_the_exported_page_fits_a_frame(show, replays, tmp_path):
    ft.Board(replays[0][1]).to_html(tmp_path / "game.html")
    sizes = (900, 600), (700, 300), (340, 450)
    page, _ = show(
        "".join(f"<iframe src=game.html width={w} height={h}></iframe>" for w, h in sizes), 0
    )
    page.set_viewport_size({"width": 1400, "height": 1000})  # a frame out of sight is not drawn
    for frame, (_, height) in zip(page.frames[1:], sizes, strict=True):
        assert BoardDriver(frame.locator(".ft-board")).misfits() == []
        assert frame.evaluate("document.documentElement.scrollHeight") == height
        expect(frame.locator(".ft-moves")).to_be_visible(visible=height == 600)
