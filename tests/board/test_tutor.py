import pytest

import ft_widget as ft
from tests.board.states import change, do, drop, said, state_of, wait
from tests.coach.cases import cautious, keep_the_space, reshuffled


def after_a_mistake(position=None, **settings):
    state = state_of(ft.Game(position=position or keep_the_space()), **settings)
    drop(state, "waste", "9")
    return state


def test_a_costly_move_is_made_at_once_and_then_questioned():
    state = after_a_mistake(tutor=True)
    assert (state.game.step, state.tutor.question) == (1, None)
    wait(state)
    assert "Moving 8♥ to column 9 (move 1) looks costly." in state.tutor.question.text
    assert state.tutor.question.text.page == "spaces"
    state.tutor.think_again()
    assert (state.game.step, state.tutor.question) == (0, None)


def test_the_stocks_order_changes_no_verdict():
    verdicts = []
    for position in keep_the_space(), None:
        state = after_a_mistake(position or reshuffled(keep_the_space()), tutor=True)
        do(state, "draw")
        wait(state)
        verdicts.append((state.tutor.question.text, state.tutor.question.critique.reason))
    assert verdicts[0] == verdicts[1]


def test_why_is_shown_on_the_side():
    state = after_a_mistake(tutor=True)
    wait(state)
    state.tutor.show_why()
    assert (state.game.step, state.games.shown.step) == (1, 0)
    assert state.adviser.advice.words.endswith("Better to just draw.")
    assert state.adviser.advice.reason.page == "spaces"
    do(state, "draw")
    assert state.marking.attempt.verdict.state == "solved"
    state.games.leave_side()
    state.tutor.think_again()
    assert state.game.step == 0


def test_a_player_who_plays_on_is_not_asked_again():
    state = after_a_mistake(tutor=True)
    wait(state)
    do(state, "draw")
    wait(state)
    assert state.tutor.question is None


@pytest.mark.parametrize("escape", [lambda s: s.game.undo(), lambda s: change(s, tutor=False)])
def test_a_move_taken_back_or_a_tutor_sent_away_gets_no_question(escape):
    state = after_a_mistake(tutor=True)
    escape(state)
    wait(state)
    assert state.tutor.question is None


def test_it_is_silent_through_the_experts_turns():
    state = state_of(cautious(209, 23), tutor=True)
    for _ in range(4):
        for move in ft.hint(state.game).line:
            state.play(move)
            wait(state)
            assert state.tutor.question is None


def test_the_player_can_ask_about_the_move_just_made():
    state = after_a_mistake()
    assert not state.jobs
    state.tutor.ask()
    wait(state)
    assert "Another plan is better: it wins about" in state.tutor.question.text
    state.tutor.think_again()
    with pytest.raises(ft.GameError, match="No move has been made"):
        state.tutor.ask()
    do(state, "draw")
    state.tutor.ask()
    wait(state)
    assert said(state).startswith("That is the best plan")


def test_a_good_move_after_a_bad_one_does_not_hide_it():
    state = after_a_mistake()
    drop(state, "waste", "9")
    state.tutor.ask()
    wait(state)
    assert "If you play as you did from move 1 on, " in state.tutor.question.text


@pytest.mark.parametrize("is_asked", [False, True])
def test_it_blames_the_move_that_a_review_blames(is_asked):
    game = ft.play_out(1_000_000_505, "greedy", max_moves=3)  # its second move is harmless
    state = state_of(game.unplayed(), tutor=not is_asked)
    state.play(game.moves)
    if is_asked:
        state.tutor.ask()
    wait(state)
    (note,) = ft.review(game, progress=False).notes
    assert state.tutor.question.step == note.step == 2
    assert state.tutor.question.critique.best == note.line
