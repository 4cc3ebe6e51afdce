"""The guide in a cell and on the board, and the count under the table."""

import pytest
from playwright.sync_api import expect

import ft_widget as ft
from ft_widget.strategies import COUNT, PRINCIPLES
from tests.browser.checks import START, open_panel, press


def press_beside(form, side):
    """Forward or Back, which are drawn at the ends of the row of steps."""
    form.scroll_into_view_if_needed()
    box, row = form.bounding_box(), form.locator("label").first.bounding_box()
    x = box["x"] + (box["width"] - 20 if side == "forward" else 20)
    form.page.mouse.click(x, row["y"] + row["height"] / 2)


def expect_step(form, index):
    expect(form.locator("input").nth(index)).to_be_checked()
    expect(form.locator("svg").nth(index)).to_be_visible()
    expect(form.locator("svg:visible")).to_have_count(1)


def test_each_example_steps_by_itself_with_no_kernel(open_notebook):
    cell = f"import ft_widget as ft\nft.guide({PRINCIPLES[0]!r})"
    notebook = open_notebook(cell, cell)
    first, second = notebook.page.locator(".ft-book form").all()
    with notebook.hold():
        press_beside(second, "forward")
        expect_step(second, 1)
        expect_step(first, 0)
        press_beside(second, "back")
        expect_step(second, 0)
        notebook.page.keyboard.press("ArrowRight")
        expect_step(second, 1)


@pytest.mark.parametrize("viewport", [(1366, 768), (390, 844)])
def test_a_link_opens_its_page_each_time_and_leads_to_the_lesson(open_notebook, viewport):
    notebook = open_notebook(START, "print(1, end=99 * chr(10))", viewport=viewport, motion=False)
    board, (page,) = notebook.board(), ft.guide(PRINCIPLES[-2]).principles
    notebook.run("from ft_widget.strategies import Reason")
    notebook.run(f"board._state.messages.tell(Reason('So.', {page.name!r})); board.sound = True")
    section = board.root.locator(f'[data-principle="{page.name}"]')
    for _ in range(2):
        board.root.locator('.ft-message [data-action="guide"]').click()
        expect(section.locator("h3")).to_be_in_viewport(ratio=1)
        board.root.locator(".ft-book h1").scroll_into_view_if_needed()
    assert board.misfits() == []
    section.locator("[data-lesson]").click()
    expect(board.root.locator(".ft-lesson")).to_contain_text(page.title)
    expect(board.root.locator(".ft-lesson")).to_be_in_viewport()
    press(board, "my_game")
    expect(board.root.locator(".ft-lesson")).to_be_hidden()


@pytest.mark.parametrize("viewport", [(1366, 768), (500, 844), (390, 844), (844, 390)])
def test_the_count_fits_follows_the_play_and_leads_to_the_guide(open_notebook, viewport):
    notebook = open_notebook(START, viewport=viewport, motion=False)
    board = notebook.board()
    row = board.root.locator(".ft-tally")
    expect(row).to_be_hidden()
    open_panel(board, "settings")
    board.root.get_by_label("Show the guide's count").check()
    press(board, "close")
    board.play("draw 5-2")
    expect(row).to_contain_text("since the draw")
    assert board.misfits() == []
    assert row.evaluate("row => [...row.children].every(it => it.scrollWidth <= it.clientWidth)")
    row.locator("button").last.click()
    expect(board.root.locator(f'[data-principle="{[*COUNT][-1]}"] h3')).to_be_in_viewport()


def test_a_decision_has_the_tracker_but_no_advice(open_notebook):
    board = open_notebook("import ft_widget as ft\nboard = ft.lesson('doors')\nboard").board()
    board.root.locator('[data-menu="coach"] summary').click()
    items = board.root.locator('[data-menu="coach"] button:visible')
    expect(items).to_have_count(3)
    items.last.click()
    expect(board.root.locator('[data-panel="tracker"] table').first).to_be_visible()
    expect(board.root.locator(".ft-tabs button:visible")).to_have_text(["Card tracker"])


def test_the_contents_lead_to_a_page_in_a_cell_and_on_the_board(open_notebook):
    notebook = open_notebook(START, "ft.guide()", motion=False)
    notebook.run("board.panel = 'guide'")
    books, name = notebook.page.locator(".ft-book"), PRINCIPLES[-2]
    expect(books).to_have_count(2)
    for book in books.all():
        book.locator(f'[data-page="{name}"]').click()
        expect(book.locator(f'[data-principle="{name}"] h3')).to_be_in_viewport()


def test_a_norwegian_phone_has_room_for_the_count_and_a_wrong_answer(open_notebook):
    cell = "import ft_widget as ft\nboard = ft.Board(27, language='nb', count=True)\nboard"
    notebook = open_notebook(cell, viewport=(390, 844), motion=False)
    board = notebook.board()
    notebook.run("board.panel = 'guide'")
    board.root.locator('[data-lesson="borrow"]').click()
    expect(board.root.locator(".ft-lesson")).to_be_visible()
    board.pile("stock").press("d")
    expect(board.root.locator('.ft-bar[data-tone="failed"]')).to_contain_text("Lån en tom")
    assert board.root.locator(".ft-message").evaluate("it => it.scrollHeight <= it.clientHeight")
    row = board.root.locator(".ft-tally")
    assert row.evaluate("row => [...row.children].every(it => it.scrollWidth <= it.clientWidth)")


def test_a_lessons_button_is_named_when_a_restart_loses_it(open_notebook):
    notebook = open_notebook("import ft_widget as ft\nboard = ft.lesson('spaces')\nboard")
    board = notebook.board()
    board.play("draw")
    with notebook.hold():
        press(board, "next")
        board.page.evaluate("wire.lose()")
    notebook.restart()
    expect(board.root.locator("[data-missed]")).to_contain_text("Not played: Next – ")
