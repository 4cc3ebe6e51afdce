"""ft.plans: real choices, with titles, stages and hints by degrees."""

import itertools
import pickle

import pytest
from hypothesis import given, settings

import ft_widget as ft
from ft_widget import search
from ft_widget.coach import TurnPlans
from ft_widget.coach.alternatives import Plan
from ft_widget.strategies import AnalysedPlan
from ft_widget.texts import LANGUAGES, translate
from tests.coach.cases import among_idle, analysed, keep_the_space, made_up, reshuffled
from tests.tables import endgame, positions

SEVERAL = ft.Position.from_deal(27).after("5-2 7-2 draw")


def test_the_first_is_the_experts_and_the_rest_say_what_they_give_up():
    first, *others = found = ft.plans(position := keep_the_space())
    assert (first.title, first.line) == ("Just draw", ft.hint(position, "expert").line)
    assert [it.chance for it in others] == sorted((it.chance for it in others), reverse=True)
    assert all(it.low < it.chance < it.high for it in found)
    wasteful = next(it for it in others if it.move == "w-9")
    assert "The first plan is better" in wasteful.reason
    assert [row["title"] for row in found.rows] == [it.title for it in found]
    assert len({it.move for it in found}) == len(found)
    assert wasteful.title in found._repr_html_()
    assert ft.plans(reshuffled(position)).rows == found.rows


@settings(max_examples=80, deadline=None, derandomize=True)
@given(positions)
def test_plans_differ_in_title_and_table_and_come_in_stages_of_three_arrows(position):
    found = ft.plans(position, odds=False)
    assert bool(found) == (position.status == "playing")
    assert len({it.view.shape for it in found}) == len(found) <= 4
    for language in LANGUAGES:
        titles = {translate(it.title, language) for it in found}
        assert len(titles) == len(found)
    assert all(len(it.title) <= 48 for it in found)
    for plan in found:
        here = position
        for stage in plan.stages:
            assert len(AnalysedPlan(here, stage.line).gestures) <= 3
            here = here.after(stage.line)
        assert (here, plan.chance) == (position.after(plan.line), None)


def test_a_hint_by_degrees_holds_back_the_card_and_then_the_move():
    plan = analysed(SEVERAL, "w-1 7-1 7-f 7-f draw")
    aim, card, move = Plan(SEVERAL.view(), plan, None, str, str, "en").nudges
    assert (aim, card) == ("Aim: empty column 7.", f"{aim} Start with Q♥ in the waste.")
    assert move.startswith("Empty column 7: move Q♥ onto K♥")


def test_finer_odds_leave_the_order_and_the_reasons_alone():
    choices = TurnPlans(keep_the_space().view(), 2)
    before, rough = [(it.line, it.reason) for it in choices.plans("en")], choices.odds[0]
    assert all(itertools.islice(choices.refine(), 4))
    assert [(it.line, it.reason) for it in choices.plans("en")] == before
    assert choices.odds[0].high - choices.odds[0].low < rough.high - rough.low


def test_the_hint_and_the_plans_quote_the_same_odds():
    first, hint = ft.plans(keep_the_space())[0], ft.hint(keep_the_space())
    assert first.reason == hint.reason
    assert ft.why(keep_the_space(), hint).chance == first.chance


def test_a_strategy_may_return_a_plan_and_it_can_be_pickled():
    plan = ft.plans(SEVERAL, odds=False, language="nb")[0]
    assert ft.hint(SEVERAL, lambda view: plan).line == pickle.loads(pickle.dumps(plan)).line
    assert "kolonne" in plan.reason


def test_a_finished_game_has_no_plans_and_a_bad_count_is_refused():
    assert ft.plans(endgame(0, 0)) == []
    with pytest.raises(ft.GameError, match="count must be a whole number from 1"):
        ft.plans(SEVERAL, 0)


def test_the_panel_does_not_repeat_a_start_that_plans_share():
    choices = TurnPlans(SEVERAL.view(), 4)
    starts = [it.gestures[0] for it in choices.choices]
    shared = [at > 0 and start == starts[0] for at, start in enumerate(starts)]
    assert any(shared)
    assert ["Starts like" in choices.brief(at) for at in range(len(starts))] == shared


def test_the_only_plan_and_an_endgames_plan_have_reasons_too():
    (only,) = ft.plans(among_idle("KH"))
    assert only.reason.startswith("Draw. ")
    assert repr(only).startswith("<Plan: Just draw, ")
    choices = TurnPlans(endgame(1, 6).view(), 2)
    assert list(choices.refine()) == []
    assert choices.brief(0).endswith("This plan wins the game.")


def test_a_plan_that_wins_as_often_as_the_first_is_not_called_worse(monkeypatch):
    def alike(_, lines):
        yield 1
        return [made_up(200)] * len(lines)

    monkeypatch.setattr(search.Assessment, "quoted", alike)
    choices = TurnPlans(keep_the_space().view(), 2)
    assert "%" not in choices.brief(1)
    assert list(choices.plans("en"))[1].reason.endswith("either is fine.")


def test_a_plan_that_clearly_beats_the_first_is_not_called_close(monkeypatch):
    def second_is_better(_, lines):
        yield 1
        return [made_up(100 if it == ("draw",) else 200) for it in lines]

    monkeypatch.setattr(search.Assessment, "quoted", second_is_better)
    reason = list(TurnPlans(keep_the_space().view(), 2).plans("en"))[1].reason
    assert reason.endswith("about 25 more games in 100. This is better than the first plan.")
