"""Marks name cards and piles, and belong to the position at the cursor."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ft_widget import Game, GameError
from ft_widget.engine import limits, locate_marks, read_marks, spell_mark, toggle_mark
from tests.games import some_marks
from tests.tables import positions, set_up

POSITION = set_up("5S 9D / 6S / 5S / / 2H", waste="KD QD", H=(1, 0), C=(2, 2))
TABLE = POSITION


@pytest.mark.parametrize(
    ("typed", "spelt"),
    [
        ("3-7 5S", "3-7 5S"),
        ("3 → 7, 5♠; 10h", "3-7 5S TH"),
        (["W-F", "w-f", "Stock-W"], "w-f draw"),
        ("<1:1-2>", "1:1-2"),
        ("  ", ""),
    ],
)
def test_typed_marks_are_spelt_our_way(typed, spelt):
    game = Game(position=POSITION)
    game.marks = typed
    assert game.marks == spelt


@pytest.mark.parametrize(
    ("marks", "spots"),
    [
        ("5S", [[("1", 0)], [("3", 0)]]),
        ("5S-6S", [[("3", 0), ("2", 0)]]),  # the twin that is on top
        ("1:1-4", [[("1", 0), ("4", 0)]]),
        ("1 w", [[("1", 1)], [("w", 1)]]),
        ("5-f", [[("5", 0), ("f5", 0)]]),
        ("AC", [[("f1", 0)], [("f2", 0)]]),
        ("7H", [[("stock", 0)]]),
        ("draw", [[("stock", 0), ("w", 1)]]),
    ],
)
def test_where_marks_lie(marks, spots):
    assert list(map(list, locate_marks(read_marks(marks, TABLE), TABLE))) == spots


@pytest.mark.parametrize(
    ("marks", "cause"),
    [
        ("3-14", "'3-14' is not a mark"),
        ("3-11", "no column 11"),
        ("3-7/9", "cannot take 9 cards"),
        ("1-2-3", "is not a mark"),
        (7, "7 is not a mark"),
        ("3-3", "ends where it starts"),
        ("1:3", "no card number 3 in column 1"),
        (iter(lambda: "1", 0), "at most 100"),
        ("1 " * 5001, "at most 10,000"),
    ],
)
def test_bad_marks_are_refused_and_the_old_ones_stay(marks, cause):
    game = Game(position=POSITION)
    game.marks = "w"
    with pytest.raises(GameError, match=cause):
        game.marks = marks
    assert game.marks == "w"


def test_marks_count_towards_the_limit_on_comments(monkeypatch):
    monkeypatch.setattr(limits, "COMMENTS", limits.COMMENTS._replace(most=5))
    game = Game(27)
    game.marks = "3-7"
    with pytest.raises(GameError, match="5 characters of comments"):
        game.comment = "abc"


def test_marks_stay_with_their_position():
    game = Game(27)
    game.marks = "draw"
    game.play("draw")
    assert game.marks == ""
    game.undo()
    assert game.marks == game.copy().marks == "draw"


@settings(max_examples=200, deadline=None, derandomize=True)
@given(positions, st.integers(0, 2**16))
def test_a_drawn_mark_is_spelt_read_back_and_toggled_alone(position, seed):
    table = position
    marks = read_marks(some_marks(position, random.Random(seed)), table)
    assert read_marks(marks, table) == marks
    for mark in (everything := locate_marks(marks, table)):
        assert locate_marks(read_marks(spell_mark(mark, table), table), table) == [mark]
        without = toggle_mark(marks, mark, table)
        assert set(locate_marks(without, table)) == set(everything) - {mark}
        assert set(locate_marks(toggle_mark(without, mark, table), table)) == set(everything)
