"""Jobs where there are no threads, as in Pyodide. tests/browser/test_lite.py has the real thing."""

import asyncio
import threading

import pytest

import ft_widget as ft
from ft_widget.board import jobs
from ft_widget.coach import curve_with_drops
from tests.board.states import change, do, state_of


@pytest.fixture
def no_threads(monkeypatch):
    def refuse(thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    monkeypatch.setattr(jobs, "_REST", 0)
    monkeypatch.setattr(jobs, "_SLICE", 0)


async def poll_until(state, condition):
    while not condition():
        assert any(job.active for job in state.jobs)
        state.poll()
        await asyncio.sleep(0)


def test_a_move_is_taken_in_the_middle_of_a_review(no_threads, rough_reviews):
    game = ft.play_out(107, "cautious", max_moves=20)
    expected = ft.review(game, progress=False)

    async def play():
        state = state_of(game, panel="review")
        review = state.panels["review"].job
        await poll_until(state, lambda: review.found.curve)
        do(state, "draw")
        assert (state.game.step, review.active) == (21, True)
        do(state, "hint")
        await poll_until(state, lambda: state.adviser.advice)
        data = state.panels["review"].data()
        assert (data["outdated"], data["accuracy"], data["moves"]) == (True, None, 20)
        curve = [(step, round(100 * it)) for step, it in curve_with_drops(expected)]
        assert data["curve"] == curve[: len(data["curve"])]
        await poll_until(state, lambda: not review.active)
        return review.found

    found = asyncio.run(play())
    assert (found.curve, found.errors.accuracy) == (expected.curve, expected.accuracy)


def test_a_stopped_review_keeps_what_it_found_and_can_start_again(no_threads, rough_reviews):
    async def play():
        state = state_of(ft.play_out(107, "cautious", max_moves=20), panel="review")
        panel = state.panels["review"]
        await poll_until(state, lambda: panel.job.found.curve)
        curve = panel.data()["curve"]
        do(state, "stop review")
        assert (panel.data()["curve"], panel.data()["progress"]) == (curve, None)
        assert panel.data()["problem"].startswith("The review was stopped.")
        do(state, "review")
        await poll_until(state, lambda: not panel.job.active)
        return panel.data()

    data = asyncio.run(play())
    assert (data["curve"][-1][0], data["problem"]) == (20, "")


@pytest.mark.parametrize("work", ["analysis", "solver"])
def test_a_move_ends_long_work_on_the_position_that_it_leaves(no_threads, work):
    async def play():
        state = state_of(ft.Game(5))
        if work == "solver":
            do(state, "solve", show=False)
        else:
            change(state, panel=work)
            await poll_until(state, lambda: not any(job.active for job in state.jobs))
            do(state, "refine")
        (job,) = state.jobs
        await poll_until(state, lambda: job.share_done)
        share = job.share_done
        do(state, "draw")
        await asyncio.sleep(0)
        assert (job.running, job.share_done) == (False, share)

    asyncio.run(play())


def test_a_cancelled_job_stops_at_its_next_search():
    go, reached = threading.Event(), []
    job = jobs.Job(lambda _: reached.append(go.wait() and ft.odds(ft.Game(5))), print, print)
    job.start()
    job.cancel()
    go.set()
    job._ended.wait()
    assert reached == []
