import numpy as np
import pytest
from hypothesis import given, settings

import ft_widget as ft
from ft_widget.engine import SUITS, card_of
from ft_widget.search.messages import POINT, PackedPosition, split_rows
from ft_widget.search.workspace import borrow_workspace
from tests.tables import after_draws, positions
from tools.train import POOL_OF_PART, SHAPE, layers, read_network_weights

pytestmark = pytest.mark.usefixtures("sanitized")


def survey(position, player="planner"):
    with borrow_workspace(player, stock_visible=player == "solver") as workspace:
        (outlook,), (features,), _ = workspace.trace_game(
            PackedPosition.of(position, position.stock), 1, 0
        )
    return outlook, [list(part) for part in split_rows(features)]


@pytest.mark.parametrize("player", ["planner", "solver"])
def test_whole_numbers_in_lanes_give_what_plain_sums_give(player):
    rows, inward, biases, outward = layers(read_network_weights(player).astype(float))

    @settings(max_examples=100, deadline=None, derandomize=True)
    @given(positions)
    def check(position):
        outlook, parts = survey(position, player)
        pools = np.zeros((3, SHAPE.units))
        for part, features in enumerate(parts):
            units = rows[features].sum(axis=0)
            pools[POOL_OF_PART[part]] += np.maximum(units, 0)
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
