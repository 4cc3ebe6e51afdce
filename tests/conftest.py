import math

import pytest


@pytest.fixture(autouse=True)
def steady_pace(monkeypatch):
    """A slow frame holds back the next ones, which would make tests depend on the load."""
    monkeypatch.setattr("ft_widget.board.bridge._SHARE", math.inf)
