"""Hints, and the checking of what a strategy answers."""

import pickle
from functools import partial

import pytest

import ft_widget as ft
from ft_widget.strategies import name_of
from tests.tables import set_up

TABLE = set_up("KH 5S / 9D 6S / KD AH")


def test_a_hint_is_easy_to_make():
    assert ft.Hint("3-F") == ft.Hint(ft.Move("3-f"), ["3-f"], "")
    assert ft.Hint("3-f", "3-f draw", "Why not?").line == ("3-f", "draw")
    assert ft.Hint("3-f").move.source == "3"


def test_a_reason_in_place_of_the_line_is_refused_at_once():
    with pytest.raises(ft.InvalidNotation, match="reason="):
        ft.Hint("5-2", "Build on the six")


@pytest.mark.parametrize("answer", ["1-2", "5♠-6♠", ft.Move("1-2"), ft.Hint("5S-2", "1-6S")])
def test_any_spelling_of_an_answer_becomes_a_move(answer):
    hint = ft.hint(TABLE, lambda view: answer)
    assert (hint.move.source, hint.line, hint.reason) == ("1", ("1-2",), "Move 5♠ onto 6♠.")


def test_a_users_reason_is_kept_in_any_language():
    assert ft.hint(TABLE, lambda _: ft.Hint("draw", reason="<b>"), language="nb").reason == "<b>"


def test_a_line_ends_at_its_first_draw():
    assert ft.hint(TABLE, lambda _: ft.Hint("1-2", "1-2 draw w-f")).line == ("1-2", "draw")


@pytest.mark.parametrize(
    ("answer", "error", "words"),
    [
        (7, ft.GameError, "not 7.*ft.look_ahead"),
        (["1-2"], ft.GameError, "a move, a Hint or None"),
        ("1-2 3-f", ft.InvalidNotation, "not one move"),
        ("hello", ft.InvalidNotation, "not a move"),
        ("2-1", ft.IllegalMove, "6♠ can only go on 7♠"),
        (ft.Hint("1-2", "1-2 2-f"), ft.IllegalMove, "5♠ can only go home"),
        (ft.Hint("1-2", "3-f"), ft.GameError, "starts with its move"),
    ],
)
def test_a_bad_answer_is_refused_by_cause(answer, error, words):
    with pytest.raises(error, match=words):
        ft.hint(TABLE, lambda view: answer)


def test_every_kind_of_strategy_has_a_name():
    class Bot:
        def __call__(self, view):
            return None

    assert [*map(name_of, ["greedy", max, partial(min, 1), Bot(), None])] == [
        "greedy",
        "max",
        "min",
        "Bot",
        "expert",
    ]


def test_a_reason_must_be_text():
    with pytest.raises(TypeError, match="must be text, not 7"):
        ft.Hint("draw", reason=7)


def test_a_lazy_reason_is_listed_and_pickled_like_any_other():
    hint = ft.hint(TABLE, "greedy")
    assert "reason" in dir(hint)
    assert pickle.loads(pickle.dumps(hint)) == hint
