"""The board as notebook code sees it."""

import gc
import json
import os
import threading
import time
import weakref
from types import SimpleNamespace

import ipywidgets
import numpy as np
import pytest
from IPython.core.formatters import DisplayFormatter
from traitlets import TraitError

import ft_widget as ft
from ft_widget.board import bridge
from tests.board.page import Page
from tests.games import WON

WIN = WON[27]


def test_a_board_starts_from_a_deal_a_game_or_a_position():
    game, position = ft.Game(27), ft.Position.from_deal(27)
    assert ft.Board(game).game is game
    for board in ft.Board(deal=np.int64(27)), ft.Board(27), ft.Board(position=position):
        assert board.position == position
    assert ft.Board(position).deal is None
    assert ft.Board().deal >= 1
    with pytest.raises(ft.GameError, match="one of"):
        ft.Board(game, deal=3)
    with pytest.raises(TypeError, match="four_colour"):
        ft.Board(four_colour=True)


@pytest.mark.parametrize(
    ("mistake", "cure"),
    [
        (lambda: setattr(ft.Board(), "four_colour", True), "four_color"),
        (lambda: setattr(ft.Board(), "rule", "lucas"), "rules"),
        (lambda: ft.Board("game.ft"), "Game.load"),
        (lambda: ft.Board(autosave="game.ft"), "folder"),
        (lambda: ft.Board(autosave=""), "folder"),
        (lambda: ft.Game(ft.Position.from_deal(1)), "position="),
        (lambda: ft.play_out(ft.Board()), "board.game"),
        (lambda: ft.puzzle("hard"), "level="),
        (lambda: ft.Board(27).play("draw 5-2 3-2 2-7 draw"), "move 4 of those given: '2-7'"),
    ],
)
def test_a_likely_mistake_is_told_its_cure(mistake, cure):
    with pytest.raises((ft.GameError, TypeError, AttributeError), match=cure):
        mistake()


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *(("deal", deal) for deal in (0, 10**20, True, 2.5, None, "x")),
        *(("step", step) for step in (-1, 2, True, 0.5)),
        *(("speed", speed) for speed in (0, float("nan"), "fast")),
        ("strategy", "best"),
        ("language", "no"),
        ("panel", "odds"),
        ("game", 27),
        ("status", "won"),
        ("length", 5),
    ],
)
def test_a_bad_value_is_refused_and_changes_nothing(name, value):
    board = ft.Board(deal=1)
    board.play("draw")
    before = getattr(board, name)
    with pytest.raises(TraitError):
        setattr(board, name, value)
    assert getattr(board, name) == before
    assert board.moves == ("draw",)


def test_a_board_that_fails_to_open_leaves_its_game_alone():
    game = ft.Game(27)
    with pytest.raises(TraitError):
        ft.Board(game, language="sv")
    assert not game.listeners


def test_observers_hear_of_every_way_that_the_game_changes():
    board = ft.Board(deal=27)
    heard = []
    board.observe(lambda change: heard.append((change.name, change.old, change.new)), "step")
    board.observe(lambda change: heard.append((change.name, change.new)), ["status", "deal"])
    board.play("draw")
    board.game.play("5-2")
    Page(board).do("undo")
    board.play(WIN[1:])
    board.deal = 3
    assert heard == [
        ("step", 0, 1),
        ("step", 1, 2),
        ("step", 2, 1),
        ("step", 1, len(WIN)),
        ("status", "won"),
        ("deal", 3),
        ("step", len(WIN), 0),
        ("status", "playing"),
    ]


def test_an_observer_may_play_on():
    board = ft.Board(deal=27)
    page, steps = Page(board), []
    board.observe(lambda change: change.new < 3 and board.play("draw"), "step")
    board.observe(lambda change: steps.append(change.new), "step")
    page.do("draw")
    assert steps == [1, 2, 3]
    assert page.frame["step"] == 3


