import pytest

import ft_widget as ft
from ft_widget.engine import Spot
from tests.board.states import do, said, state_of, wait
from tests.tables import BURIED_ACES, LOST_DEAL


def solve(state):
    do(state, "solve", show=False)
    wait(state)


def go_back(state):
    do(state, "go back")
    wait(state)


def only_draws(deal):
    game = ft.Game(deal)
    game.play(["draw"] * 60)
    return game


def test_a_proof_rings_its_cards_until_the_player_moves():
    state = state_of(ft.Game(position=BURIED_ACES))
    solve(state)
    assert "A♠ in the waste is out of reach" in said(state)
    assert state.adviser.loss == [(Spot("w", 12),), (Spot("w", 13),)]
    do(state, "draw")
    assert (state.adviser.loss, said(state)) == (None, None)


@pytest.mark.parametrize("name", ["hint", "nudge"])
def test_a_hint_says_at_once_that_the_game_is_lost(name):
    state = state_of(ft.Game(position=BURIED_ACES))
    do(state, name)
    wait(state)
    assert "proved lost" in state.adviser.advice.words
    assert (state.adviser.loss, state.game.status) == ([(Spot("w", 13),)], "playing")


def test_going_back_stops_where_the_solver_wins_and_keeps_the_moves():
    state = state_of(game := only_draws(ft.winnable_deal("easy", seed=1)))
    go_back(state)
    step = game.step
    assert 0 < step < len(game.moves) == 60
    assert ft.solve(game).verdict == "winnable"
    assert said(state).startswith("Hindsight")
    assert not state.games.my_games.entry(game).metadata.assisted
    after = ft.solve(game.position.after("draw")).verdict
    assert (f"Next came move {step + 1}. You drew." in said(state)) == (after != "winnable")
    assert ("the game is proved lost" in said(state)) == (after == "unwinnable")


def test_with_no_win_to_go_back_to_it_stays_and_blames_no_move():
    state = state_of(game := only_draws(LOST_DEAL))
    go_back(state)
    assert (game.step, "no win, even from the start" in said(state)) == (60, True)


def test_going_back_says_if_the_game_was_lost_from_the_start():
    state = state_of(ft.Game(position=BURIED_ACES))
    do(state, "draw")
    go_back(state)
    assert "proved lost from the start" in said(state)
