"""A plan's title says what it does, and then how it differs from the others."""

import copy
import pickle

import pytest
from hypothesis import given, settings

import ft_widget as ft
from ft_widget.coach import titles
from ft_widget.coach.titles import titles_for
from ft_widget.texts import translate
from tests.coach.cases import analysed
from tests.tables import positions

START = ft.Position.from_deal(103922)
PLANS = [analysed(START, f"{it} draw") for it in ("6-f 7-f", "6-f 7-f 5-3", "6-f 7-f 5-3 1-6", "")]


def test_a_title_starts_with_what_the_plan_does_even_if_the_others_do_it_too():
    found = titles_for(PLANS[:3])
    assert found == ["Send 2 cards home; leave 9♦", "Free 4♥; leave 10♠", "Free 4♥; free 4♠"]
    assert translate(found[0], "nb") == "Legg opp 2 kort; la ruter 9 ligge"
    assert titles_for(PLANS[::3]) == ["Send 2 cards home", "Just draw"]


def test_plans_that_no_short_words_tell_apart_get_numbers(monkeypatch):
    monkeypatch.setattr(titles, "_LONGEST", 10)
    assert titles_for(PLANS[1:3]) == ["Free 4♥", "Free 4♥ (plan 2)"]


@settings(max_examples=60, deadline=None, derandomize=True)
@given(positions)
def test_no_title_starts_with_what_a_plan_leaves_undone(position):
    for plan in ft.plans(position, odds=False):
        assert not plan.title.startswith(("Leave", "Keep", "Plan"))
        assert plan.title.startswith("Just draw") == (plan.line == ("draw",))


@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))]
)
@pytest.mark.parametrize("language", ["en", "nb"])
def test_a_copy_of_a_plan_is_a_whole_plan(duplicate, language):
    plan = ft.plans(START, odds=False, language=language)[0]
    twin = duplicate(plan)
    for name in ("title", "line", "reason", "chance", "view", "stages", "nudges"):
        assert getattr(twin, name) == getattr(plan, name)
    assert (repr(twin), twin._repr_mimebundle_()) == (repr(plan), plan._repr_mimebundle_())
