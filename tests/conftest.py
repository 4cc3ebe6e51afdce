import math

import pytest

from ft_widget.coach.reviews import cache, turns


@pytest.fixture(autouse=True)
def steady_pace(monkeypatch):
    """A slow frame holds back the next ones, which would make tests depend on the load."""
    monkeypatch.setattr("ft_widget.board.bridge._SHARE", math.inf)


@pytest.fixture
def rough_reviews(monkeypatch):
    """A glance at each turn, for tests that need a review but none of its figures."""
    monkeypatch.setattr(turns, "_LOOKS", (2,))
    monkeypatch.setattr(turns, "_SECOND_LOOKS", (2,))
    monkeypatch.setattr(cache, "_in_memory", {})  # so that no other test gets these figures
