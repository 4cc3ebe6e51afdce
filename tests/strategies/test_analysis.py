"""A plan's gestures, stages and arrows."""

import pytest

import ft_widget as ft
from ft_widget.engine import Spot, spell_mark
from ft_widget.strategies import PlacedCard
from tests.coach.cases import among_idle, analysed, line

TABLE = among_idle("4S 3S 2S AS / 7H 8H / KH 9H")
LONG = "1-f 1-f 1-f 1-f 2-3 2-3 3-1 3-2 draw"


def test_cards_that_go_home_share_a_gesture_and_a_stage_ends_at_an_empty_column():
    plan = analysed(TABLE, LONG)
    assert [len(gesture.line) for gesture in plan.gestures] == [4, 1, 1, 1, 1]
    assert [stage.line for stage in plan.stages] == [plan.line[:6], plan.line[6:]]
    assert plan.end == TABLE.after(plan.line[:-1])


def test_a_hints_arrows_are_its_first_stage_and_the_draw_if_there_is_room():
    assert len(ft.Hint("1-f", LONG).arrows(TABLE)) == 3
    move, draw = ft.Hint("8H-9H", "8H-9H draw").arrows(TABLE)
    assert (spell_mark(move, TABLE), move[0]) == ("2-3", Spot("2", 1))
    assert draw == ft.Hint("draw").arrows(TABLE)[0]


def test_a_hint_for_another_table_has_no_arrows():
    with pytest.raises(ft.IllegalMove):
        ft.Hint("3-2").arrows(TABLE)


def test_a_card_that_comes_back_has_no_destination():
    plan = analysed(among_idle("9S 8S / KH 9S / QH AS"), "1-2 3-f 2-1")
    assert plan.destinations == {PlacedCard("AS", "3", 1): "home"}


@pytest.mark.parametrize(
    ("played", "rest"),
    [
        ("w-f", "1-2 1-f draw"),
        ("w-f 1-3", "1-f draw"),
        ("1-2", "w-f 1-f draw"),
        ("w-2", ""),
        ("draw", ""),
    ],
)
def test_a_plan_goes_on_through_another_space_or_in_another_order(played, rest):
    plan = analysed(among_idle("2H 9S / / ", waste="AH"), "w-f 1-2 1-f draw")
    assert plan.rest_after(line(played)) == (line(rest) or None)