def test_an_observer_that_raises_loses_nothing():
    board = ft.Board(deal=27)
    page, heard = Page(board), []
    board.observe(lambda change: 1 / 0, "step")
    board.observe(heard.append, "position")
    page.do("draw")
    assert "ZeroDivisionError" in page.message
    with pytest.raises(ZeroDivisionError):
        board.play("5-2")
    assert page.frame["step"] == len(heard) == 2


def test_a_linked_slider_follows_and_leads():
    board, slider = ft.Board(deal=27), ipywidgets.IntSlider()
    ipywidgets.link((board, "length"), (slider, "max"))
    ipywidgets.link((board, "step"), (slider, "value"))
    board.play(WIN)
    assert slider.value == slider.max == len(WIN)
    slider.value = 5
    assert board.step == 5
    board.play("draw")  # a new and shorter line
    assert slider.value == slider.max == board.step == 6


def test_a_step_that_the_page_wrote_is_not_sent_back():
    board = ft.Board(deal=27)
    board.play("draw draw")
    page = Page(board)
    board.set_state({"step": 1, "length": 9, "_frame": {}})
    assert (board.step, board.length, page.frame["step"]) == (1, 2, 1)
    assert not any("step" in update for update in page.updates)
    board.set_state({"step": 7})
    assert page.updates[-1]["step"] == 1


def test_a_loop_sends_few_frames_and_the_last_is_right(monkeypatch):
    # No time passes, or a busy machine would have time for more frames.
    monkeypatch.setattr(bridge, "time", SimpleNamespace(monotonic=lambda: 100.0))
    monkeypatch.setattr(threading.Timer, "start", lambda _: None)
    board = ft.Board(deal=27)
    page = Page(board)
    board.play("draw")
    for _ in range(2_000):
        board.undo()
        board.redo()
    board.play("5-2")
    assert len(page.updates) < 1_000
    monkeypatch.undo()
    page.wait()
    assert page.frame["step"] == 2


def test_the_end_of_a_loop_arrives_though_all_that_threads_send_is_dropped(monkeypatch):
    monkeypatch.setattr(bridge, "_BURST", 0)
    board, dropped = ft.Board(deal=27), threading.Event()
    page = Page(board)
    send, main = board._send, threading.main_thread()
    board._send = lambda *it, **kept: (
        send(*it, **kept) if threading.current_thread() is main else dropped.set()
    )
    for _ in range(60):
        board._pacer._free_at = time.monotonic() + 0.2  # as in a loop that is quicker than the pace
        board.play("draw")
    assert dropped.wait(60)
    assert page.frame["step"] < 60
    page.wait()
    assert (page.frame["step"], page.state["step"], page.state["length"]) == (60, 60, 60)
    assert page.state["_record"] == board.game.to_text()
    assert page.state["_game_data"] == json.loads(json.dumps(board._game_data))


def test_a_move_whose_news_was_interrupted_still_reaches_the_page():
    def interrupt():
        raise KeyboardInterrupt

    board = ft.Board(deal=27)
    page = Page(board)
    board.game.listeners.insert(0, interrupt)
    with pytest.raises(KeyboardInterrupt):
        board.play("draw")
    page.send("poll")
    assert len(page.frame["piles"]["waste"]) == 1


def test_a_command_is_stale_after_a_move_that_the_board_has_not_yet_heard_of():
    page = Page(ft.Board(deal=27))
    game, draw = page.board.game, page.command("draw")
    game.listeners.insert(0, lambda: page.send(draw))  # as if from another thread, just then
    game.play("5-2")
    assert (game.moves, page.frame["step"]) == (("5-2",), 1)
    assert "changed" in page.refusal["text"]


