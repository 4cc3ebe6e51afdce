import threading
from types import SimpleNamespace

import pytest

from ft_widget import Game, Hint
from ft_widget.board import hints
from ft_widget.board.frames import make_frame
from ft_widget.coach.instructions import Why
from tests.board.states import change, do, drop, join_jobs, said, state_of, wait
from tests.coach.cases import FIRST, STEP_1, line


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


QUICK = "5-2 3-2 5-8 draw"
CHANGED = "On second thought, this plan looks better."


@pytest.fixture
def expert(monkeypatch):
    """A board whose expert plays `quick` at once, and `FIRST` when it has `thought`."""
    made_up = SimpleNamespace(state=state_of(Game(position=STEP_1)), quick=FIRST)
    made_up.thought = threading.Event()
    made_up.thought.set()
    monkeypatch.setattr(hints, "expert_line", lambda *_: line(made_up.quick))
    monkeypatch.setattr(hints, "second_thought", lambda *_: made_up.thought.wait() and line(FIRST))
    monkeypatch.setattr(hints, "explain", lambda _, progress: progress.advise(Why(["Why."])))
    yield made_up
    made_up.thought.set()


def shown(state):
    """The hint's words and its arrows' numbers."""
    plan = make_frame(state)["plan"]
    return plan and (plan["reason"], [arrow["number"] for arrow in plan["arrows"]])


def ask(state, command="hint"):
    """As a page does with no card in its hand."""
    do(state, command)
    wait(state)
    do(state, "better plan")
    return shown(state)


def first_arrows(expert):
    expert.quick = QUICK
    expert.thought.clear()
    do(expert.state, "hint")
    while not expert.state.adviser.advice:
        join_jobs(expert.state)
        expert.state.poll()
    return expert.state


def test_undo_and_redo_go_along_the_plan_with_the_same_words_and_numbers(expert):
    seen = [ask(state := expert.state)]
    for move in FIRST.split():
        state.play(move)
        seen.append(shown(state))
    assert [it and it[1] for it in seen] == [
        [1, 2, 3],
        [2, 3],
        [3],
        [1, 2, 3],
        [2, 3],
        [2, 3],
        [3],
        None,
    ]
    for before in reversed(seen[:-1]):
        do(state, "undo")
        assert shown(state) == before
    do(state, "redo")
    assert shown(state) == seen[1]


def test_a_step_back_into_a_part_that_was_played_at_once_shows_its_rest(expert):
    ask(state := expert.state)
    do(state, "follow", line="5-2+w-1+7-2")
    do(state, "seek", step=2)
    assert shown(state) == ("Empty column 7 (part 1 of 2): move 4♦ from column 7 onto 5♦.", [3])


def test_undo_brings_the_plan_back_after_one_wrong_move_but_not_after_more(expert):
    before = ask(state := expert.state)
    for moves, back in ((["draw"], before), (["draw", "draw"], None)):
        for move in moves:
            state.play(move)
            assert shown(state) is None
        for _ in moves:
            do(state, "undo")
        assert shown(state) == back


@pytest.mark.parametrize("between", [None, "stop", "nudge"])
@pytest.mark.parametrize("strategy", ["expert", lambda _: Hint("5-2", FIRST)])
def test_a_hint_in_the_middle_of_a_plan_goes_on_from_there(expert, strategy, between):
    (state := expert.state).choose_strategy(strategy)
    ask(state)
    state.play("w-1 5-2 7-2 7-1")
    if between:
        do(state, between)
    words, numbers = ask(state)
    assert words.startswith("Empty column 7 (part 2 of 2): move A♥ and A♠ home, then draw.")
    assert numbers == [2, 3]
    assert state.hint() == Hint("7-f", "7-f 7-f draw", words)
    do(state, "seek", step=0)
    assert shown(state)[1] == [1, 2, 3]


def test_a_small_hint_stays_small_along_the_plan(expert):
    aim = ask(state := expert.state, "nudge")
    assert aim == ("Aim: empty column 7.", [])
    for step in (lambda: state.play("5-2"), state.game.undo):
        step()
        assert shown(state) == aim


def test_another_strategy_gives_its_own_plan(expert):
    ask(state := expert.state)
    state.play("5-2")
    state.choose_strategy(lambda _: "draw")
    assert ask(state) == ("Draw.", [1])


def test_a_better_plan_comes_with_a_word_and_only_when_the_page_asks(expert):
    quick = shown(state := first_arrows(expert))
    expert.thought.set()
    wait(state)
    assert (shown(state), make_frame(state)["plan"]["hasBetter"]) == (quick, True)
    do(state, "better plan")
    plan = make_frame(state)["plan"]
    assert (plan["line"].split("+"), plan["isChanged"]) == (FIRST.split(), True)
    assert plan["reason"].startswith(f"{CHANGED} Empty column 7")
    change(state, language="nb")
    assert shown(state)[0].startswith("Ved nærmere ettertanke")
    change(state, language="en")
    assert f"{CHANGED} {ask(state)[0]}" == plan["reason"]  # a second hint keeps to it


def test_a_small_hint_that_changes_says_so_and_stays_small(expert):
    expert.quick = QUICK
    assert ask(expert.state, "nudge") == (f"{CHANGED} Aim: empty column 7.", [])


@pytest.mark.parametrize("is_found_first", [False, True])
def test_a_plan_that_is_begun_is_never_changed(expert, is_found_first):
    quick = shown(state := first_arrows(expert))
    if is_found_first:
        expert.thought.set()
        wait(state)
    state.play("5-2")
    expert.thought.set()
    do(state, "better plan")
    assert CHANGED not in ask(state)[0]
    assert state.adviser.advice.progress.rest == line(QUICK)[1:]
    do(state, "undo")
    wait(state)
    do(state, "better plan")
    assert shown(state) == quick


def test_a_new_deal_ends_the_thinking(expert):
    state = first_arrows(expert)
    (job,) = (it for it in state.jobs if it.active)
    state.games.replace_game(Game(28))
    expert.thought.set()
    job._ended.wait()
    state.poll()
    assert (shown(state), state.jobs) == (None, [])
