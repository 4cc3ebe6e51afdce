"""Replays in other people's pages. test_other_browsers.py has them in Firefox and WebKit."""

import re

import pytest
from playwright.sync_api import expect

import ft_widget as ft
from tests.browser.checks import expect_message, open_panel, press
from tests.browser.embeds import BOARDS, HOSTILE, LOOKS, SHOWN, as_shown, five_replays, post
from tests.browser.harness import BoardDriver

on_phones = pytest.mark.parametrize(
    "show",
    [{"viewport": {"width": it, "height": 700}, "has_touch": True} for it in (320, 390)],
    indirect=True,
)


@pytest.fixture(scope="module")
def replays():
    return five_replays()


@pytest.fixture
def show(browser, tmp_path, request):
    """Opens some HTML offline, and gives its boards once there are so many."""
    options = getattr(request, "param", {})
    with browser.new_context(offline=True, reduced_motion="reduce", **options) as context:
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
    expect(board.root.locator(".ft-move")).to_have_text(["After move 28", re.compile(r"^29\.")])
    assert "A long comment" not in board.root.text_content()


def test_the_slider_of_a_part_counts_as_the_game_does(show, replays):
    _, [board] = show(replays[2][0], 1)
    slider = board.root.get_by_role("slider")
    assert slider.evaluate("it => [it.min, it.value, it.max]") == ["30", "30", "40"]
    slider.press("Shift+ArrowRight")
    expect(board.root.locator(".ft-step")).to_have_text("31 / 40")
    expect(slider).to_have_value("31")


@on_phones
def test_a_finger_on_the_slider_scrolls_the_page_or_moves_the_replay(show, replays):
    page, [board] = show(f'{replays[0][0]}<p style="height:2000px">', 1)
    slider = board.root.get_by_role("slider")

    def swipe(share, across, down, steps=8):
        box = slider.bounding_box()
        x, y = box["x"] + share * box["width"], box["y"] + box["height"] / 2
        board.touch((x, y), *((x + it * across, y + it * down) for it in range(1, steps)))

    swipe(0.5, 0, 0, steps=0)
    expect(board.root).not_to_have_attribute("data-step", "0")
    swipe(0.5, 9, 0)
    board.wait_for_step(240)
    swipe(0.3, 0, -9)
    page.wait_for_function("scrollY > 0")
    assert (board.step, slider.input_value()) == (240, "240")


@on_phones
def test_the_buttons_hold_still_and_reach_both_ends(show, replays):
    game = replays[0][1].copy()
    game.add_variation(0, game.read_steps(0, "5-2", "player"), "Or this")
    page, [board] = show(game.to_embed(), 1)
    assert board.misfits() == []
    place = board.root.locator(".ft-timeline").bounding_box()
    for action in "see_variation", "main_line", "last", "first":
        press(board, action)
        assert board.misfits() == []
        assert board.root.locator(".ft-timeline").bounding_box() == place
    for _ in range(30):
        page.keyboard.press("ArrowRight")
    expect_message(board, "A long comment")
    assert board.misfits() == []
    assert board.root.locator(".ft-timeline").bounding_box() == place


def test_a_variation_is_offered_where_it_begins(show):
    game = ft.Game(27)
    game.play("draw 5-2 3-2")
    game.add_variation(1, game.read_steps(1, "draw", "player"), "Or draw again")
    _, [board] = show(game.to_embed(), 1)
    offer = board.root.get_by_role("button", name="See a variation")
    for is_near in False, True, True:
        expect(offer).to_be_visible(visible=is_near)
        board.pile("stock").press("ArrowRight")
    expect(offer).to_be_hidden()
    press(board, "back")
    expect(board.root.locator(".ft-speech")).to_contain_text("See a variation")
    offer.click()
    expect_message(board, "Or draw again")


def test_a_reader_is_not_told_how_to_play(show, replays):
    page, [board] = show(replays[0][0], 1)
    expect(board.root.get_by_role("application")).to_have_accessible_name(re.compile(r"^A replay"))
    board.pile("stock").press("p")
    page.keyboard.press("?")
    expect(board.root.locator("[data-panel=rules]")).to_contain_text("Play, pause")
    assert not re.search(r"Drag a|Pick up|hint", board.root.inner_text())
    press(board, "last")
    expect_message(board, "This line wins.")


def test_in_a_cell_it_comes_into_sight_as_a_board_does(open_notebook):
    cell = "import ft_widget as ft\n\n\n\nft.Game(27).to_embed()"
    board = open_notebook(cell, viewport=(1366, 650)).board()
    expect(board.root).to_be_in_viewport(ratio=0.99)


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