def test_a_move_whose_autosave_was_interrupted_still_reaches_the_page(tmp_path, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    page = Page(ft.Board(deal=27, autosave=tmp_path))
    monkeypatch.setattr(os, "fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        page.board.play("draw")
    monkeypatch.undo()
    page.send("poll")
    assert len(page.frame["piles"]["waste"]) == 1


def test_settings_work_with_no_observer_left():
    page = Page(ft.Board(deal=27))
    page.board.unobserve_all()
    page.board.language = "nb"
    page.do("finish")
    assert page.message.startswith("Det trengs")


def test_a_setting_holds_at_once_while_notifications_are_held():
    board = ft.Board(deal=27)
    with board.hold_trait_notifications():
        board.language = "nb"
        assert board.hint("greedy").reason.startswith("Legg")


def test_two_boards_can_show_one_game():
    game = ft.Game(27)
    first, second = Page(ft.Board(game)), Page(ft.Board(game))
    first.do("draw")
    assert second.frame["step"] == 1


def test_code_and_player_on_two_threads_lose_no_move():
    board = ft.Board(position=ft.Position.from_deal(27))
    page = Page(board)
    coder = threading.Thread(target=lambda: [board.play("draw") for _ in range(30)])
    coder.start()
    for source in "53":
        page.send(page.drop(source, "2"))
        while page.refusal:  # code moved first, so the player looks and tries again
            assert page.refusal["stale"]
            page.send(page.drop(source, "2"))
    coder.join()
    page.wait()
    assert sorted(board.moves) == ["3-2", "5-2", *["draw"] * 30]
    assert page.frame["step"] == 32


def test_observers_and_the_disk_hold_up_no_other_thread(tmp_path, monkeypatch):
    board, other, passed = ft.Board(27, autosave=tmp_path), ft.Board(5), []

    def use_from_another_thread(*_):
        thread = threading.Thread(target=lambda: (board.game.copy(), other.play("draw")))
        thread.start()
        thread.join(30)
        passed.append(not thread.is_alive())

    board.observe(use_from_another_thread, "step")
    monkeypatch.setattr(os, "fsync", use_from_another_thread)
    board.play("draw")
    board.game.play("draw")
    Page(board).do("draw")
    assert len(passed) >= 6
    assert all(passed)


def test_two_threads_can_play_one_game_through_two_boards():
    game = ft.Game(27)
    pages = [Page(ft.Board(game)) for _ in range(2)]
    plays = [pages[0].board.play, pages[1].board.play, game.play]
    threads = [
        threading.Thread(target=lambda play=play: [play("draw") for _ in range(20)], daemon=True)
        for play in plays
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join(30)
    for page in pages:
        page.send("poll")
        assert page.frame["step"] == len(page.frame["piles"]["waste"]) == 60


def test_a_plain_board_has_no_exercise():
    board = ft.Board(27)
    assert (board.solved, board.completed, board.lesson) == (False, (), None)
    with pytest.raises(TraitError, match="course"):
        board.lesson = "twins"


def test_a_closed_board_leaves_nothing_behind():
    game = ft.Game(27)
    board = ft.Board(game, panel="analysis")
    board.play("draw")
    board.close()
    board.close()
    gone = weakref.ref(board), weakref.ref(board.layout)
    del board
    gc.collect()
    assert [it() for it in gone] == [None, None]
    assert not game.listeners


def test_a_static_viewer_gets_a_readable_board():
    data, _ = DisplayFormatter().format(ft.Board(deal=27))
    assert "application/vnd.jupyter.widget-view+json" in data
    assert data["image/svg+xml"].startswith("<svg")
    assert "K♥" in data["text/plain"]


def test_autosave_resumes_and_counts(tmp_path):
    board = ft.Board(deal=27, autosave=tmp_path, panel="statistics")
    page = Page(board)
    board.play(WIN)
    page.do("deal", text="5")
    page.do("draw")
    assert "<dt>Won</dt><dd>1</dd>" in page.state["_panel_data"]["statistics"]["html"]
    assert board.statistics["won"] == 1
    assert ft.Board(autosave=tmp_path).position == board.position
    board.deal = 27
    assert board.status == "won"


def test_the_board_says_what_autosave_could_not_do(tmp_path):
    board = ft.Board(deal=27, autosave=tmp_path / "games")
    page = Page(board)
    page.do("draw")
    (saved,) = (tmp_path / "games").glob("*.ft")
    saved.write_text("my notes")
    page.do("draw")
    assert saved.name in page.frame["notices"][0]
    assert saved.read_text() == "my notes"
    page.do("dismiss")
    assert not page.frame["notices"]
