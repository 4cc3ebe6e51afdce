import math

import pytest

from ft_widget import search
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


_rollouts = {}


@pytest.fixture
def shared_rollouts(monkeypatch):
    """Play each roll-out once for all the tests that ask for it. The key is the whole request."""
    run_rollouts = search.run_rollouts

    def keys(batch):
        return [(batch.start, it, tuple(batch.stops), batch.patience) for it in batch.shuffles]

    def run_the_new(batches):
        new = [batch for batch in batches if not all(key in _rollouts for key in keys(batch))]
        for batch, games in zip(new, (yield from run_rollouts(new)), strict=True):
            _rollouts.update(zip(keys(batch), games, strict=True))
        return [[_rollouts[key] for key in keys(batch)] for batch in batches]

    monkeypatch.setattr(search, "run_rollouts", run_the_new)
