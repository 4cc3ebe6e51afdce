"""A false proof is the worst bug there could be, so the engine tries to refute each one."""

import random
from collections import Counter
from functools import cache
from itertools import combinations, permutations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ft_widget as ft
from ft_widget import search
from ft_widget.engine import DECK, GAMES
from ft_widget.search.attempts import Beam, Penalties, Proof, RelaxedProof, SolverAttempt
from ft_widget.search.messages import AttemptOptions, Selection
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
    for _ in range(rng.randrange(9)):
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


def test_those_positions_are_won_and_lost():
    positions = [crowded(seed, 42 + seed % 17, seed % 4) for seed in range(100)]
    no_deadlock = [position for position in positions if not deadlock_in(position)]
    assert 15 < len(no_deadlock) < 85
    assert sum(search.solve(position, 2000).verdict == "winnable" for position in no_deadlock) >= 10


def verdict_without_deadlocks(position, **options):
    options = AttemptOptions(is_proof=True, prunes_deadlocks=False, **options)
    return SolverAttempt(position, 3000, options).run()


def test_the_relaxed_game_is_lost_only_if_every_move_loses():
    verdicts = Counter()
    for seed, game in product(range(50), GAMES):
        position = crowded(seed, 42 + seed % 17, seed % 7, game)
        relaxed = verdict_without_deadlocks(position, is_relaxed=True)
        verdicts[verdict_without_deadlocks(position), relaxed] += 1
    assert not verdicts["winnable", "unwinnable"]
    assert min(verdicts["winnable", "unknown"], verdicts["unwinnable", "unwinnable"]) > 10


@pytest.mark.parametrize("rules", GAMES)
def test_no_position_on_the_way_to_a_win_is_called_lost(rules):
    game = ft.Game(ft.winnable_deal("hard", seed=0, rules=rules), rules=rules)
    game.play(ft.solve(game).moves)
    for position in list(game.positions())[::12]:
        assert not deadlock_in(position)
        assert not search.is_lost(position.view())
        assert not is_proved_lost(RelaxedProof, position)
        assert not is_proved_lost(Proof, position)


@cache
def fewest_runs(home, loose, takers, lifted):
    """In one suit, over all heights of its foundations. Cards that are home count as loose."""
    found = []
    for high in range(home, 14):
        for low in range(high + 1):
            gone = [(rank <= high) + (rank <= low) for rank in range(15)]
            room = [takers[rank] - gone[rank] for rank in range(15)]
            if lifted and not (gone[lifted] > (lifted <= home) and lifted in (high, low)):
                room[lifted] -= 1  # it has not just gone home, and nothing lies on it
            if all(gone[rank] <= loose[rank] and room[rank] >= 0 for rank in range(1, 14)):
                found.append(sum(max(0, loose[r] - gone[r] - room[r + 1]) for r in range(1, 14)))
    return min(found)


def fewest_columns(position, place, stocks):
    """By a plain count of every table that has just uncovered a card of the waste."""
    lifted, found = position.waste[place + 1], []
    ways = [
        [(), *(it[: at + 1] for at in range(1, len(it)) if not builds(it[at], it[at - 1]))]
        for it in position.tableau
    ]
    for stock, *parts in product(stocks, *ways):
        held = Counter(sum(parts, (*position.waste[: place + 1], *stock)))
        tops = Counter(part[-1] for part in parts if part)
        columns = tops.total()
        for number, home in enumerate(position.heights[::2]):
            suit = DECK[13 * number : 13 * number + 13]
            loose = (0, *(2 - held[card] for card in suit), 0)
            takers = (0, *(2 - held[card] + tops[card] for card in suit), 0)
            columns += fewest_runs(home, loose, takers, lifted.rank * (lifted in suit))
        found.append(columns)
    return min(found)


def builds(card, under):
    return card.suit == under.suit and card.rank + 1 == under.rank


@pytest.mark.parametrize("is_fair", [False, True])
def test_a_deadlock_needs_as_many_columns_as_it_says(is_fair):
    gaps = Counter()
    for seed in range(30):
        position = crowded(seed, 52 + seed % 9, seed % 4)
        stock, sizes = position.stock, range(position.stock_count + 1)
        subsets = [it for size in sizes for it in combinations(stock, size)]
        if deadlock := worst_deadlock(position, None if is_fair else stock)[0]:
            stocks = subsets if is_fair else [stock[size:] for size in sizes]
            gaps[fewest_columns(position, deadlock.place, stocks) - deadlock.columns] += 1
    assert min(gaps) == 0
    assert gaps[0] > 8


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
