import math

import pytest
from hypothesis import given, settings

from ft_widget.search.messages import PackedPosition
from ft_widget.search.workspace import borrow_workspace, model_shape, read_weights
from tests.tables import positions, set_up

pytestmark = pytest.mark.usefixtures("sanitized")


def count_terms(table, stock=(), player="planner"):
    with borrow_workspace(player, stock_visible=bool(stock)) as workspace:
        counts = workspace.count_terms(PackedPosition.of(table, stock))
    return dict(zip(model_shape().terms, counts, strict=True))


@pytest.mark.parametrize("player", ["planner", "solver"])
@settings(max_examples=40, deadline=None, derandomize=True)
@given(positions.filter(lambda it: it.stock_count))
def test_terms_add_up_to_the_value_of_a_plan(player, position):
    stock = position.stock if player == "solver" else ()
    with borrow_workspace(player, stock_visible=bool(stock)) as workspace:
        (end,) = workspace.plan_turn(PackedPosition.of(position, stock), 20)
    counts, full = count_terms(end.node.table, stock, player), min(position.stock_count, 64) / 64
    weights = read_weights(player).items()
    total = sum(counts[it] * (early * full + late * (1 - full)) for it, (early, late) in weights)
    assert end.value == math.floor(total)


def test_terms_count_what_their_names_say():
    view = set_up("KS QS JS / 2H 9H / 4D", waste="7C 7C", S=(2, 1)).view()
    counts = count_terms(view)
    expected = {
        "spaces.first": 1,
        "spaces.further": 4,
        "home.first_twin": 2,
        "home.second_twin": 1,
        "ordered.column": 2,
        "ordered.card_on_king": 3,
        "blocked.one_break": 1,
        "blocked.over_own_suit": 1,
        "blocked.ranks_over_lowest": 7,
        "waste.card": 2,
        "waste.both_twins": 1,
        "then_home.under_run": 1,
        "takes_last_blocker.both_unseen": 1,
        "next_home.within_16": 0,
    }
    assert {name: counts[name] for name in expected} == expected


@pytest.mark.parametrize("name", ["planner", "solver"])
def test_weights_name_real_terms_and_only_the_solver_peeks(name):
    names = set(read_weights(name))
    assert names <= set(model_shape().terms)
    assert any(".within_" in term for term in names) == (name == "solver")
