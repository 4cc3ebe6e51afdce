"""Every job, on any table: the sanitizers find nothing, and the answers are the module's."""

import itertools
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ft_widget as ft
from ft_widget import search
from ft_widget.engine import DECK, GAMES
from ft_widget.search.attempts import Beam, Penalties, Proof, RelaxedProof
from ft_widget.search.messages import Selection
from ft_widget.search.solver import worst_deadlock
from tests.tables import endgame, wander

LIMITS = list(itertools.starmap(ft.Rules, itertools.product((8, 13), (3, 5), *[(False, True)] * 2)))
SEEDS = st.integers(0, 2**32)


def piled_up(seed, rules, shape):
    """Set positions with all the cards in few piles."""
    cards, empty = random.Random(seed).sample(DECK * 2, 104), [[]] * rules.columns
    if shape == "columns":
        tall = [cards[start : start + 15] for start in range(0, 104, 15)]
        return ft.Position(tall + empty[len(tall) :], rules=rules)
    return ft.Position(empty, rules=rules, **{shape: cards})


def tables(rules):
    starts = (
        st.builds(ft.Position.from_deal, st.integers(1, 10**9), rules=rules)
        | st.builds(endgame, SEEDS, st.integers(0, 90), rules)
        | st.builds(piled_up, SEEDS, rules, st.sampled_from(["waste", "stock", "columns"]))
    )
    return st.builds(wander, starts, SEEDS, st.integers(0, 150))


def attempt(it):
    list(it.slices())
    return it.verdict, it.searched, it.dead_end(), it.verdict == "winnable" and it.steps()


def answers(position, nodes):
    """The engine plays each line as it is spelt out, and would refuse an illegal move."""
    view, table = position.view(), position
    found = [
        plans := search.plans(view, 4),
        worst_deadlock(table),
        worst_deadlock(table, position.stock),
    ]
    for line in plans[-1:]:
        games = search.RolloutBatch(
            search.RolloutStart.of(view, line), range(2), stops=(1, 5), patience=30
        )
        found += [
            search.complete(search.run_rollouts([games])),
            search.quick_estimates(view, line, range(2)),
        ]
    found += [attempt(Beam(position, nodes, Penalties(), selection)) for selection in Selection]
    for kind, stock_visible in itertools.product([Proof, RelaxedProof], [True, False]):
        found.append(attempt(kind(position, nodes, stock_visible=stock_visible)))
    return [*found, search.solve(position, nodes)]


@pytest.mark.parametrize(
    ("rules", "examples"),
    [*((st.just(it), 40) for it in GAMES.values()), (st.sampled_from(LIMITS), 160)],
    ids=[*GAMES, "house rules at their limits"],
)
def test_the_native_build_gives_the_modules_answers(natively, rules, examples):
    @settings(max_examples=examples, deadline=None, derandomize=True)
    @given(tables(rules), st.integers(1, 70) | st.integers(500, 3000))
    def check(position, nodes):
        with natively():
            native = answers(position, nodes)
        assert native == answers(position, nodes)

    check()


def test_a_step_past_the_end_of_an_array_is_caught(natively):
    too_wide = ft.Position.from_table(
        ft.Position.from_deal(1), ft.Position.from_deal(1).stock[:1] * 105
    )
    with natively(), pytest.raises(AssertionError, match="index 104 out of bounds"):
        worst_deadlock(too_wide, (*DECK, *DECK, "AS"))
