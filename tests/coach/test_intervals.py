import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ft_widget.coach import paired, wilson


@pytest.mark.parametrize(
    ("wins", "games", "interval"), [(50, 100, (0.4038, 0.5962)), (0, 20, (0, 0.1611))]
)
def test_wilson(wins, games, interval):
    assert wilson(wins, games) == pytest.approx(interval, abs=1e-4)


@pytest.mark.parametrize("rate", [0.02, 0.2, 0.5])
def test_an_interval_holds_the_true_rate_about_19_times_in_20(rate):
    covered = sum(
        math.comb(400, wins) * rate**wins * (1 - rate) ** (400 - wins)
        for wins in range(401)
        if wilson(wins, 400)[0] <= rate <= wilson(wins, 400)[1]
    )
    assert 0.94 < covered < 0.97


def test_only_the_games_that_differ_count_for_p():
    first, second = [True] * 9 + [False], [False] * 9 + [True]
    assert paired(first, second).p == pytest.approx(2 * 11 / 1024)
    difference = paired(first + [True] * 90, second + [True] * 90)
    assert (difference.lead, difference.p) == pytest.approx((0.08, 2 * 11 / 1024))


@given(st.lists(st.tuples(st.booleans(), st.booleans()), min_size=1))
def test_a_difference_is_the_same_from_either_side(games):
    first, second = zip(*games, strict=True)
    lead, low, high, p = paired(first, second)
    assert -1 <= low <= lead <= high <= 1
    assert paired(second, first) == pytest.approx((-lead, -high, -low, p))
