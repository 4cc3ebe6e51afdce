from functools import partial

import pytest
from hypothesis import given, settings

import ft_widget as ft
from ft_widget.strategies import name_of
from ft_widget.texts import translate
from tests.coach.cases import explained
from tests.tables import positions, set_up

SIMPLE = ["random", "greedy", "cautious"]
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
        (7, ft.GameError, "not 7"),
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


def test_bad_arguments_are_refused_by_cause():
    with pytest.raises(ft.GameError, match="'gready' is no strategy; give one of random, greedy"):
        ft.hint(TABLE, "gready")
    with pytest.raises(TypeError, match="a Game, a Position or a View"):
        ft.hint(27, "greedy")
    with pytest.raises(ValueError, match="language"):
        ft.hint(TABLE, "greedy", language="no")


def test_a_strategy_gets_only_a_view_with_the_games_history():
    game, views = ft.Game(position=TABLE), []
    game.play("1-2")
    assert ft.hint(game, views.append) is None
    assert [type(view) for view in views] == [ft.View]
    assert views[0].fresh_moves() == game.view().fresh_moves()


def test_the_seed_decides_a_random_hint():
    def moves(seeds, table=TABLE):
        return [ft.hint(table, "random", seed=seed).move for seed in seeds]

    assert moves(range(9)) == moves(range(9))
    assert len(set(moves(range(9)))) > 1
    assert moves([None] * 3, TABLE.view(seed=5)) == moves([5] * 3)


def test_a_reason_comes_in_the_language_asked_for():
    english, norwegian = (ft.hint(TABLE, "greedy", language=each).reason for each in ("en", "nb"))
    assert english == "Move A♥ home. By the book, every card that can go home does."
    assert norwegian.startswith("Legg hjerter ess på grunnbunken.")
    assert translate(english, "nb") == norwegian


def test_every_kind_of_strategy_has_a_name():
    class Bot:
        def __call__(self, view):
            return None

    assert [*map(name_of, ["greedy", max, partial(min, 1), Bot()])] == [
        "greedy",
        "max",
        "min",
        "Bot",
    ]


@pytest.mark.parametrize("name", SIMPLE)
@settings(max_examples=60, deadline=None, derandomize=True)
@given(position=positions)
def test_there_is_a_hint_until_the_game_is_over_and_it_ignores_the_stock(name, position):
    hint = ft.hint(position, name)
    assert (hint is not None) == (position.status == "playing")
    assert ft.hint(position.view().sample(), name) == hint
    assert hint is None or hint.move in position.legal_moves()


def test_cards_that_are_dug_out_are_not_counted_twice():
    position = set_up(
        "9D / 6S / JD TS 6H / 3D / 6S KH QH JH TH"
        " / KC 7D 8C TH 9H 8H / QC JC TC 9C /  / 9C 5S 5H KS QS JS TS 9S 8S / QH",
        "4H 6D TD 7H 7C 4D 8S KD QS 4H 7C 4S TC QD 8H TD 6C QD JC 8C"
        " 5D 9S 5S 7H 7S JS KH 9H KS KC JD QC 3S 6H JH KD 5H 8D",
        C=(6, 5),
        S=(4, 2),
        H=(3, 3),
        D=(9, 1),
    )
    reason = explained(position, ("w-1 6-8 6-5 8-5 w-3 w-8 w-10 6-10 6-7 6-1 draw"))
    assert reason.lower().count("cards out of the waste") == 1


def test_twins_in_one_pile_are_told_apart():
    position = set_up(
        " / 9C 8C 7C / JH TH 9H 8H / 8D / KS QS JS"
        " / KC QC JC TC 9C 8C 7C 6C / 9S QC QD JD / 7S 6S 5S 4S / 4H 3H / ",
        "4C KH 5D 5H QD JC 3C 4C QH 3C TC QH 2C KH 6D 5C TD KC KD QS KD 9H KS 8H 7H",
        C=(2, 1),
        S=(10, 0),
        H=(6, 1),
        D=(9, 4),
    )
    reason = explained(position, ("w-f w-f w-1 w-f 5-f 5-f 1-f w-1 w-5 draw"))
    assert "put the other K♦ from the waste in a space" in reason
