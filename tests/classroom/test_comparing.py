"""What `compare` plays, and which arguments it refuses."""

import sys

import pytest

import ft_widget as ft
from tests.classroom.students import fails_on, resigns

DEALS = range(1, 9)


def test_every_strategy_plays_every_deal_as_play_out_does():
    result = ft.compare(["random", "planner"], [1, 2, 3], seed=3)
    assert [(row["strategy"], row["deal"]) for row in result.rows] == [
        (name, deal) for name in ("random", "planner") for deal in (1, 2, 3)
    ]
    for row in result.rows:
        game = ft.play_out(row["deal"], row["strategy"], seed=3)
        assert result.game(row["strategy"], row["deal"]).moves == game.moves
        assert [*row.values()][2:] == [game.tags["Ending"], game.position.home, ""]


@pytest.mark.parametrize(
    ("fault", "error"),
    [
        (lambda: 1 / 0, "ZeroDivisionError: division by zero (at step 1, in <lambda>, line"),
        (lambda: "1-1", "IllegalMove: "),
        (lambda: 5, "GameError: A strategy returns a move"),
        (sys.exit, "SystemExit"),
    ],
)
def test_a_fault_fails_its_own_row_alone(fault, error):
    result = ft.compare({"mine": fails_on(2, fault)}, [1, 2, 3])
    assert [row["ending"] for row in result.rows] == ["resigned", "error", "resigned"]
    assert result.rows[1]["error"].startswith(error)
    assert result.game("mine", 2).moves == ("draw",)
    assert "mine failed in 1 of 3 games" in repr(result)


def interrupt():
    raise KeyboardInterrupt


@pytest.mark.parametrize("finished", [0, 3])
def test_an_interrupt_returns_the_deals_that_all_have_finished(finished):
    result = ft.compare([resigns, fails_on(finished + 1, interrupt)], DEALS)
    assert result.interrupted
    assert [row["deal"] for row in result.rows] == [*DEALS[:finished]] * 2
    assert f"finished {finished} of the 8 deals" in repr(result)


def test_none_plays_as_the_default_strategy():
    result = ft.compare([None], [1], max_moves=1)
    assert result.game("expert", 1).moves == ft.play_out(1, max_moves=1).moves != ()


def test_functions_of_one_name_are_numbered():
    summary = ft.compare([resigns, resigns], [1]).summary
    assert [total["strategy"] for total in summary] == ["resigns", "resigns (2)"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"strategies": []}, "at least one"),
        ({"strategies": ["gready"]}, "no strategy"),
        ({"strategies": {1: "greedy"}}, "must be text"),
        ({"deals": 100}, "such as range"),
        ({"deals": []}, "from 1 to"),
        ({"deals": range(5)}, "not 0"),
        ({"deals": [1, 2, 1]}, "Deal 1 is listed 2 times"),
        ({"workers": 0}, "workers must be"),
        ({"timeout": 0}, "in seconds, must be a number above 0"),
        ({"timeout": "5"}, "in seconds, must be a number above 0"),
    ],
)
def test_bad_arguments_are_refused_by_cause(arguments, words):
    with pytest.raises(ft.GameError, match=words):
        ft.compare(**{"strategies": ["greedy"], "deals": DEALS, **arguments})


def test_random_deals_are_large_and_repeat_only_with_a_seed():
    deals = ft.random_deals(1000, seed=1)
    assert deals == ft.random_deals(1000, 1) != ft.random_deals(1000) != ft.random_deals(1000)
    assert len(set(deals)) == 1000
    assert deals[:2] == [740865532228085, 171054924364740]  # a stored seed keeps its deals
    assert {len(str(deal)) for deal in deals} == {15}
    with pytest.raises(ft.GameError, match="from 1 to 1,000,000"):
        ft.random_deals(10**9)
