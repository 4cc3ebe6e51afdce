"""What the board's browser tests have in common."""

from contextlib import contextmanager

from playwright.sync_api import expect

from ft_widget import Position
from ft_widget.engine import RANKS, SUITS

START = "import ft_widget as ft\nboard = ft.Board(deal=27)\nboard"
REFUSAL = ".ft-refusal:visible, [data-tone=refusal] .ft-message"
DOORS = {
    "guide": "rules",
    "record": "moves",
    "statistics": "games",
    "tracker": "analysis",
    "review": "analysis",
}
BUSY = """
    import os, time
    while not os.path.exists("go"):
        time.sleep(0.01)
    os.remove("go")
"""


@contextmanager
def busy(notebook):
    finish = notebook.start(BUSY)
    with notebook.hold():  # some kernels answer widgets on another thread while a cell runs
        yield
        (notebook.folder / "go").touch()
    finish()


def start_from(position, options=""):
    """A cell that shows a board with a set position."""
    return (
        f"import ft_widget as ft\nposition = ft.Position.from_dict({position.to_dict()})\n"
        f"board = ft.Board(position=position, {options})\nboard"
    )


def piles_of(position):
    """A position's face-up cards, as `BoardDriver.piles` gives them."""
    heights = [(suit, height) for suit in SUITS for height in position.foundations[suit]]
    return {
        **{str(number): list(column) for number, column in enumerate(position.tableau, 1)},
        "waste": list(position.waste),
        **{
            f"f{number}": [rank + suit for rank in RANKS[:height]]
            for number, (suit, height) in enumerate(heights, 1)
        },
    }


def assert_page_agrees(notebook, board, name="board"):
    board.wait_for_answers()
    step, position = notebook.run(f"{name}.step, {name}.position.to_dict()")
    board.wait_for_step(step)
    assert board.piles() == piles_of(Position.from_dict(position))


def press(board, action):
    board.root.locator(f'[data-action="{action}"]:visible').first.click()


def choose(board, menu, action):
    board.root.locator(f'[data-menu="{menu}"] summary').click()
    board.root.locator(f'[data-menu="{menu}"] [data-action="{action}"]').click()


def expect_message(board, text):
    expect(board.root.locator(".ft-message")).to_contain_text(text)


def expect_refusal(board, text):
    refusal = board.root.locator(REFUSAL)
    expect(refusal).to_contain_text(text)
    expect(refusal).to_be_in_viewport(ratio=1)


def open_panel(board, name):
    """By the controls that a player has at this width."""
    door = DOORS.get(name, name)
    if board.root.locator('[data-menu="menu"]').is_visible() and door != "analysis":
        choose(board, "menu", door)
    elif door == "analysis":
        choose(board, "coach", door)
    elif not board.root.locator(f'.ft-tabs [data-action="{name}"]').is_visible():
        press(board, door)
    board.root.locator(f'.ft-tabs [data-action="{name}"]').click()
