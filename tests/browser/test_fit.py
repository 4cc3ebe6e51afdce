"""The board fits what it is put in: a box of widgets, a `layout`, or a small window."""

from itertools import product

import pytest
from playwright.sync_api import expect

from tests.browser.checks import choose, expect_message, expect_refusal, press
from tests.games import WON
from tests.tables import set_up

LONG = set_up("2C 3D 4H KS QS JS TS 9S 8S 7S 6S 5S 4S / 5D 9C / KH 2D", "3H 4C")
GROWING = set_up("2C 3D 4H KS QS JS TS 9S 8S / 5D 7S / KH 6S / 2D 5S", "3H 4C")
PRELUDE = f"""
import ft_widget as ft
import ipywidgets as w
long = ft.Position.from_dict({LONG.to_dict()})
def hinted(board):
    board.hint(lambda _: ft.Hint("draw", (), "Nothing on the table helps. " * 8))
    return board
def commented(board):
    board.game.comment = "A very long comment. " * 90
    return board
"""
BOARDS = {
    "long": "hinted(ft.Board(position=long, panel='moves'))",
    "course": "ft.course(lesson='runs', language='nb')",
    "comment": "commented(ft.Board(27, rules='lucas', clock=True))",
    "plain": "ft.Board(27)",
    "lesson": "ft.lesson('runs')",
    "tabs": "ft.Board(27, panel='tracker', language='nb')",
    "notice": "hinted(ft.Board(27, autosave=ft.__file__))",
}
WINDOWS = [(360, 640), (844, 390), (1366, 650), (1366, 768)]
SIZES = {
    "few": [(400, 250), (400, 300), (274, 500), (560, 400), (900, 480)],
    "many": list(product([260, 330, 400, 440, 560, 640, 800, 1100], range(280, 640, 50))),
}
BOXES = {
    "HBox": "w.HBox([board, w.IntSlider()])",
    "GridBox": "w.GridBox([board, other], layout={'grid_template_columns': 'auto auto'})",
    "low VBox": "w.VBox([w.IntSlider(), board], layout={'height': '420px'})",
    "low Tab": "w.Tab([board, other], layout={'height': '420px'})",
    "two in an HBox": "w.HBox([board, other])",
    "two in a VBox": "w.VBox([board, other], layout={'height': '620px'})",
    "nested": "w.HBox([w.VBox([board, w.IntSlider()]), w.Tab([other])])",
    "Accordion": "w.Accordion([board], selected_index=0)",
    "AppLayout": "w.AppLayout(header=w.Button(), center=board, footer=w.Button(), height='600px')",
    "Output": "out = w.Output(layout={'height': '420px'})\nwith out: print(1); display(board)\nout",
}


def cases(names, in_ci):
    """The first few run in CI, and the others with the hosts."""
    marks = [[] if index < in_ci else [pytest.mark.hosts] for index in range(len(names))]
    return [pytest.param(name, marks=mark) for name, mark in zip(names, marks, strict=True)]


def size(board):
    assert board.misfits() == []
    box = board.root.bounding_box()
    return box["width"], box["height"]


@pytest.mark.parametrize("name", cases(BOXES, 4))
def test_in_a_box_of_widgets(open_notebook, name):
    two = "board, other = ft.Board(27), hinted(ft.Board(28, rules='lucas'))"
    notebook = open_notebook(f"{PRELUDE}{two}\n{BOXES[name]}", viewport=(1366, 768), motion=False)
    notebook.board()
    for index in range(notebook.page.locator(".ft-board:visible").count()):
        width, height = size(notebook.board(index))
        assert width > 550
        assert height > 300
    for box in notebook.page.locator(".jupyter-widgets:has(.ft-board)").all():
        assert box.evaluate("box => box.scrollHeight - box.clientHeight") <= 1
        assert box.evaluate("box => box.scrollWidth - box.clientWidth") <= 1
    notebook.board().play("5-2")


@pytest.mark.parametrize("name", cases(BOARDS, 3))
def test_in_small_windows(open_notebook, name):
    board = open_notebook(PRELUDE + BOARDS[name], touch=True, motion=False).board()
    for width, height in WINDOWS:
        board.page.set_viewport_size({"width": width, "height": height})
        assert board.misfits() == [], (width, height)
        assert board.top("1").or_(board.top("2")).first.bounding_box()["width"] >= 16


def test_a_board_that_starts_hidden_follows_its_layout(open_notebook):
    notebook = open_notebook(
        f"{PRELUDE}board = ft.Board(27, layout={{'width': '500px', 'height': '400px'}})\n"
        "tabs = w.Tab([w.Label(), w.HBox([board, w.IntSlider()])])\ntabs",
        motion=False,
    )
    notebook.page.locator(".ft-board").wait_for(state="attached")
    notebook.run("tabs.selected_index = 1")
    board = notebook.board()
    assert size(board) == (500, 400)
    notebook.run("board.layout = w.Layout(width='700px', height='300px')")
    expect(board.root).to_have_css("width", "700px")
    assert size(board) == (700, 300)
    notebook.run("board.layout.height = None")  # which alone changes the size of nothing
    expect(board.root).to_have_attribute("data-layout", "wide")
    assert size(board)[1] > 500


