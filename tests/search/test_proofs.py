"""A false proof is the worst bug there could be, so the engine tries to refute each one."""

import random
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ft_widget as ft
from ft_widget import search
from ft_widget.engine import GAMES
from ft_widget.search.attempts import Beam, Penalties, Proof, RelaxedProof
from ft_widget.search.messages import Selection
from ft_widget.search.solver import worst_deadlock
from tests.tables import BURIED_ACES, endgame, reachable, rules, wander

MOST = 200  # positions that the engine tries


def crowded(seed, cards, stock, rules=None):
    """A small position with the highest cards in the columns, so that room is short."""
    rng, end = random.Random(seed), endgame(seed, cards, rules)
    columns = end.rules.columns
    loose = [card for pile in (*end.tableau, end.waste) for card in pile]
    loose.sort(key=lambda card: rng.gauss(-card.rank, 2))
    tableau, rest = [[card] for card in loose[:columns]], loose[columns:]
    rest.sort(key=lambda card: rng.gauss(card.rank, 4))
    for _ in range(rng.randrange(5)):
        rng.choice(tableau).append(rest.pop(rng.randrange(len(rest))))
    drawn = [rest.pop(rng.randrange(len(rest))) for _ in range(stock)]
    start = ft.Position(tableau, rest, drawn, end.foundations, rules=rules)
    return wander(start, seed, rng.randrange(3))


def is_proved_lost(kind, position):
    return kind(position, 2000).run() == "unwinnable"


def deadlock_in(position):
    return worst_deadlock(position, position.stock)[0]


def refute(position, deadlock):
    beam = Beam(position, 20_000, Penalties(), Selection.BY_TERMS)  # which prunes no deadlocks
    assert beam.run() == "unknown"
    for reached in reachable(position, MOST):
        assert reached.home < 104
        assert deadlock is None or len(reached.waste) > deadlock.place + 1


small = st.builds(crowded, st.integers(0, 2**32), st.integers(42, 58), st.integers(0, 3), rules)


@settings(max_examples=80, deadline=None, derandomize=True)
@given(small)
def test_brute_force_refutes_no_proof(position):
    deadlock = deadlock_in(position)
    if deadlock or is_proved_lost(Proof, position) or is_proved_lost(RelaxedProof, position):
        refute(position, deadlock)


@settings(max_examples=20, deadline=None, derandomize=True)
@given(small)
def test_a_fair_proof_holds_for_every_order_of_the_stock(position):
    if search.is_lost(view := position.view()):
        for stock in set(permutations(position.stock)):
            other = ft.Position.from_dict(position.to_dict() | {"stock": stock})
            refute(other, search.deadlock_of(view))


def test_those_positions_are_won_and_lost_in_every_way():
    positions = [crowded(seed, 42 + seed % 17, seed % 4) for seed in range(100)]
    no_deadlock = [position for position in positions if not deadlock_in(position)]
    assert 15 < len(no_deadlock) < 85
    assert sum(is_proved_lost(RelaxedProof, position) for position in no_deadlock) >= 2
    assert sum(search.solve(position, 2000).verdict == "winnable" for position in no_deadlock) >= 10


@pytest.mark.parametrize("rules", GAMES)
def test_no_position_on_the_way_to_a_win_is_called_lost(rules):
    game = ft.Game(ft.winnable_deal("hard", seed=0, rules=rules), rules=rules)
    game.play(ft.solve(game).moves)
    for position in list(game.positions())[::12]:
        assert not deadlock_in(position)
        assert not search.is_lost(position.view())
        assert not is_proved_lost(RelaxedProof, position)
        assert not is_proved_lost(Proof, position)


def test_a_deadlock_names_the_card_and_the_columns_with_no_search_of_moves():
    solution = ft.solve(BURIED_ACES)
    assert solution.verdict == "unwinnable"
    assert (
        search.deadlock_of(BURIED_ACES.view())
        == search.solve(BURIED_ACES).deadlock
        == search.Deadlock(13, 12)
    )


def test_a_deadlock_that_runs_out_of_nodes_proves_nothing():
    assert worst_deadlock(BURIED_ACES, BURIED_ACES.stock, nodes=0) == (None, 0)
