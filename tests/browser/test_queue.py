"""What a player does while the kernel is busy means what it would have meant given slowly."""

import random
from itertools import product

import pytest
from playwright.sync_api import expect

import ft_widget as ft
from ft_widget.board.encoding import FOUNDATIONS
from tests.board.page import Page
from tests.browser.checks import (
    BUSY,
    REFUSAL,
    START,
    assert_page_agrees,
    busy,
    open_panel,
    press,
    start_from,
)
from tests.tables import set_up

KEYS = dict(zip(map(str, range(1, 14)), "1234567890jqk", strict=True)) | {"waste": "w"}


def missed(board):
    return board.root.locator("[data-missed]")


def seeded_keys(seed, **options):
    """200 keys, how many of their moves are refused, and the record that they should give."""
    rng, page = random.Random(seed), Page(ft.Board(deal=seed, **options))
    keys, refusals = "", 0
    columns = list(KEYS)[: page.board.rules.columns]
    while len(keys) < 200:
        piles, targets = page.frame["piles"], page.frame["targets"]
        sources = [pile for pile in (*columns, "waste") if piles[pile]]
        # For each pair of piles the longest run that fits, which is what their keys mean.
        legal = {
            (source, target): count
            for source in sources
            for count, card in enumerate(reversed(piles[source]), 1)
            if count == 1 or page.board.rules.runs
            for target in targets.get(str(card), ())
        }
        (kind,) = rng.choices(["move", "any", "draw", "undo", "redo", "step"], [10, 1, 4, 2, 1, 1])
        if kind == "any" or (kind == "move" and legal):
            any_pair = rng.sample([pile for pile in columns if piles[pile]], 2)
            source, target = any_pair if kind == "any" else rng.choice(list(legal))
            page.send(page.drop(source, target, legal.get((source, target), 1)))
            keys += KEYS[source] + ("f" if target in FOUNDATIONS else KEYS[target])
        elif kind == "step":
            page.do("seek", step=max(0, page.board.step - 1))
            keys += ","
        else:
            page.do(kind := "draw" if kind == "move" else kind)
            keys += {"draw": "d", "undo": "z", "redo": "y"}[kind]
        refusals += bool(page.refusal)
    return keys, refusals, page.board.game.to_text()


def sweep():
    """Both paces must give the record of `seeded_keys`. CI has time for one case."""
    for case in product(["forty-thieves", "lucas"], [False, True], [1, 2], ["slow", "quick"]):
        in_ci = case == ("lucas", True, 1, "quick")
        yield pytest.param(*case, marks=() if in_ci else pytest.mark.hosts)


@pytest.mark.parametrize(("rules", "auto_home", "seed", "pace"), list(sweep()))
def test_200_keys_give_the_same_game_at_any_pace(open_notebook, rules, auto_home, seed, pace):
    keys, refusals, record = seeded_keys(seed, rules=rules, auto_home=auto_home)
    notebook = open_notebook(
        f"import ft_widget as ft\nboard = ft.Board(deal={seed}, {rules=}, {auto_home=})\nboard",
        motion=False,
    )
    board, keyboard = notebook.board(), notebook.page.keyboard
    board.pile("stock").focus()
    if pace == "slow":
        for key in keys:
            keyboard.press(key)
            board.wait_for_answers()
    else:
        with busy(notebook):
            keyboard.type(keys, delay=30)
    assert_page_agrees(notebook, board)
    assert notebook.run("board.game.to_text()") == record
    if pace == "quick":
        # The last move of all is refused in the same way as a slow one is.
        named = missed(board).text_content().count(" from column ")
        assert named + board.root.locator(REFUSAL).count() == refusals > 0


