import pickle
import re

import cloudpickle
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ft_widget as ft
from ft_widget.coach import count_by_principle, deciding_principle, misleading_principle, principle
from ft_widget.coach.principles import wrong_tips
from ft_widget.strategies import PRINCIPLES, AnalysedPlan, count
from ft_widget.strategies.looking_ahead import PATTERNS, best_turn

pytestmark = pytest.mark.filterwarnings("ignore:Only .* cards are named")

# Nothing here can move, or takes a card that the tests use.
FILLER = ["KC KC", "KS KS", "KH KH", "KD KD", "2C 2C", "2S 2S", "2H 2H", "2D 2D", "4C 4C", "4S 4S"]


def table(*columns, waste=""):
    piles = [*columns, *FILLER[: 10 - len(columns)]]
    lines = [f"{number}: {cards}" for number, cards in enumerate(piles, 1)]
    return ft.View.from_text("\n".join([*lines, f"w: {waste}"]))


def plan(view, moves):
    return AnalysedPlan(view, view.read_turn(moves.split()))


def turn(view, *left_out):
    return " ".join(best_turn(view, count, patterns=set(PATTERNS) - set(left_out)).line)


def test_each_term_of_the_count():
    view = table("", "", "9H 8H", "QD 7C 6C", "JS", "8H", waste="7H 5D TC 5D 6D JC 7H 9C")
    assert count_by_principle(view) == {
        "spaces": 10 + 7,
        "waste": -3 * 8,
        "rescue": -2 * 2 - 4 * 2,  # two fives, and the twins of 5♦ and 7♥
        "ladders": 3 * 2,  # 6♦ and J♣. 9♣ lies above the next higher card, which is no ladder.
        "breaks": -2 * 5,  # 7♣, and the four pairs of kings
        "doors": 2 * 6,  # 5♣, 10♠ and four queens, but no 7♥
        "exits": 2 * 3,
    }


def test_it_borrows_a_space_and_gives_it_back():
    view = table("", "5S TH JD 9H", "5C QD")
    assert turn(view, "wait").startswith("2-1 2-3 1-2")
    assert "2-1" not in turn(view, "wait", "borrow")


def test_it_switches_twins_to_empty_a_column():
    view = table("9H 8H", "5S 9H", "5C TH")
    assert turn(view) == "1-2 1-3 draw"
    assert turn(view, "switch") == "draw"


def test_a_move_waits_unless_it_takes_the_waste_or_makes_a_space():
    assert turn(table("5S 8H", "5C 9H")) == "draw"
    assert turn(table("5S 8H", "5C 9H"), "wait") == "1-2 draw"
    assert turn(table("5S 8H", waste="7H")) == "w-1 draw"
    assert turn(table("JD 8H", "5C 9H", waste="TD")) == "1-2 w-1 draw"
    assert turn(table("8H", "5C 9H")) == "1-2 draw"


@settings(max_examples=15, deadline=None)
@given(st.integers(1, 10**6), st.integers(0, 150), st.sampled_from(["josephine", "lucas", None]))
def test_the_order_of_the_stock_changes_no_plan_and_no_count(deal, moves, rules):
    position = ft.play_out(deal, "cautious", rules=rules, max_moves=moves).position
    other = position.view().sample()
    assert count_by_principle(position) == count_by_principle(other)
    hints = [ft.hint(it, "principled") for it in (position, other)]
    assert len({hint and (hint.line, hint.reason, hint.principle) for hint in hints}) == 1


@pytest.mark.parametrize("tables", [1, 7, 60])
def test_look_ahead_scores_no_more_tables_in_a_turn_than_it_may(tables):
    turns = []

    def score(view):
        assert isinstance(view, ft.View)
        turns[-1] += 1
        return count(view)

    def strategy(view):
        turns.append(0)
        hint = ft.look_ahead(score, tables)(view)
        assert not view.stock_count or hint.line[-1] == "draw"
        return hint

    ft.play_out(27, strategy)
    assert max(turns) == tables


def test_look_ahead_goes_where_the_score_is_highest():
    view = table("", "5C 9H", waste="7C")
    assert ft.look_ahead(lambda it: -len(it.waste))(view).line == ("w-1", "draw")
    assert ft.look_ahead(lambda it: len(it.spaces))(view).line == ("draw",)


def test_first_moves_alone_never_lead_in_a_circle():
    def first_move(view):
        return (hint := ft.hint(view, "principled")) and hint.move

    assert {ft.play_out(deal, first_move).tags["Ending"] for deal in (1, 2, 3)} <= {
        "won",
        "lost",
        "stuck",
        "resigned",
    }


@pytest.mark.parametrize("answer", [None, "7", float("nan"), [1]])
def test_a_score_that_is_no_number_is_named(answer):
    with pytest.raises(ft.GameError, match="score must be a number"):
        ft.play_out(1, ft.look_ahead(lambda view: answer))


def test_look_ahead_checks_its_arguments():
    with pytest.raises(TypeError, match="function of a View"):
        ft.look_ahead(7)
    with pytest.raises(ft.GameError, match="tables must be"):
        ft.look_ahead(count, 0)


def test_a_strategy_has_the_name_of_its_score_and_can_go_to_a_worker():
    def tidy(view):
        return view.home

    copy = pickle.loads(cloudpickle.dumps(ft.look_ahead(tidy)))
    result = ft.compare([copy, ft.look_ahead(lambda view: 0)], [1], progress=False)
    assert [row["strategy"] for row in result.rows] == ["tidy", "look_ahead"]


@pytest.mark.parametrize(
    ("columns", "waste", "better", "worse", "name"),
    [
        ([""], "JD", "draw", "w-1 draw", "spaces"),
        (["5S 8H"], "7H", "w-1 draw", "draw", "waste"),
        ([""], "5D 9C 5D", "w-1 draw", "draw", "rescue"),
        (["5S 8H"], "6H 9C 7H", "draw", "w-1 draw", "ladders"),
        (["5S 8H", "5C 9H"], "", "draw", "1-2 draw", "wait"),
        (["", "5S TH JD 9H", "5C QD"], "", "2-1 2-3 1-2 draw", "draw", "borrow"),
    ],
)
def test_the_principle_that_decides(columns, waste, better, worse, name):
    view = table(*columns, waste=waste)
    plans = plan(view, better), plan(view, worse)
    assert deciding_principle(*plans) == name
    assert misleading_principle(*plans) is None


def test_a_principle_that_points_the_wrong_way_is_no_reason():
    view = table("", waste="JD")
    plans = plan(view, "w-1 draw"), plan(view, "draw")
    assert (deciding_principle(*plans), misleading_principle(*plans)) == (None, "spaces")


def test_every_principle_is_clearly_worth_something():
    assert 6 <= len(PRINCIPLES) <= 10
    assert all(0 < it.low < it.worth < it.high for it in map(principle, PRINCIPLES))


def test_every_wrong_tip_has_a_cost():
    costs = [float(it) for tip in wrong_tips() for it in re.findall(r"costs ([\d.]*\d)", tip)]
    assert len(costs) == 3
    assert min(costs) > 0
