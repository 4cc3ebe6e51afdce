from functools import partial

import pytest

from ft_widget import search
from ft_widget.coach.reviews import turns


@pytest.fixture(autouse=True)
def small_budgets(monkeypatch):
    """The games here are small, and the solver would spend all its nodes on each lost one."""
    monkeypatch.setattr(search, "solve_in_slices", partial(search.solve_in_slices, nodes=5_000))
    for name in "_CURVE_NODES", "_DEVIATION_NODES", "_NOTES_NODES", "_QUOTED_NODES":
        monkeypatch.setattr(turns, name, getattr(turns, name) // 4)
