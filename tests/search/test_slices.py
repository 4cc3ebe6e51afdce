"""An answer depends on its seed alone: not on the cores, nor on what ran before."""

import threading
from contextlib import contextmanager

import pytest
from joblib import parallel_config

import ft_widget as ft
from ft_widget import search
from ft_widget.search import slices, workspace
from tests.coach.cases import forget
from tests.tables import after_draws


@pytest.fixture
def cores(monkeypatch):
    monkeypatch.delenv("OMP_NUM_THREADS", raising=False)
    return lambda count: monkeypatch.setattr(slices, "count_cores", lambda: count)


@contextmanager
def no_thread_is_left():
    before = set(threading.enumerate())
    yield
    assert set(threading.enumerate()) <= before


def endless():
    while True:
        yield 0


def giving(result, when=None, then=None):
    while when and not when.wait(0.001):
        yield 0
    if then:
        then.set()
    if isinstance(result, Exception):
        raise result
    return result


def test_the_coach_says_the_same_on_any_number_of_cores(cores):
    """The position is late, so that games are short, and it is neither won nor lost yet."""
    position = after_draws(101, 56)
    view, game = position.view(), ft.play_out(position, "greedy", max_moves=4)

    def answers(count):
        cores(count)
        forget()
        race = search.complete(search.assess(view).leader())
        review = ft.review(game, progress=False)
        return race, ft.odds(view, samples=37), review.curve, str(review)

    assert answers(1) == answers(2) == answers(5)
    assert 0 < ft.odds(view, samples=37).chance < 1


def test_batches_of_rollouts_are_the_same_on_any_number_of_cores(cores):
    view = after_draws(27, 20).view()
    starts = [search.RolloutStart.of(view, plan) for plan in search.plans(view, 3)]

    def answers(count):
        cores(count)
        tables = search.complete(search.tables_after(starts, range(2, 9), (1, 5)))
        return tables, search.complete(search.roll_out(starts, range(7)))

    assert answers(1) == answers(2) == answers(5)


def test_what_ran_before_changes_no_answer():
    def answers(rules):
        position = ft.Position.from_deal(27, rules=rules)
        start = search.RolloutStart.of(position.view(), ("draw",))
        chances = search.complete(search.roll_out([start], range(9)))
        return chances, ft.solve(position, 30_000)

    games, fresh = ["josephine", "forty-thieves", "lucas"], []
    for rules in games:
        workspace._pool.clear()
        fresh.append(answers(rules))
    assert [answers(rules) for rules in games] == fresh


def test_results_come_in_order_though_the_last_work_ends_first(cores):
    cores(2)
    second_is_done = threading.Event()
    works = [giving("a", when=second_is_done), giving("b", then=second_is_done)]
    with no_thread_is_left():
        assert search.complete(search.spread(works)) == ["a", "b"]


@pytest.mark.parametrize("count", [1, 2])
def test_work_alongside_another_reports_its_own_progress_on_the_callers_thread(cores, count):
    def main():
        yield from (0.2, 0.7)
        return threading.current_thread()

    cores(count)
    told = []
    with no_thread_is_left():
        found = search.complete(search.alongside(main(), giving("b")), told.append)
    assert (found, sorted(set(told))) == ((threading.current_thread(), "b"), [0.2, 0.7])


def test_the_caller_goes_on_pausing_while_it_waits_for_another_thread(cores):
    cores(2)
    started, paused = threading.Event(), threading.Event()

    def slow():
        started.set()
        yield 0
        paused.wait()
        return "b"

    before = search.pause.set(paused.set)
    try:
        assert search.complete(search.spread([giving("a", when=started), slow()])) == ["a", "b"]
    finally:
        search.pause.reset(before)


@pytest.mark.parametrize("count", [1, 2, 4])
def test_work_after_the_last_that_is_wanted_is_dropped(cores, count):
    cores(count)
    works = [giving(0), giving(1), giving(2), endless()]
    with no_thread_is_left():
        assert search.complete(search.spread(works, bool)) == [0, 1]


def test_an_error_on_another_thread_ends_the_work_and_reaches_the_caller(cores):
    cores(2)
    with no_thread_is_left(), pytest.raises(MemoryError):
        search.complete(search.spread([endless(), giving(MemoryError())]))


def test_an_interrupt_ends_every_thread(cores):
    def interrupt(share):
        raise KeyboardInterrupt

    cores(3)
    with no_thread_is_left(), pytest.raises(KeyboardInterrupt):
        search.complete(search.spread([endless() for _ in range(5)]), interrupt)


@pytest.mark.parametrize(("share", "count"), [("1", 1), ("3", 3), ("99", 4), ("0", 4), ("x", 4)])
def test_it_takes_no_more_than_its_share_of_the_cores(cores, monkeypatch, share, count):
    cores(4)
    monkeypatch.setenv("OMP_NUM_THREADS", share)
    assert slices.count_threads() == count


@pytest.mark.parametrize("backend", ["loky", "threading"])
def test_a_worker_of_compare_takes_one_core(cores, backend):
    def resigns_if_alone(view):
        from ft_widget.search.slices import count_threads

        return None if count_threads() == 1 else "draw"

    def endings(workers):
        result = ft.compare([resigns_if_alone], [1, 2], workers=workers, max_moves=1)
        return {row["ending"] for row in result.rows}

    cores(4)
    with parallel_config(backend):
        assert endings(2) == {"resigned"}
    assert endings(1) == {"limit"}