def test_keys_clicks_drags_and_notes_take_their_turns(open_notebook):
    position = set_up("7H 6H 5H 4H / 9S 8S / TS / 3D / 4D / KC / / QC", H=(3, 0), rules="lucas")
    notebook = open_notebook(start_from(position, "panel='moves'"), motion=False)
    board, keyboard = notebook.board(), notebook.page.keyboard
    field, waiting = board.root.get_by_placeholder("Comment"), board.root.locator("[data-waiting]")

    def again():
        notebook.run("board.game = ft.Game(position=position)")
        board.wait_for_step(0)
        board.pile("stock").focus()

    again()
    expect(board.pile("13")).to_have_text("13k")
    with busy(notebook):
        keyboard.type("1f1f1f1fd23")
        keyboard.press("4")
        keyboard.press("Escape")
        keyboard.type("37")  # all of the run goes to a space
        for _ in range(5):
            keyboard.down("d")  # held down, so only the first counts
        keyboard.up("d")
        expect(waiting).to_contain_text("1, F, 1, F, 1, F, D, 2, 3, 4, Esc, 3, 7, D")
        field.press_sequentially("Lo")
    board.wait_for_step(8)
    keyboard.type("ng")  # the keys that waited have left the focus here
    notebook.wait_until("board.game.comment == 'Long'")
    assert notebook.run("board.moves") == [*["1-f"] * 4, "draw", "2-3/2", "3-7/3", "draw"]

    with busy(notebook):
        field.press_sequentially(" and")
        for action in "back", "forward":
            press(board, action)
        field.press("End")
        field.press_sequentially(" slow")
    notebook.wait_until("board.game.comment == 'Long and slow'")

    again()
    with busy(notebook):
        board.double_click("1")
        board.drag("1-f5")
        board.click("4")
        board.click("5")
        board.drag("2-3/2")
        assert [board.piles()[pile] for pile in "145"] == [["7H", "6H"], [], ["4D", "3D"]]
        board.mouse.click(*board.point("3"), button="right")
        board.drag("6-8")  # which is illegal, so the king is not there to move on
        board.drag("8-7")
        board.click("stock")
    board.wait_for_step(5)
    assert notebook.run("board.moves") == ["1-f", "1-f", "4-5", "2-3/2", "draw"]
    assert notebook.run("board.undo(); board.game.marks") == "8S"
    expect(missed(board).locator("p")).to_contain_text(
        ["K♣ from column 6 to column 8 – ", "K♣ from column 8 to column 7 – By its turn"]
    )


def test_what_cannot_be_played_is_named(open_notebook):
    notebook = open_notebook(START, motion=False)
    board, keyboard = notebook.board(), notebook.page.keyboard
    board.pile("stock").focus()
    finish = notebook.start(BUSY + "    board.play('draw'); open('played', 'w').close()")
    with notebook.hold():
        keyboard.type("5232dd")
        (notebook.folder / "go").touch()
        while not (notebook.folder / "played").exists():
            board.page.wait_for_timeout(20)
    finish()
    expect(missed(board)).to_have_text(
        "Not played: 5♦ from column 5 to column 2, 3, 2, D×2"
        " – The game had changed in the meantime."
    )
    assert notebook.run("board.moves") == ["draw"]
    missed(board).get_by_role("button").click()

    board.pile("stock").focus()
    with busy(notebook):
        keyboard.type("52dd")
        press(board, "cancel_queued")
    board.wait_for_step(2)
    assert notebook.run("board.moves") == ["draw", "5-2"]


def test_sending_safe_cards_home_is_turned_off_in_its_turn(open_notebook):
    position = set_up("AS 5H / 6H / AD 5C / 6C")
    notebook = open_notebook(start_from(position, "auto_home=True"), motion=False)
    board, keyboard = notebook.board(), notebook.page.keyboard
    with busy(notebook):
        open_panel(board, "settings")  # Jupyter holds back other settings until this has arrived
        board.root.get_by_role("checkbox", name="Send safe cards").uncheck()
        board.pile("stock").focus()
        keyboard.type("12zy")
        board.root.get_by_role("checkbox", name="Send safe cards").check()
        board.pile("stock").focus()
        keyboard.type("34")
    board.wait_for_step(4)
    assert notebook.run("board.moves") == ["1-2", "1-f", "3-4", "3-f"]
