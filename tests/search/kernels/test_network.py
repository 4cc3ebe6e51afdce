import numpy as np
import pytest
from hypothesis import given, settings

import ft_widget as ft
from ft_widget.engine import SUITS, card_of, table_of
from ft_widget.search.kernels.features import FEATURES, KINDS, LIST_SIZE, ONE, UNITS
from ft_widget.search.kernels.memory import WASTE
from ft_widget.search.kernels.terms import POINT
from ft_widget.search.runtimes.workspace import Workspace
from ft_widget.search.weights import judges, read_network
from tests.tables import after_draws, positions
from tools.train import layers


def survey(position, player="planner"):
    space = Workspace(0, peeks=player == "solver")
    space.weigh(*judges(player))
    space.load(table_of(position), position.stock)
    outlook = space.outlook(space.here)
    lists = np.reshape(space.features(), (-1, LIST_SIZE))
    return outlook, [row[1 : 1 + row[0]] for row in lists]


@pytest.mark.parametrize("player", ["planner", "solver"])
def test_whole_numbers_in_lanes_give_what_plain_sums_give(player):
    rows, inward, biases, outward = layers(np.array(read_network(player)) / ONE)

    @settings(max_examples=100, deadline=None, derandomize=True)
    @given(positions)
    def check(position):
        outlook, parts = survey(position, player)
        pools = np.zeros((KINDS, UNITS))
        for part, features in enumerate(parts):
            assert all(0 <= feature < FEATURES for feature in features)
            units = rows.reshape(-1, UNITS)[features].sum(axis=0)
            pools[np.sign(part - WASTE) + 1] += np.maximum(units, 0)
        expected = np.maximum(inward @ pools.ravel() + biases, 0) @ outward
        assert outlook == pytest.approx(POINT * expected, abs=1)

    check()


def test_only_the_solvers_network_sees_the_order_of_the_stock():
    one = after_draws(27, 20)
    other = ft.Position(one.tableau, one.waste, one.stock[::-1], one.foundations)
    assert survey(one)[0] == survey(other)[0]
    assert survey(one, "solver")[0] != survey(other, "solver")[0]


def test_the_order_of_suits_and_columns_does_not_matter():
    one, turned = after_draws(27, 30), dict(zip(SUITS, SUITS[::-1], strict=True))
    *tableau, waste, stock = (
        [card_of(card.rank, turned[card.suit]) for card in pile]
        for pile in (*one.tableau[::-1], one.waste, one.stock)
    )
    homes = {turned[suit]: heights for suit, heights in one.foundations.items()}
    assert survey(ft.Position(tableau, waste, stock, homes))[0] == survey(one)[0]
