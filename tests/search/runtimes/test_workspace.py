import pytest

import ft_widget as ft
from ft_widget.engine import table_of
from ft_widget.search.kernels.memory import STOCK
from ft_widget.search.kernels.turn import most_nodes
from ft_widget.search.runtimes.workspace import Workspace
from ft_widget.search.weights import judges
from tests.tables import after_draws


@pytest.mark.parametrize("deal", [1, 2, 3, 4])
def test_compiled_and_uncompiled_kernels_agree(deal):
    position, results = ft.Position.from_deal(deal), []
    for plain in (True, False):
        space = Workspace(most_nodes(20), plain=plain)
        space.weigh(*judges("planner"))
        space.load(table_of(position), position.stock)
        ends = [space.roll_out(20, 30, 2**60 + deal), space.play(20, 64)]
        results.append((ends, [int(cell) for cell in space._memory]))
    assert results[0] == results[1]


def test_a_shuffle_holds_the_unseen_cards_in_any_order():
    view = after_draws(27, 61).view()
    space, orders = Workspace(most_nodes(5)), []
    space.load(table_of(view), view.unseen)
    unseen = sorted(space._memory[STOCK : STOCK + 3])
    for shuffle in range(600):
        space.roll_out(5, 0, shuffle)
        orders.append(tuple(space._memory[STOCK : STOCK + 3]))
    assert all(sorted(order) == unseen for order in orders)
    fair_share = len(orders) / len(set(orders))
    assert all(0.7 < orders.count(order) / fair_share < 1.3 for order in set(orders))
