import pytest

import ft_widget as ft
from tests.tables import endgame, set_up


@pytest.mark.parametrize("strategy", ["random", "greedy", "cautious", "planner"])
def test_a_strategy_plays_to_the_end_and_the_same_way_again(strategy):
    game = ft.play_out(27, strategy)
    assert game.tags["Ending"] == game.status != "playing"
    assert (game.deal, game.moves) == (27, ft.play_out(27, strategy).moves)


def test_the_seed_reaches_the_strategy():
    assert ft.play_out(27, "random", seed=1).moves != ft.play_out(27, "random").moves


def test_a_won_position_is_won():
    assert ft.play_out(endgame(1, 6), "greedy").tags["Ending"] == "won"


def test_a_game_is_copied_and_played_from_its_cursor():
    game = ft.Game(27)
    game.play("draw draw draw")
    game.step = 2
    played = ft.play_out(game, lambda view: None)
    assert (played.tags["Ending"], played.step) == ("resigned", 2)
    assert ft.play_out(game, "greedy").moves[:2] == ("draw", "draw")
    assert (game.step, len(game.moves), dict(game.tags)) == (2, 3, {})


def test_going_in_circles_ends_the_game():
    game = ft.play_out(set_up("6S 5S / 6S"), lambda view: "1-2" if view.top("1") == "5S" else "2-1")
    assert (game.tags["Ending"], game.moves) == ("repeated", ("1-2", "2-1"))


@pytest.mark.parametrize("most", [0, 1, 7])
def test_the_limit_holds_even_inside_a_plan(most):
    game = ft.play_out(27, "planner", max_moves=most)
    assert (game.tags["Ending"], game.step) == ("limit", most)


def test_a_hints_whole_line_is_played():
    answers = iter([ft.Hint("1-2", "1-2 draw"), None])
    assert ft.play_out(set_up("5S / 6S"), lambda view: next(answers)).moves == ("1-2", "draw")


def test_a_strategys_error_reaches_the_caller():
    with pytest.raises(ft.IllegalMove):
        ft.play_out(27, lambda view: "w-f")


@pytest.mark.parametrize("most", [-1, 2.5, True, "9"])
def test_a_bad_limit_is_refused(most):
    with pytest.raises(ft.GameError, match="max_moves must be a whole number"):
        ft.play_out(27, "greedy", max_moves=most)
