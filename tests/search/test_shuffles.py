from collections import Counter

import pytest

from ft_widget.engine import DECK
from ft_widget.search.messages import PackedPosition
from ft_widget.search.workspace import Workspace
from tests.tables import after_draws

pytestmark = pytest.mark.usefixtures("sanitized")


def test_a_shuffle_holds_the_unseen_cards_in_any_order():
    view, workspace = after_draws(27, 60).view(), Workspace()
    start = PackedPosition.of(view)
    orders = Counter(tuple(workspace._begin("list_shuffle", start, it)[0]) for it in range(2400))
    assert {tuple(DECK[card] for card in sorted(order)) for order in orders} == {view.unseen}
    assert len(orders) == 24
    assert all(70 < count < 130 for count in orders.values())
