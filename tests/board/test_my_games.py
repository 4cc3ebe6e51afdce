"""Every game can be found again, and a restart brings back the board."""

import errno
import os
import shutil
from types import SimpleNamespace

import pytest

import ft_widget as ft
from ft_widget.board.state import BoardState
from ft_widget.records import MyGames
from ft_widget.records.autosave import notebooks
from tests.board.page import Page
from tests.games import WON
from tests.interrupts import interrupted_everywhere


@pytest.fixture(params=["in memory", "in a folder"])
def page(request, tmp_path):
    return Page(ft.Board(27, autosave=tmp_path if request.param == "in a folder" else None))


def test_every_played_game_is_listed_with_its_result_and_opens(page):
    page.board.play(WON[27])
    for deal, draws in (5, 1), (6, 0), (7, 2):
        page.do("deal", text=str(deal))
        page.board.play(["draw"] * draws)
    rows, statistics = page.games, page.board.statistics
    assert [(row["deal"], row["outcome"], row["length"], row["current"]) for row in rows] == [
        ("7", "playing", 2, True),
        ("5", "left", 1, False),
        ("27", "won", 240, False),
    ]
    for row in rows[::-1]:
        page.do("open", text=row["key"])
        page.do("seek", step=0)
        assert (str(page.board.deal), page.board.length) == (row["deal"], row["length"])
        assert page.board.statistics == statistics
    page.do("new", kind="random")
    assert page.board.statistics["played"] == statistics["played"] + 1 == 3


def test_a_long_list_comes_in_parts(page):
    for deal in range(1, 41):
        page.board.game = ft.Game(deal)
        page.board.play("draw")
    assert len(page.games) == 30
    page.do("more games")
    assert [int(row["number"]) for row in page.games] == list(range(40, 0, -1))


def test_a_pasted_game_is_ones_own_again_or_counts_only_if_it_is_over(page):
    page.board.play(WON[27])
    for step in 3, 7:
        page.do("load", text=f'[Deal "27"] [Step "{step}"] {" ".join(WON[27])}')
        assert page.board.step == step
    page.do("load", text='[Deal "5"] draw')
    page.do("new", kind="random")
    assert [row["outcome"] for row in page.games] == ["playing", "won"]
    assert page.board.statistics["played"] == 1


def test_a_strategys_game_counts_for_nothing_however_it_comes(page):
    page.board.play(WON[27])
    before, played_out = page.board.statistics, ft.Game(190)
    played_out.play(WON[190], by="strategy")
    page.board.game = played_out
    page.do("load", text=ft.play_out(5, "greedy").to_text())
    assert [row["outcome"] for row in page.games] == ["watched", "watched", "won"]
    assert page.board.statistics == before


def test_a_record_that_is_pasted_again_is_one_more_game_at_most(page):
    page.do("load", text=(text := '[Deal "5"] draw draw'))
    page.board.game.comment = "Mine"
    for _ in range(3):
        page.do("load", text=text)
    assert len(page.games) == 2


def test_a_won_games_row_has_the_winning_lines_figures(page):
    page.board.play(WON[27])
    page.do("seek", step=0)
    page.board.play("3-5")
    assert [(it["outcome"], it["length"], it["home"]) for it in page.games] == [("won", 240, 104)]


def test_a_game_that_is_left_keeps_its_time(page):
    page.board.clock = True
    page.do("draw", seconds=0)
    page.do("deal", text="5", seconds=83)
    assert page.frame["seconds"] == 0
    page.do("open", text=page.games[0]["key"])
    assert page.frame["seconds"] == 83


CELLS = {
    "a record": lambda folder: ft.Board(ft.Game.from_text('[Deal "27"] draw'), autosave=folder),
    "a title": lambda folder: ft.Board(ft.Game.from_text('[Deal "27"] [A "b"]'), autosave=folder),
    "a lesson": lambda folder: ft.lesson("twins", autosave=folder),
}


