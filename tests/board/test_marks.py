"""Marks between the page, the game, its autosave and a lesson."""

import pytest

import ft_widget as ft
from tests.board.page import Page


def mark(page, *spots, line=""):
    page.do("mark", game=page.frame["game"], line=line, mark=list(spots))


def test_a_mark_goes_to_the_position_where_it_was_drawn_and_comes_back_from_autosave(tmp_path):
    page = Page(board := ft.Board(27, autosave=tmp_path))
    mark(page, ["5", 3], ["2", 3])
    assert ft.Game.load(tmp_path / "deal-27.ft").marks == "5-2"
    board.play("draw draw")
    mark(page, ["waste", 0], line=" draw")
    assert (board.step, board.game.marks) == (2, "")
    assert [it for it in page.state["_game_data"]["tokens"] if isinstance(it, list)] == [
        [[["5", 3], ["2", 3]]],
        [[["waste", 0]]],
    ]
    board.close()
    assert ft.Board(autosave=tmp_path, step=1).game.marks == "QH"


@pytest.mark.parametrize(
    "spots",
    [[["11", 0]], [["1", -1]], [["1", 9]], [["1", 0]] * 2, [["1", 0], ["2", 0], ["3", 0]], ["1"]],
)
def test_a_bad_mark_is_refused(spots):
    page = Page(ft.Board(27))
    mark(page, *spots)
    assert page.refusal
    assert page.board.game.marks == ""


def test_a_lesson_shows_the_teachers_marks_on_their_position(tmp_path):
    (path := tmp_path / "a.ft").write_text('[Deal "27"] [Goal "uncover 7C"] <5:2> 5-2 <3-2> 3-2')
    page = Page(board := ft.lesson(path))
    assert page.frame["lesson"]["marks"] == [[("5", 1)]]
    board.play("5-2")
    assert page.frame["lesson"]["marks"] == [[["3", 3], ["2", 4]]]
    board.play("draw")
    assert page.frame["lesson"]["marks"] == []
