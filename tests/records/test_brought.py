"""What people bring from PySolFC, from chess, and from the relatives of this game."""

import pytest

import ft_widget as ft
from ft_widget import Game, GameError, InvalidRecord, Position


@pytest.mark.parametrize(
    ("text", "number"),
    [("27", 27), ("#27", 27), ("ms27", 27), ("12,345", 12345), ("1234-5678", 12345678)],
)
def test_a_deal_is_read_everywhere_as_pysolfc_spells_it(text, number):
    assert Game(text).deal == Game.from_text(f'[Deal "{text}"]').deal == number
    assert ft.Board(text).deal == ft.Board(deal=text).deal == number
    assert Position.from_deal(text) == Position.from_deal(number)
    assert ft.play_out(text, "random", max_moves=1).deal == number
    assert ft.compare(["random"], [text], max_moves=1, progress=False).rows[0]["deal"] == number
    board = ft.Board(1)
    board.deal = text
    assert board.deal == board.game.deal == number


@pytest.mark.parametrize(
    ("text", "cause"), [("ms100000", "ms100000"), ("27.0", "whole"), ("1-100", "whole")]
)
def test_what_is_not_that_deal_is_refused(text, cause):
    with pytest.raises(GameError, match=cause):
        Game(text)


@pytest.mark.parametrize(
    ("moves", "comment"),
    [
        ("5-2! 3-2", "!"),
        ("5-2?! {Risky.} 3-2", "?! Risky."),
        ("5-2 $2 3-2 *", "$2"),
        ("5-2 # the five; at last {\n3-2", "the five; at last {"),
        ("5-2;3-2", ""),
    ],
)
def test_glyphs_and_notes_are_kept_as_comments(moves, comment):
    game = Game.from_text(f'[Deal "27"]\ndraw {moves}')
    assert game.moves == ("draw", "5-2", "3-2")
    game.step = 2
    assert game.comment == comment


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ("draw 5-2# 3-2", "Line 1.*#"),
        ("\n<3-7", "Line 2.*>"),
        ("\ndraw\n<3-77>", "Line 3.*not a mark"),
    ],
)
def test_a_bad_mark_names_its_line(moves, cause):
    with pytest.raises(InvalidRecord, match=cause):
        Game.from_text(f'[Deal "27"]{moves}')
