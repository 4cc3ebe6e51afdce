"""The error rate, its habits and its trend, and the answers that are made of them."""

import copy
import json
import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ft_widget as ft
from ft_widget.coach import Mistake, ReviewSummary
from ft_widget.coach.reviews.errors import MOST_ERROR, Errors, GuidesTurn
from ft_widget.coach.reviews.report import ProgressReport
from ft_widget.engine import FORTY_THIEVES
from ft_widget.strategies import COUNT, PATTERNS, PRINCIPLES, AnalysedPlan, best_turn
from tests.board.page import Page
from tests.coach.cases import keep_the_space


def summary(rate, choices=20, mistakes=(), **habits):
    errors = Errors(choices, rate * choices, {name: it * choices for name, it in habits.items()})
    return ReviewSummary(1, str(FORTY_THIEVES), "lost", 100, errors, 0, 0, list(mistakes))


def games(rate, count, seed=0, **shares):
    rates = [rate * it for it in map(random.Random(seed).gammavariate, [4] * count, [0.25] * count)]
    return [summary(it, **{name: it * share for name, share in shares.items()}) for it in rates]


def report(summaries, language="en", folder=""):
    return ProgressReport(summaries, language, folder)


def test_the_rate_is_a_plain_number_that_weighs_each_choice_alike():
    rate = report([summary(0.01, 30), summary(0.05, 10), summary(0, 0)]).error_rate
    assert (rate, f"{rate:.1%}") == (pytest.approx(0.02), "2.0%")
    assert json.loads(json.dumps(rate)) == rate
    assert copy.deepcopy(rate).high == rate.high


@given(st.lists(st.tuples(st.floats(0, MOST_ERROR), st.integers(1, 60)), min_size=1, max_size=30))
def test_the_habits_and_the_rest_add_up_to_a_rate_inside_its_interval(figures):
    found = report([summary(it, choices, wait=it / 4, doors=it / 2) for it, choices in figures])
    assert sum(found.habits.values()) + found.unexplained == pytest.approx(found.error_rate)
    assert list(found.habits.values()) == sorted(found.habits.values(), reverse=True)
    assert 0 <= found.error_rate.low <= found.error_rate <= found.error_rate.high + 1e-12
    assert "nan" not in found._repr_mimebundle_()["text/html"]


def test_more_games_narrow_the_interval_and_one_game_claims_nothing():
    one, few, many = (report(games(0.03, count, wait=0.9)) for count in (1, 5, 80))
    assert (one.error_rate.low, one.error_rate.high) == (0, MOST_ERROR)
    assert few.error_rate.low < many.error_rate.low < many.error_rate.high < few.error_rate.high
    assert ("Too early" in repr(one), "So far" in repr(one), "likely" in repr(one)) == (1, 1, 0)


def test_with_no_real_choice_there_is_no_rate():
    found = report([summary(0, 0)])
    assert (found.error_rate, found.habits, found.rows[0]["error_rate"]) == (None, {}, None)
    assert "no choice that mattered" in repr(found)


def test_a_change_is_told_and_noise_is_not():
    poor, good = games(0.04, 15), games(0.01, 15, seed=1)
    assert [report(it).trend for it in (poor + good, good + poor)] == ["better", "worse"]
    assert report(poor[:4] + good[:5]).trend is report([summary(0.02)] * 20).trend is None
    assert sum(bool(report(games(0.03, 30, seed)).trend) for seed in range(200)) <= 8


def test_a_habit_is_a_fact_only_if_it_clearly_leads():
    clear = report(games(0.03, 20, wait=0.6, doors=0.1))
    close = report(games(0.03, 10, wait=0.6) + games(0.03, 10, seed=1, doors=0.55))
    assert "most? Going against “Let it wait”" in repr(clear)
    assert "most? So far" in repr(close)


def test_a_habit_that_was_dropped_is_no_longer_what_costs_most():
    found = report(games(0.05, 20, wait=0.8) + games(0.01, 20, doors=0.6))
    assert next(iter(found.habits)) == "wait"
    assert "“Keep doors open”. That is in your latest 20 games." in repr(found)


def test_what_the_notes_keep_saying_is_told_even_beyond_the_guide():
    note = Mistake(0, "draw", "1-2 draw", 0.1, None, "borrow", "borrow")
    assert "“Borrow a space” (6 times)" in repr(report([summary(0.01, mistakes=[note])] * 6))


def test_a_dot_shows_how_many_choices_it_rests_on():
    found = report([summary(0, 2), summary(0.9, 1), summary(0.02, 10), summary(0.02, 40)])
    html = found._repr_mimebundle_()["text/html"]
    assert re.findall(r'(?:<circle [^>]*|h-6z" )opacity="(.*?)"', html) == ["0.40", "0.60"]


def test_the_rate_has_a_scale_only_in_the_game_where_that_was_measured():
    assert "3.3%, and wins 7 games in 100. The guide has 0.8%" in repr(report([summary(0.02)]))
    assert "usual advice" not in repr(report([summary(0.02)._replace(rules="josephine")]))


def test_a_cell_leads_to_practice_and_a_folders_name_stays_text():
    shown = report(games(0.03, 20, wait=0.6), "nb", "<b>")._repr_mimebundle_()["text/html"]
    call = 'ft.practice("&lt;b&gt;", principle="wait", language="nb")'
    assert (call in shown.replace("&quot;", '"'), "Blir jeg bedre?" in shown) == (True, True)


@pytest.mark.parametrize("name", PRINCIPLES)
def test_a_turn_that_goes_without_a_principle_has_overlooked_it(name):
    def score(view):
        return sum(term(view) for it, term in COUNT.items() if it != name)

    def deviations():
        for deal in range(1, 20):
            game = ft.Game(deal)
            while (view := game.view()).stock_count:
                guide = GuidesTurn(view)
                line = best_turn(view, score, patterns=set(PATTERNS) - {name}).line
                if names := guide.overlooked(AnalysedPlan(view, line)):
                    yield names
                game.play(guide.plan.line)

    assert name in next(deviations())


def test_a_wasted_space_is_a_habit_whatever_the_order_of_the_stock():
    position, reports = keep_the_space(), []
    for stock in (position.stock, position.stock[::-1]):
        (game := ft.Game(position=ft.Position.from_table(position, stock))).play("w-9")
        reports.append(ft.progress(game, progress=False))
    assert reports[0].habits == reports[1].habits
    assert next(iter(reports[0].habits)) == ft.review(game).notes[0].topic == "spaces"
    assert reports[0].error_rate == ft.review(game).error_rate > 0


def test_to_give_up_lowers_the_accuracy_and_leaves_the_error_rate():
    (game := ft.Game(position=keep_the_space())).play(ft.hint(game).line)
    review = ft.review(game, progress=False)
    assert (review.error_rate, review.accuracy < 10) == (0, True)
    assert f"100 of 100 so far ({review.accuracy:.0f} if you give up now)" in repr(review)


@given(st.integers(1, 40), st.floats(0, 0.3), st.floats(0, 1))
def test_to_give_up_never_raises_the_accuracy(choices, rate, odds):
    errors = Errors(choices, choices * rate, {})
    assert errors.stopping_at(odds).accuracy <= errors.accuracy


def test_a_newcomers_panel_has_one_thing_to_do():
    page = Page(ft.Board(deal=1, panel="statistics"))
    page.wait()
    html = page.state["_panel_data"]["statistics"]["html"]
    assert (html.count("<h3>"), "Play a game" in html, "<dl" in html) == (1, True, False)
