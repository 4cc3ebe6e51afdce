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


def test_the_mask_is_found_through_wrappers_and_an_action_may_be_an_array():
    env = make()
    env.reset(options={"deal": 27})
    *_, info = env.step(np.array(0))  # as a model's predict gives it
    mask = env.get_wrapper_attr("action_masks")()
    assert mask.dtype == bool
    assert list(mask) == list(info["action_mask"])
    assert {ACTIONS[it] for it in np.flatnonzero(mask)} == set(env.unwrapped.game.legal_moves())


@pytest.mark.parametrize("rules", ["forty-thieves", "lucas", "10x3"])
def test_frames_keep_their_size_while_the_piles_grow(rules):
    env = make(render_mode="rgb_array", rules=rules)
    env.reset(options={"deal": 27})
    first = env.render()
    for _ in range(env.unwrapped.game.position.stock_count):
        env.step(ACTIONS.index("draw"))
    last = env.render()
    assert (first.dtype, first.shape[1:], len(first) % 2) == (np.uint8, (640, 3), 0)
    assert last.shape == first.shape
    assert (last != first).any()


MIDWAY = ft.play_out(27, "cautious", max_moves=40).position


def test_an_episode_from_a_position_keeps_its_stock_and_shows_nothing_of_the_order():
    env, shown = make(render_mode="rgb_array"), []
    for position in MIDWAY, MIDWAY.view().sample():
        seen, info = env.reset(options={"position": position})
        shown.append((seen.tobytes(), str(info), env.render().tobytes()))
        env.step(ACTIONS.index("draw"))
        assert env.unwrapped.game.positions() == [position, position.after("draw")]
    assert position != MIDWAY
    assert shown[0] == shown[1]


def test_a_view_gets_a_new_stock_at_each_reset_which_the_seed_repeats():
    env, view, starts = make(), MIDWAY.view(), []
    for seed in 1, None, 1, None:
        env.reset(seed=seed, options={"position": view})
        starts.append(env.unwrapped.game.start)
    assert starts[:2] == starts[2:]
    assert starts[0] != starts[1]
    assert all(it.view().to_text() == view.to_text() for it in starts)


def rearranged(*tableau):
    """The other cards are in the stock."""
    piles = [it.split() for it in (*tableau, *[""] * (10 - len(tableau)))]
    stock = [*cards(range(1, 53)), *cards(range(1, 53))]
    for card in (card for pile in piles for card in pile):
        stock.remove(card)
    return ft.Position(piles, (), stock)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"position": MIDWAY, "deal": 27}, "not from both"),
        ({"position": ft.Position.from_deal(27, rules="lucas")}, "lucas"),
        ({"position": ft.Game(27)}, "must be a Position"),
        ({"position": ft.Position.from_deal(27).after(WON[27])}, "that is won"),
        ({"position": rearranged("AC 2C 3C 4C KH")}, "Column 1 could grow"),
        ({"position": rearranged("AC")}, "waste could grow"),
        ({"positon": MIDWAY}, "not 'positon'"),
    ],
)
def test_a_start_that_cannot_be_played_is_refused(options, cause):
    with pytest.raises((ft.GameError, TypeError), match=cause):
        make().reset(options=options)
