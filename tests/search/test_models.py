"""The two models that evaluate a position: the terms and the network."""

import math

import numpy as np
import pytest
from hypothesis import given, settings

import ft_widget as ft
from ft_widget.engine import SUITS, card_of
from ft_widget.search.messages import POINT, PackedPosition, split_rows
from ft_widget.search.workspace import borrow_workspace, model_shape, read_weights
from tests.tables import after_draws, positions, set_up
from tools.train import POOL_OF_PART, SHAPE, layers, read_network_weights


def count_terms(table, stock=(), player="planner"):
    with borrow_workspace(player, stock_visible=bool(stock)) as workspace:
        counts = workspace.count_terms(PackedPosition.of(table, stock))
    return dict(zip(model_shape().terms, counts, strict=True))


@pytest.mark.parametrize("player", ["planner", "solver"])
@settings(max_examples=20, deadline=None, derandomize=True)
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
def test_weights_name_real_terms_and_only_the_solver_sees_the_stock(name):
    names = set(read_weights(name))
    assert names <= set(model_shape().terms)
    assert any(".within_" in term for term in names) == (name == "solver")


def estimate(position, player="planner"):
    with borrow_workspace(player, stock_visible=player == "solver") as workspace:
        (log_odds,), (features,), _ = workspace.trace_game(
            PackedPosition.of(position, position.stock), 1, 0
        )
    return log_odds, [list(part) for part in split_rows(features)]


@pytest.mark.parametrize("player", ["planner", "solver"])
def test_whole_numbers_in_lanes_give_what_plain_sums_give(player):
    rows, inward, biases, outward = layers(read_network_weights(player).astype(float))

    @settings(max_examples=40, deadline=None, derandomize=True)
    @given(positions)
    def check(position):
        log_odds, parts = estimate(position, player)
        pools = np.zeros((3, SHAPE.units))
        for part, features in enumerate(parts):
            units = rows[features].sum(axis=0)
            pools[POOL_OF_PART[part]] += np.maximum(units, 0)
        expected = np.maximum(inward @ pools.ravel() + biases, 0) @ outward
        assert log_odds == pytest.approx(POINT * expected, abs=1)

    check()


def test_only_the_solvers_network_sees_the_order_of_the_stock():
    one = after_draws(27, 20)
    other = ft.Position(one.tableau, one.waste, one.stock[::-1], one.foundations)
    assert estimate(one)[0] == estimate(other)[0]
    assert estimate(one, "solver")[0] != estimate(other, "solver")[0]


def test_the_order_of_suits_and_columns_does_not_matter():
    one, turned = after_draws(27, 30), dict(zip(SUITS, SUITS[::-1], strict=True))
    *tableau, waste, stock = (
        [card_of(card.rank, turned[card.suit]) for card in pile]
        for pile in (*one.tableau[::-1], one.waste, one.stock)
    )
    homes = {turned[suit]: heights for suit, heights in one.foundations.items()}
    assert estimate(ft.Position(tableau, waste, stock, homes))[0] == estimate(one)[0]
