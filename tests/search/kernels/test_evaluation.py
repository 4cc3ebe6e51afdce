import pytest

from ft_widget.engine import View, table_of
from ft_widget.search.kernels.terms import NAMES, PEEKED_PLACES, POINT, blend
from ft_widget.search.planner.plans import workspace
from ft_widget.search.weights import pack, read_weights
from tests.tables import after_draws, set_up
from tools.tune import TermCounter


def count_terms(view):
    counts = TermCounter(peeks=False).count(table_of(view), view.unseen)
    return dict(zip(NAMES, counts.tolist(), strict=True))


def points(view):
    """What the planner gives a position, by each term that gives any."""
    counts, packed = count_terms(view), pack(read_weights("planner"))
    return {
        name: blend(counts[name] * weight, view.stock_count) / POINT
        for name, weight in zip(NAMES, packed, strict=True)
        if counts[name] and weight
    }


def test_terms_add_up_to_the_value_of_a_plan():
    view = after_draws(5, 20).view()
    with workspace(100, view.rules) as space:
        space.load(table_of(view), view.unseen)
        for node in space.search_turn(100, 3):
            terms = points(View(space.table(node)))
            assert sum(terms.values()) == pytest.approx(space.value(node) / POINT, abs=0.1)
            assert set(terms) <= set(read_weights("planner"))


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
def test_weights_name_real_terms_and_only_the_solver_peeks(name):
    names = set(read_weights(name))
    assert names <= set(NAMES)
    assert any(term.endswith(PEEKED_PLACES) for term in names) == (name == "solver")
