"""Lessons and puzzles on a board."""

import pytest

import ft_widget as ft
from tests.widget.page import Page


def test_following_the_hints_solves_a_lesson():
    board = ft.lesson("empty-column")
    heard = []
    board.observe(lambda change: heard.append(change.new), "solved")
    assert isinstance(board, ft.Board)
    assert not board.solved
    while hint := board.hint():
        board.play(hint.move)
    board.step = 0
    assert board.solved
    assert heard == [True]


def test_a_wrong_try_is_answered_and_a_hint_steps_back():
    page = Page(ft.lesson("empty-column"))
    page.do("draw")
    assert page.frame["lesson"]["state"] == "failed"
    page.do("hint")
    assert page.board.step == 0
    assert page.frame["plan"]


def test_watching_the_solution_does_not_count_but_playing_it_does():
    page = Page(ft.lesson("empty-column"))
    page.do("solution")
    board, moves = page.board, page.board.moves
    board.step = board.length
    assert (page.frame["lesson"]["state"], board.solved) == ("shown", False)
    page.do("again")
    board.play(moves)
    assert board.solved


def test_a_double_click_on_next_skips_no_lesson():
    first, second = ft.lessons()[:2]
    page = Page(ft.lesson(first, language="nb"))
    page.send(page.intent("next"), page.intent("next"))
    assert page.frame["lesson"] == ft.lesson(second, language="nb")._frame["lesson"]


def test_a_puzzle_is_solved_by_any_win():
    board = ft.puzzle(1)
    board.play(ft.solve(board.game).moves)
    assert board.solved


def test_another_deal_makes_it_an_ordinary_board():
    board = ft.lesson("empty-column")
    board.deal = 5
    assert "lesson" not in board._frame
    assert board.hint("greedy")


def test_an_unknown_keyword_is_refused():
    with pytest.raises(TypeError, match="langauge"):
        ft.lesson("empty-column", langauge="nb")
