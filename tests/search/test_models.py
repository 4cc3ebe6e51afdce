"""The two models that evaluate a position: the terms and the network."""

import math
from itertools import count, islice

import numpy as np
import pytest
from hypothesis import given, settings

import ft_widget as ft
from ft_widget.engine import SUITS, card_of
from ft_widget.search.messages import CERTAIN, POINT, PackedPosition
from ft_widget.search.models import DATA, read_network, read_weights
from ft_widget.search.workspace import borrow_workspace, model_shape
from tests.tables import after_draws, positions, set_up


def count_terms(table, stock=(), player="planner"):
    with borrow_workspace(player, stock_visible=bool(stock)) as workspace:
        counts = workspace.count_terms(PackedPosition.of(table, stock))
    return dict(zip(model_shape().terms, counts, strict=True))


@pytest.mark.parametrize("player", ["planner", "solver"])
@settings(max_examples=20, deadline=None, derandomize=True)
@given(positions.filter(lambda it: it.stock_count))
def test_terms_add_up_to_the_value_of_a_plan(player, position):
    stock = position.stock if player == "solver" else ()
    with borrow_workspace(player, stock_visible=bool(stock)) as workspace:
        (end,) = workspace.plan_turn(PackedPosition.of(position, stock), 20)
    counts, full = count_terms(end.node.table, stock, player), min(position.stock_count, 64) / 64
    weights = read_weights(player).items()
    total = sum(counts[it] * (early * full + late * (1 - full)) for it, (early, late) in weights)
    assert end.value == math.floor(total)


def test_terms_count_what_their_names_say():
    view = set_up("KS QS JS / 2H 9H / 4D", waste="7C 7C", S=(2, 1)).view()
    counts = count_terms(view)
    expected = {
        "spaces.first": 1,
        "spaces.further": 4,
        "home.first_twin": 2,
        "home.second_twin": 1,
        "ordered.column": 2,
        "ordered.card_on_king": 3,
        "blocked.one_break": 1,
        "blocked.over_own_suit": 1,
        "blocked.ranks_over_lowest": 7,
        "waste.card": 2,
        "waste.both_twins": 1,
        "then_home.under_run": 1,
        "takes_last_blocker.both_unseen": 1,
        "next_home.within_16": 0,
    }
    assert {name: counts[name] for name in expected} == expected


@pytest.mark.parametrize("name", ["planner", "solver"])
def test_weights_name_real_terms_and_only_the_solver_sees_the_stock(name):
    names = set(read_weights(name))
    assert names <= set(model_shape().terms)
    assert any(".within_" in term for term in names) == (name == "solver")


def estimate(position, player="planner"):
    with borrow_workspace(player, stock_visible=player == "solver") as workspace:
        return workspace.estimate(PackedPosition.of(position, position.stock))


def trace(position, player="planner", stock=None):
    with borrow_workspace(player, stock_visible=player == "solver") as workspace:
        return workspace.trace_game(PackedPosition.of(position, stock or position.stock), 20, 3, 0)


def in_floats(player, turn):
    """The log-odds and the luck, by plain sums over the network's file."""
    shape, kinds = model_shape(), [0] + [1] * 4 + [2] * 13 + [3]
    rest = np.frombuffer(read_network(DATA / f"{player}.bin", shape), "<i2") / shape.one

    def take(*sizes):
        nonlocal rest
        taken, rest = np.split(rest, [math.prod(sizes)])
        return taken.reshape(sizes)

    def layer(inputs):
        weights = take(inputs // 2 + 1, shape.width, 2).transpose(0, 2, 1).reshape(-1, shape.width)
        return lambda units: np.append(units, [1, 0]) @ weights

    features, memory = take(sum(shape.features.values()), shape.units), take(4, shape.units)
    parts = [layer(shape.units) for _ in range(4)]
    first, second, luck = layer(4 * shape.width), layer(shape.width), layer(shape.width)
    items, pools, surprises = iter(np.reshape(turn.items, (-1, 11))), np.zeros((4, shape.width)), 0
    for kind, length in zip(kinds, turn.lengths, strict=True):
        units = total = 0
        for *numbers, surprise in islice(items, length):
            units = np.maximum(features[numbers].sum(0) + memory[kind] * units, 0)
            total, surprises = total + units, surprises + surprise * units
        pools[kind] += np.maximum(parts[kind](np.minimum(total, 64)), 0) if length else 0
    last = np.maximum(first(np.minimum(pools, 64).ravel()), 0)
    last += np.maximum(second(last), 0)
    log_odds = last @ rest
    slope = 1 / (4 + log_odds**2 + log_odds**4 / 12)
    return log_odds, slope * luck(last) @ surprises / turn.stock_count


@pytest.mark.parametrize("player", ["planner", "solver"])
@pytest.mark.parametrize("rules", ft.engine.GAMES)
def test_whole_numbers_in_lanes_give_what_plain_sums_give(player, rules):
    games = (trace(ft.Position.from_deal(deal, rules=rules), player) for deal in count(1))
    for turn in islice((it for game in games for it in game if it.items and it.stock_count), 30):
        log_odds, luck = in_floats(player, turn)
        assert turn.log_odds / POINT == pytest.approx(log_odds, abs=0.03)
        assert turn.luck / CERTAIN == pytest.approx(luck, abs=0.002)


def test_luck_averages_zero_over_the_cards_that_could_come():
    position = after_draws(27, 20)
    stock = position.stock
    lucks = [trace(position, stock=stock[at:] + stock[:at])[0].luck for at in range(len(stock))]
    assert abs(sum(lucks)) <= len(stock) < max(lucks)  # each is rounded to a whole number


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda data: data.replace(b"units ", b"units 1", 1), "has 'units 1.* where 'units "),
        (lambda data: data.replace(b"card_twins", b"card_pairs"), "'card_pairs .* 'card_twins "),
        (lambda data: data.replace(b"\n\n", b"\nnew 12\n\n", 1), "has 'new 12'"),
        (lambda data: data.partition(b"\n\n")[2], "where 'ft_widget network' is needed"),
        (lambda data: data[:-2], "bytes of weights, and not"),
    ],
)
def test_a_network_of_another_shape_is_refused(tmp_path, change, message):
    (path := tmp_path / "other.bin").write_bytes(change((DATA / "planner.bin").read_bytes()))
    with pytest.raises(ValueError, match=f"other.bin .*{message}"):
        read_network(path, model_shape())


def test_only_the_solvers_network_sees_the_order_of_the_stock():
    one = after_draws(27, 20)
    other = ft.Position(one.tableau, one.waste, one.stock[::-1], one.foundations)
    assert estimate(one) == estimate(other)
    assert estimate(one, "solver") != estimate(other, "solver")


def test_the_order_of_suits_and_columns_does_not_matter():
    one, turned = after_draws(27, 30), dict(zip(SUITS, SUITS[::-1], strict=True))
    *tableau, waste, stock = (
        [card_of(card.rank, turned[card.suit]) for card in pile]
        for pile in (*one.tableau[::-1], one.waste, one.stock)
    )
    homes = {turned[suit]: heights for suit, heights in one.foundations.items()}
    assert estimate(ft.Position(tableau, waste, stock, homes)) == estimate(one)
