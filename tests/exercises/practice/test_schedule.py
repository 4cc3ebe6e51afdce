"""When an exercise is due, whatever the clock does."""

from datetime import date, timedelta
from statistics import fmean, median

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.learner import CLOCKS, DAYS, forgotten, repeats, simulate, waits
from ft_widget.exercises.practice.choosing import ROUND
from ft_widget.exercises.practice.schedule import Schedule
from ft_widget.records import Try

START = date(2026, 3, 1)


def days_left(*tries, in_round=True):
    """After these (day, result), on the day of the last. None if it is not to come back."""
    log = [Try(START + timedelta(day), "it", result, in_round) for day, result in tries]
    schedule = Schedule(log, log[-1].day)
    return schedule.days_left("it") if schedule.waits else None


def test_only_the_first_try_of_a_day_counts():
    assert days_left((0, "failed"), (0, "solved")) == days_left((0, "failed")) == 1
    assert days_left((0, "solved"), (0, "failed")) == days_left((0, "solved")) > 7
    assert days_left((0, "failed"), (0, "skipped")) == 1


def test_help_is_no_success():
    assert days_left((0, "helped"), (0, "solved")) == 1


def test_each_skip_puts_it_off_for_longer_and_is_no_failure():
    skips = [(0, "skipped"), (3, "skipped"), (12, "skipped")]
    assert [days_left(*skips[:count]) for count in (1, 2, 3)] == [3, 9, 27]
    assert days_left(*skips, (39, "solved")) == days_left((0, "solved"))


def test_outside_practice_only_what_went_wrong_comes_back():
    assert days_left((0, "solved"), (0, "failed"), in_round=False) is None
    assert days_left((0, "solved"), (5, "failed"), in_round=False) == 1


results = st.sampled_from(["solved", "failed", "helped", "skipped"])
logs = st.lists(st.builds(Try, st.dates(), st.sampled_from("abc"), results, st.booleans()))


@given(logs, st.dates(max_value=date(9000, 1, 1)))
def test_no_clock_buries_anything(log, today):
    missed = [*log, Try(today, "new", "failed", True)]
    assert "new" in Schedule(missed, today + timedelta(1)).due()
    later = Schedule(missed, today + timedelta(180))
    assert set(later.due()) == set(later.waits)


@pytest.mark.parametrize("clock", CLOCKS)
def test_a_learner_meets_its_misses_soon_and_what_it_knows_fades_out(clock):
    history = simulate(1, CLOCKS[clock])
    assert sum(map(len, history.values())) == ROUND * DAYS
    assert median(waits(history, False)) == 1 < median(waits(history, False, True))
    assert median(waits(history, True)) > 14
    assert fmean(repeats(history, missed=False)) < 0.6 * fmean(repeats(history, missed=True))
    assert forgotten(history) == 0
