import threading

import pytest

from ft_widget import Game, Hint
from tests.board.states import do, drop, said, state_of, wait


@pytest.fixture
def state():
    return state_of(Game(27))


@pytest.mark.parametrize(
    ("strategy", "words"),
    [
        (lambda view: 1 / 0, "ZeroDivisionError"),
        (lambda view: exit(), "SystemExit"),
        (lambda view: "1-2", "can only go"),
        (lambda view: None, "resigns"),
    ],
)
def test_a_failing_strategy_is_shown_and_play_goes_on(state, strategy, words):
    state.choose_strategy(strategy)
    do(state, "hint")
    wait(state)
    assert words in said(state)
    do(state, "draw")
    assert (state.game.step, said(state)) == (1, None)


def test_a_hint_for_a_position_that_has_gone_is_dropped(state):
    go = threading.Event()
    state.choose_strategy(lambda view: go.wait() and "draw")
    do(state, "hint")
    (job,) = state.jobs
    assert job.active
    drop(state, "5", "2")
    go.set()
    job._ended.wait()
    state.poll()
    assert (state.game.step, state.adviser.advice, state.jobs) == (1, None, [])


def test_the_rest_of_the_advice_stays_when_several_of_its_moves_are_played_at_once(state):
    state.hint(lambda view: Hint("5-2", "5-2 3-2 5-8 draw"))
    state.play("5-2 3-2")
    assert state.adviser.advice.progress.rest == ("5-8", "draw")


def test_a_function_stays_in_the_menu_until_the_next(state):
    built_in = state.adviser.menu
    for strategy in (min, "greedy", max):
        state.choose_strategy(strategy)
        assert state.adviser.strategy == strategy
    assert state.adviser.menu == [*built_in, max]


def test_a_strategy_that_never_returns_gets_one_thread_and_holds_up_no_other(state):
    go, calls = threading.Event(), []
    state.choose_strategy(stuck := lambda view: calls.append(view) or (go.wait() and "draw"))
    for _ in range(5):
        do(state, "hint")
        state.poll()
    assert len(calls) <= 1
    state.choose_strategy(lambda view: "5-2")
    do(state, "hint")
    wait(state)
    assert state.adviser.advice.progress.rest == ("5-2",)
    state.choose_strategy(stuck)
    do(state, "hint")
    go.set()
    wait(state)
    assert (state.adviser.advice.progress.rest, len(calls)) == (("draw",), 2)