@pytest.mark.parametrize("cell", CELLS)
def test_a_cell_that_is_run_again_makes_no_row_until_a_move_is_made(tmp_path, cell):
    def run():
        board = CELLS[cell](tmp_path)
        board.game.comment = "From the cell"
        return board

    for rows in 1, 1, 2:
        run()
        board = run()
        assert len(Page(board).games) == rows
        board.play(board.game.legal_moves()[0])
    assert len(Page(board).games) == 3


@pytest.mark.parametrize("notebook", ["", "a.ipynb"])
def test_other_cells_do_not_displace_the_game_in_hand(tmp_path, monkeypatch, notebook):
    monkeypatch.setenv("JPY_SESSION_NAME", notebook)
    ft.Board(27, autosave=tmp_path).play("draw")
    ft.Board(5, autosave=tmp_path)
    ft.Board(ft.Game.from_text('[Deal "6"] draw'), autosave=tmp_path)
    assert (restarted(tmp_path).deal, restarted(tmp_path).statistics["played"]) == (27, 0)


def test_an_idle_board_writes_nothing_and_opens_the_newer_copy(tmp_path):
    def files():
        return {path.name: path.read_bytes() for path in tmp_path.iterdir()}

    playing = ft.Board(27, autosave=tmp_path)
    playing.play(WON[27][:5])
    idle = Page(ft.Board(autosave=tmp_path))
    playing.play(WON[27][5:14])
    before = files()
    idle.do("undo")
    idle.do("seek", step=3)
    assert (files(), restarted(tmp_path).step) == (before, 14)
    idle.do("open", text=idle.games[0]["key"])
    assert idle.board.step == 14


@pytest.fixture
def run_cell(tmp_path, monkeypatch):
    """Makes a board as a cell does in Jupyter."""

    def run(cell, *deal, notebook="a.ipynb", kernel="1"):
        shell = SimpleNamespace(
            parent_header={"metadata": {"cellId": cell}, "msg_id": os.urandom(4).hex()},
            config={"IPKernelApp": {"connection_file": f"/run/kernel-{kernel}.json"}},
        )
        monkeypatch.setattr(notebooks, "_shell", lambda: shell)
        monkeypatch.setenv("JPY_SESSION_NAME", str(tmp_path / notebook))
        return ft.Board(*deal, autosave=tmp_path / "games")

    return run


def outcomes(board):
    return [row["outcome"] for row in Page(board).games]


def test_two_open_boards_have_two_games_in_hand_and_a_cell_replaces_its_own(run_cell):
    boards = [run_cell("first", 1), run_cell("second", 2)]
    for board in boards:
        board.play("draw")
    assert outcomes(board) == ["playing", "playing"]
    (again := run_cell("first", 3)).play("draw")
    assert outcomes(again) == ["playing", "playing", "left"]


@pytest.mark.parametrize("before", ["", "draw"])
def test_moves_that_arrive_after_the_cell_is_run_again_reach_the_new_board(run_cell, before):
    page = Page(old := run_cell("cell"))
    old.play(before)
    new = run_cell("cell")
    for _ in range(2):
        page.do("draw")
        assert new.moves == old.moves
    new.play("draw")
    assert (outcomes(new), new._frame["notices"]) == (["playing"], [])


@pytest.mark.parametrize("old", ["Untitled.ipynb", "old.ipynb"])
@pytest.mark.parametrize(
    ("kernel", "cell"), [("1", "a new cell"), ("3", "cell"), ("3", "a new cell")]
)
def test_a_renamed_notebook_keeps_its_game(run_cell, tmp_path, old, kernel, cell):
    (board := run_cell("cell", 28, notebook=old)).play("draw")
    board.close()
    (tmp_path / "Untitled.ipynb").touch()
    if (kernel, cell) == ("3", "a new cell"):
        (tmp_path / "b.ipynb").write_text('{"cells": [{"id": "cell"}]}')
    (other := run_cell("other", 27, notebook="Untitled.ipynb", kernel="2")).play("draw")
    board = run_cell(cell, notebook="b.ipynb", kernel=kernel)
    assert (board.deal, outcomes(other)) == (28, ["playing", "playing"])
    board.deal = 29
    assert outcomes(other) == ["playing", "left"]


