from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings

import ft_widget as ft
from ft_widget import search
from ft_widget.search import fair, jobs, race, weights
from ft_widget.search import layout as at
from ft_widget.search.turn import most_nodes
from ft_widget.search.workspace import Workspace
from tests.tables import endgame, positions, set_up


def after_draws(deal, draws):
    """The planner's game, just after some draws."""
    position = ft.Position.from_deal(deal)
    for _ in range(draws):
        position = position.after(search.plans(position.view(), 1)[0])
    return position


@settings(max_examples=40, deadline=None)
@given(positions)
def test_plans_are_legal_and_differ(position):
    plans = search.plans(position.view(), 5)
    assert plans[:1] == search.plans(position.view(), 1)
    assert len({position.after(plan) for plan in plans}) == len(plans) <= 5
    for plan in plans:
        if position.stock:
            assert plan.index("draw") == len(plan) - 1
        else:
            end = position.after(plan)
            assert end.home > position.home or len(end.waste) < len(position.waste)


def test_a_plan_empties_a_column_when_that_is_free():
    position = set_up("5S / KH 6S / 2H KD / 2H KD / 2D KC / 2D KC / 2C KS / 2C KS / 3H 9D / 3H 9D")
    assert search.plans(position.view(), 1) == [("1-2", "draw")]


@pytest.mark.parametrize("deal", [1, 2, 3, 4])
def test_compiled_and_uncompiled_kernels_agree(deal):
    position, results = ft.Position.from_deal(deal), []
    for native in (True, False):
        space = Workspace(most_nodes(20), native=native)
        space.weigh(at.PLAY, weights.read("planner"))
        space.weigh(at.OUTLOOK, weights.read("outlook"))
        space.load(position, position.stock)
        ends = [space.run(jobs.ROLL_OUT, 20, 30, 2**60 + deal), space.run(jobs.PLAY, 20, 64)]
        results.append((ends, [int(cell) for cell in space.memory]))
    assert results[0] == results[1]


def test_terms_add_up_to_the_value_of_a_plan():
    view = after_draws(5, 20).view()
    for line, value in fair.valued_plans(view, 3):
        terms = search.terms(view.after(line[:-1]))
        assert sum(terms.values()) == pytest.approx(value / weights.POINT, abs=0.1)
        assert set(terms) <= set(weights.read("planner"))


def test_terms_count_what_their_names_say():
    view = set_up("KS QS JS / 2H 9H / 4D", waste="7C 7C", S=(2, 1)).view()
    counts = dict(zip(weights.NAMES, fair.count_terms(view), strict=True))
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


@pytest.mark.parametrize("name", ["planner", "outlook", "solver"])
def test_weights_name_real_terms_and_only_the_solver_peeks(name):
    names = set(weights.read(name))
    assert names <= set(weights.NAMES)
    assert any(term.endswith(weights.PEEKED_PLACES) for term in names) == (name == "solver")


def test_with_one_card_to_draw_wins_is_the_planners_own_result():
    results = set()
    for deal in range(1, 21):
        position = after_draws(deal, 63)
        won = ft.play_out(position, "planner").status == "won"
        assert search.wins(position.view(), (), 0, 2) == [won, won]
        results.add(won)
    assert results == {True, False}


def test_shuffles_are_numbered_and_seeded():
    position = after_draws(27, 5)
    view, line = position.view(), ("draw",)
    outlooks = fair.outlooks(view, line, range(12), 30, 8)
    assert len(set(outlooks)) > 6
    assert fair.outlooks(view, line, range(7, 12), 30, 8) == outlooks[7:]
    assert fair.outlooks(position.view(seed=1), line, range(12), 30, 8) != outlooks


def test_a_shuffle_holds_the_unseen_cards_in_any_order():
    view = after_draws(27, 61).view()
    space, orders = Workspace(most_nodes(5)), []
    space.load(view, view.unseen)
    unseen = sorted(space.memory[at.STOCK : at.STOCK + 3])
    for shuffle in range(600):
        space.run(jobs.ROLL_OUT, 5, 0, shuffle)
        orders.append(tuple(space.memory[at.STOCK : at.STOCK + 3]))
    assert all(sorted(order) == unseen for order in orders)
    fair_share = len(orders) / len(set(orders))
    assert all(0.7 < orders.count(order) / fair_share < 1.3 for order in set(orders))


def test_wins_needs_no_stock():
    assert search.wins(endgame(1, 5).view(), (), 0, 1) == [True]


def test_a_patience_without_memory_is_refused():
    with pytest.raises(ValueError, match="patience"):
        search.wins(ft.Game(1).view(), (), 0, 1, patience=0)


def test_threads_do_not_disturb_each_other():
    views = [after_draws(deal, 10).view() for deal in range(1, 9)]

    def ask(view):
        return search.plans(view, 3), search.wins(view, (), 0, 20)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(ask, views)) == [ask(view) for view in views]


def test_the_race_drops_a_plan_that_wastes_three_spaces():
    view = set_up("KS 9H 8H 7H / KH / KD / KC / QS / QH / QD").view()
    wasteful, sound = ("1-8", "1-9", "1-10", "draw"), ("draw",)
    assert race.race(view, [wasteful, sound]) == sound
