"""The Gymnasium environment."""

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from hypothesis import given, settings
from hypothesis import strategies as st

import ft_widget as ft
from ft_widget.env import ACTIONS
from tests.games import WON


def make(**options):
    return gymnasium.make("ft_widget.env:FortyThieves-v0", **options)


def cards(codes):
    return [("A23456789TJQK"[(it - 1) % 13] + "CSHD"[(it - 1) // 13]) for it in codes[::-1] if it]


@pytest.mark.filterwarnings("error")
def test_it_passes_gymnasiums_checker():
    check_env(make().unwrapped)


@given(st.integers(0, 2**32))
@settings(max_examples=10, deadline=None, derandomize=True)
def test_the_observation_and_the_mask_are_the_players_view(seed):
    env = make(max_episode_steps=150)
    (seen, info), is_over = env.reset(seed=seed), False
    env.action_space.seed(seed)
    while not is_over:
        seen, _, *ends, info = env.step(env.action_space.sample(info["action_mask"]))
        is_over = any(ends)
    view = env.unwrapped.game.view()
    assert seen in env.observation_space
    assert [cards(it) for it in seen[:160].reshape(10, 16)] == list(map(list, view.tableau))
    assert cards(seen[160:224]) == list(view.waste)
    assert list(seen[224:232]) == [it for suit in "CSHD" for it in view.foundations[suit]]
    assert cards(np.repeat(range(1, 53), seen[232:])[::-1]) == list(view.unseen)
    assert {ACTIONS[it] for it in np.flatnonzero(info["action_mask"])} == set(view.legal_moves())


def test_a_won_episode_earns_104_and_opens_on_a_board():
    env = make(render_mode="ansi")
    env.reset(options={"deal": 27})
    (game := ft.Game(27)).play(WON[27])
    steps = [env.step(ACTIONS.index(move)) for move in game.moves]
    assert sum(reward for _, reward, *_ in steps) == 104
    assert [step[2] for step in steps] == [False] * (len(steps) - 1) + [True]
    assert ft.Board(env.unwrapped.game).status == steps[-1][4]["status"] == "won"
    assert env.render() == str(game.position)


def test_an_illegal_action_changes_nothing_and_counts_towards_truncation():
    env = make(max_episode_steps=2)
    start, _ = env.reset(seed=1)
    env.step(ACTIONS.index("1-1"))
    seen, reward, terminated, truncated, info = env.step(ACTIONS.index("w-f"))
    assert (list(seen), reward, terminated, truncated) == (list(start), 0, False, True)
    assert info["illegal"]
    for action in -1, "draw":
        with pytest.raises(ft.GameError, match="from 0 to 121"):
            env.step(action)


def test_the_actions_keep_their_numbers():
    assert [ACTIONS[it] for it in (0, 1, 2, 11, 12, 111, 121)] == [
        *("draw", "1-f", "1-1", "1-10", "2-f", "w-f", "w-10")
    ]