def test_a_copy_of_a_notebook_is_another_notebook(run_cell, tmp_path):
    (tmp_path / "a.ipynb").touch()
    run_cell("cell", 28).play("draw")
    (copy := run_cell("cell", 27, notebook="copy.ipynb", kernel="2")).play("draw")
    assert (outcomes(copy), run_cell("cell", kernel="3").deal) == (["playing", "playing"], 28)


def test_a_copy_takes_nothing_from_an_untitled_notebook_that_is_running(run_cell, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(notebooks.os, "getpid", os.getppid)
        run_cell("cell", 28, notebook="Untitled.ipynb").play("draw")
    run_cell("cell", 27, notebook="copy.ipynb", kernel="2").play("draw")
    assert run_cell("cell").deal == 28


def test_a_game_goes_on_in_its_renamed_file(tmp_path):
    page = Page(ft.Board(27, autosave=tmp_path))
    page.do("draw")
    (tmp_path / "deal-27.ft").rename(tmp_path / "mine.ft")
    page.do("draw")
    assert ([(it["key"], it["length"]) for it in page.games], page.frame["notices"]) == (
        [("mine.ft", 2)],
        [],
    )


def test_a_notebook_finds_its_game_after_a_move_of_both_and_a_new_name(tmp_path, monkeypatch):
    def board(place, notebook, *deal):
        monkeypatch.setenv("JPY_SESSION_NAME", str(tmp_path / place / notebook))
        return ft.Board(*deal, autosave=tmp_path / place / "games")

    board("old", "a.ipynb", 1).play("draw")
    board("old", "b.ipynb", 2).play("draw")
    shutil.copytree(tmp_path / "old", tmp_path / "new")
    (tmp_path / "new/games/deal-1.ft").rename(tmp_path / "new/games/mine.ft")
    assert [board("new", name).deal for name in ("a.ipynb", "b.ipynb", "c.ipynb")] == [1, 2, 2]
    assert str(tmp_path) not in (tmp_path / "old/games/.board.json").read_text()


def test_another_board_counts_a_game_as_it_is_left(tmp_path):
    board = ft.Board(27, autosave=tmp_path)
    board.play("draw")
    other = ft.Board(1, autosave=tmp_path)
    assert other.statistics["played"] == 0
    board.deal = 5
    assert other.statistics["played"] == 1


def restarted(folder, **keywords):
    """A board on a copy of the folder, of which this process knows nothing."""
    copy = shutil.copytree(folder, folder.with_name(f"{folder.name}-{os.urandom(4).hex()}"))
    return ft.Board(autosave=copy, **keywords)


def test_a_restart_brings_back_the_game_that_was_on_the_board(tmp_path):
    board = ft.Board(5, autosave=tmp_path)
    board.play("draw draw")
    board.deal = 6
    assert restarted(tmp_path).deal == 6
    board.play("draw")
    board.deal = 5
    assert restarted(tmp_path).game.to_text() == board.game.to_text()


def test_a_newcomer_gets_a_deal_that_can_be_won_and_keeps_it(tmp_path):
    page = Page(ft.Board(autosave=tmp_path))
    assert restarted(tmp_path).deal == page.board.deal
    page.do("new", kind="same")
    assert page.message.startswith("Winnable: easy")


def test_settings_come_back_and_a_keyword_wins_for_its_own_board(tmp_path):
    chosen = {"language": "nb", "speed": 2, "strategy": "greedy"}
    chosen |= dict.fromkeys(("auto_home", "four_color", "sound", "clock"), True)
    board = ft.Board(autosave=tmp_path)
    assert (board.sound, board.clock) == (False, False)
    for name, value in chosen.items():
        setattr(board, name, value)
    given = ft.Board(autosave=tmp_path, language="en", sound=False)
    assert (given.language, given.sound, given.clock) == ("en", False, True)
    assert restarted(tmp_path).trait_values().items() >= chosen.items()


def test_the_clock_comes_back_and_stays_out_of_the_record(tmp_path):
    page = Page(ft.Board(27, autosave=tmp_path, clock=True))
    page.do("draw", seconds=0)
    page.do("draw", seconds=4321)
    assert restarted(tmp_path)._frame["seconds"] == 4321
    page.do("clock", seconds=4330)
    assert restarted(tmp_path)._frame["seconds"] == 4330
    assert "4321" not in (tmp_path / "deal-27.ft").read_text()
    page.do("new", kind="random")
    assert page.frame["seconds"] == 0


@pytest.mark.parametrize(
    "damaged",
    [b"", b"[]", b"\xff", b"[" * 9999, b'{"language": [], "speed": 0.0, "strategy": "x"}',
     b'{"played": 9, "record": "?", "file": [], "panel": "review", "sound": 1, "step": true}',
     b'{"format": 2, "played": 9, "holds": [1, {"game": "a", "process": 1e99}], "places": [], '
     b'"bookmarks": {"": {"file": 3, "process": 99999999999999999999}}}'],
    ids=lambda data: repr(data[:12]),
)  # fmt: skip
def test_a_damaged_board_file_is_as_good_as_none(tmp_path, damaged):
    ft.Board(27, autosave=tmp_path).play("draw")
    (tmp_path / ".board.json").write_bytes(damaged)
    board = restarted(tmp_path)
    assert (board.moves, board.step, board.language, board.panel) == (("draw",), 1, "en", None)


def test_after_a_full_disk_the_cell_gives_the_unsaved_game_and_one_notice(tmp_path, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "Full")

    board = ft.Board(27, autosave=tmp_path)
    board.play("draw")
    monkeypatch.setattr(os, "replace", full)
    monkeypatch.setattr("pathlib.Path.replace", full)
    board.play("5-2")
    board.close()
    page = Page(ft.Board(autosave=tmp_path))
    assert (page.board.moves, len(page.games)) == (("draw", "5-2"), 1)
    assert "the disk is full" in page.frame["notices"][0]
    monkeypatch.undo()
    page.do("draw")
    assert page.frame["notices"] == [f"Saving in {tmp_path} works again."]
    assert restarted(tmp_path).length == 3


def test_a_folder_that_comes_right_says_only_that(tmp_path):
    (folder := tmp_path / "games").write_text("In the way")
    page = Page(ft.Board(27, autosave=folder))
    page.do("draw")
    assert len(page.frame["notices"]) == 2
    folder.unlink()
    page.do("draw")
    assert page.frame["notices"] == [f"Saving in {folder} works again."]


@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
@pytest.mark.parametrize("before", ["", "draw"])
def test_an_interrupt_at_any_line_of_a_saved_move_loses_nothing(tmp_path_factory, before):
    def make():
        state = BoardState(ft.Game(27), MyGames(tmp_path_factory.mktemp("games")))
        state.listen()
        state.play(before)
        return state

    for state in interrupted_everywhere(make, lambda state: state.play("5-2")):
        state.catch_up()
        state.play("draw")
        (saved,) = state.games.my_games.folder.path.glob("*.ft")
        assert ft.Game.load(saved).moves == state.game.moves
        assert state.games.my_games.notices.current == []


def test_typing_the_number_of_a_finished_deal_deals_it_again(page):
    page.board.play(WON[27])
    page.do("deal", text="27")
    assert (page.board.deal, page.board.length) == (27, 0)
    assert "played this deal before" in page.frame["message"]["text"]
    page.board.play("draw")
    page.do("deal", text="27")
    assert page.board.length == 1
    assert [row["outcome"] for row in page.games] == ["playing", "won"]
