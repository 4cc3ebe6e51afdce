"""Jobs where there are no threads, as in Pyodide. tests/browser/test_lite.py has the real thing."""

import asyncio
import threading

import pytest

import ft_widget as ft
from ft_widget.play import jobs, start_solver
from tests.play.states import change, state_of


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


def test_a_move_is_taken_in_the_middle_of_a_review(no_threads):
    game = ft.play_out(107, "cautious", max_moves=20)
    expected = ft.review(game, progress=False)

    async def play():
        state = state_of(game, panel="review")
        review = state.panels.review
        await poll_until(state, lambda: review.job.share > 0.2)
        state.draw()
        assert (state.game.step, review.findings) == (21, None)
        state.start_hint()
        await poll_until(state, lambda: state.adviser.advice)
        assert review.findings is None
        await poll_until(state, lambda: review.findings)
        return review.findings

    found = asyncio.run(play())
    assert (found.curve, found.accuracy) == (expected.curve, expected.accuracy)


@pytest.mark.parametrize("work", ["analysis", "solver"])
def test_a_move_ends_long_work_on_the_position_that_it_leaves(no_threads, work):
    async def play():
        state = state_of(ft.Game(5))
        if work == "solver":
            start_solver(state.games, state.adviser, state.messages, show=False)
        else:
            change(state, panel=work)
        (job,) = state.jobs
        await poll_until(state, lambda: job.share)
        share = job.share
        state.draw()
        await asyncio.sleep(0)
        assert (job.running, job.share) == (False, share)

    asyncio.run(play())


def test_a_cancelled_job_stops_at_its_next_search():
    go, reached = threading.Event(), []
    job = jobs.Job(lambda _: reached.append(go.wait() and ft.odds(ft.Game(5))), print, print)
    job.start()
    job.cancel()
    go.set()
    job._ended.wait()
    assert reached == []