def test_a_message_moves_neither_the_board_nor_a_card(open_notebook):
    cell = f"{PRELUDE}board = ft.Board(27)\nboard"
    notebook = open_notebook(cell, viewport=(1366, 768), motion=False)
    board = notebook.board()
    quiet = size(board), board.top("1").bounding_box()
    notebook.run("board.game.comment = 'A long comment. ' * 40")
    expect_message(board, "A long comment.")
    assert (size(board), board.top("1").bounding_box()) == quiet


@pytest.mark.parametrize("sizes", cases(SIZES, 1))
def test_no_message_changes_the_size_of_the_cards_or_covers_one(open_notebook, sizes):
    cell = f"{PRELUDE}board = ft.Board(27); board.play({WON[27][:40]})\nboard"
    notebook = open_notebook(cell, viewport=(1366, 768), motion=False)
    board = notebook.board()
    resize = "(root, [width, height]) => Object.assign(root.parentNode.style, {width, height})"

    def card_widths():
        for width, height in SIZES[sizes]:
            board.root.evaluate(resize, [f"{width}px", f"{height}px"])
            assert board.misfits() == [], (width, height)
            yield board.pile("stock").bounding_box()["width"]

    quiet = list(card_widths())
    notebook.run("hinted(board)")
    expect_message(board, "Nothing on the table helps.")
    assert list(card_widths()) == quiet
    board.drag("w-1")
    expect_refusal(board, "can only go")
    assert list(card_widths()) == quiet


def test_a_panel_below_the_table_shows_its_head_and_comes_into_sight(open_notebook):
    cell = f"{PRELUDE}w.HBox([ft.course(), ft.Board(27)], layout={{'height': '400px'}})"
    notebook = open_notebook(cell, viewport=(1280, 720), motion=False)
    root = notebook.board().root
    tab, panel = root.locator('.ft-tabs [data-action="lessons"]'), root.locator(".ft-panel")
    expect(tab).to_be_in_viewport(ratio=0.9)
    tab.click()
    expect(panel).to_be_in_viewport(ratio=0.99)
    panel.locator('[data-action="close"]').click()
    root.locator('.ft-toolbar [data-action="lessons"]').click()
    expect(panel).to_be_in_viewport(ratio=0.99)
    box = notebook.page.locator(".widget-hbox:has(.ft-board)")
    assert box.evaluate("box => [box.offsetHeight, box.scrollHeight]") == [400, 400]


def test_on_a_phone_either_way_up(open_notebook):
    cell = f"{PRELUDE}board = ft.Board(27, language='nb')\nboard"
    notebook = open_notebook(cell, viewport=(390, 844), touch=True, motion=False)
    board = notebook.board()
    expect(board.root.get_by_text("Førti røvere · Utdeling 27")).to_be_visible()
    board.drag("1-2")
    expect_refusal(board, "kolonne")
    assert board.misfits() == []
    notebook.run("board.play(['draw'] * 3); hinted(board)")
    expect_message(board, "Nothing on the table helps.")
    assert board.misfits() == []
    board.root.locator('[data-menu="menu"] summary').click()
    expect(board.root.locator('[data-menu="menu"] > div')).to_be_in_viewport(ratio=1)
    board.root.locator('[data-menu="menu"] [data-action="settings"]').click()
    notebook.run("board.panel = 'tracker'")
    expect(board.root.locator('[data-panel="tracker"]')).to_be_visible()
    assert board.misfits() == []

    board.page.set_viewport_size({"width": 844, "height": 390})
    notebook.run("board.panel = None; hinted(board)")
    expect_message(board, "Nothing on the table helps.")
    in_notebook = size(board)
    choose(board, "menu", "full_screen")
    expect(board.root).to_have_css("height", "390px")
    assert size(board) == (844, 390)
    expect(board.root.locator(".ft-table")).to_have_attribute("data-compact", "")
    press(board, "leave_full_screen")
    expect(board.root).not_to_have_css("height", "390px")
    assert size(board) == in_notebook


def test_on_a_narrow_phone_the_tabs_share_a_row_and_arrows_stay_on_the_felt(open_notebook):
    cell = f"""{PRELUDE}
growing = ft.Position.from_dict({GROWING.to_dict()})
board = ft.Board(position=growing, language="nb", panel="tracker")
board"""
    notebook = open_notebook(cell, viewport=(360, 640), touch=True, motion=False)
    board = notebook.board()
    assert board.misfits() == []
    tabs = board.root.locator(".ft-tabs .ft-button:visible").all()
    assert len({tab.bounding_box()["y"] for tab in tabs}) == 1
    notebook.run("board.hint(lambda _: ft.Hint('2-1', '2-1 3-1 4-1', 'Build it up. ' * 18))")
    expect_message(board, "Build it up.")
    assert board.misfits() == []
    message = board.root.locator(".ft-bar").bounding_box()
    heads = [head.bounding_box() for head in board.root.locator(".ft-arrow-head").all()]
    assert max(head["y"] + head["height"] for head in heads) <= message["y"]
