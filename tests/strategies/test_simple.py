import ast
import inspect

import pytest

import ft_widget as ft
from ft_widget.strategies import simple
from tests.tables import set_up

# Nothing moves among these, so they stand in for the columns that a test does not need.
IDLE = ["KC KC", "JC JC", "9C 9C", "7C 7C", "KD KD", "JD JD", "9D 9D", "7D 7D", "5C 5C", "5D 5D"]


def move(strategy, *columns, **others):
    return ft.hint(set_up(" / ".join([*columns, *IDLE][:10]), **others), strategy).move


def test_greedy_sends_home_then_builds_then_fills_a_space_then_draws():
    assert move("greedy", "KH 5S", "KS 6S", "", waste="AH") == "w-f"
    assert move("greedy", "KH 5S", "KS 6S", "", waste="9H") == "1-2"
    assert move("greedy", "KH 4S", "KS 6S", "", waste="9H") == "w-3"
    assert move("greedy", "KH 4S", "KS 6S", waste="9H") == "draw"


def test_greedy_does_not_move_a_card_between_twins():
    assert move("greedy", "6S 5S", "KS 6S") == "draw"


def test_cautious_empties_a_column_though_it_takes_two_moves():
    assert move("cautious", "5S 8H", "KS 6S", "KH 9H") == "1-3"


def test_cautious_prefers_the_twin_in_a_column():
    assert move("cautious", "KH 2S", waste="2S", S=(1, 0)) == "1-f"
    assert move("cautious", "KH 5S", "KS 6S", waste="5S") == "1-2"


def test_cautious_does_not_bury_a_low_card():
    assert move("cautious", "KH 8S", "AH 9S") == "draw"
    assert move("cautious", "KH 8S", "QH 9S") == "1-2"


@pytest.mark.parametrize("deal", [2, 11, 13])
def test_following_cautious_move_by_move_does_not_go_in_circles(deal):
    game = ft.play_out(deal, lambda view: ft.hint(view, "cautious").move)
    assert not game.position.stock


def test_they_touch_nothing_private():
    nodes = ast.walk(ast.parse(inspect.getsource(simple)))
    names = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    assert "fresh_moves" in names
    assert [name for name in names if name.startswith("_")] == []
