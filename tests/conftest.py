import math
from datetime import date, timedelta

import pytest

from ft_widget.coach.reviews import cache, turns
from ft_widget.records.autosave.practice_file import PracticeMemory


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


@pytest.fixture
def calendar(monkeypatch):
    """The player's clock. `calendar.go(3)` lets three days pass."""

    class Calendar:
        today = date(2026, 3, 1)

        def go(self, days):
            self.today += timedelta(days)

    calendar = Calendar()
    monkeypatch.setattr(PracticeMemory, "today", lambda _: calendar.today)
    return calendar
