import math

import pytest

from ft_widget.coach.reviews import turns


@pytest.fixture(autouse=True)
def steady_pace(monkeypatch):
    """A slow frame holds back the next ones, which would make tests depend on the load."""
    monkeypatch.setattr("ft_widget.board.bridge._SHARE", math.inf)


@pytest.fixture
def rough_reviews(monkeypatch):
    """A tenth of the usual search, for tests that need a review but none of its figures."""
    for name in vars(turns):
        if name.endswith("_NODES"):
            monkeypatch.setattr(turns, name, getattr(turns, name) // 10)
    monkeypatch.setattr(turns, "_ESTIMATE_SHUFFLES", 8)
