import pytest

from ft_widget.coach.reviews import cache


@pytest.fixture(autouse=True)
def nothing_reviewed(monkeypatch):
    monkeypatch.setattr(cache, "_in_memory", {})
