"""What a round gets."""

from collections import Counter
from datetime import date, timedelta
from itertools import pairwise
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ft_widget as ft
from ft_widget.coach import Mistake
from ft_widget.exercises import puzzles
from ft_widget.exercises.drills import mistakes_in
from ft_widget.exercises.practice import choosing
from ft_widget.exercises.practice.choosing import ROUND, choose_round
from ft_widget.records import PracticeLog, Try

TODAY, PUZZLES = date(2026, 3, 1), puzzles.collection()


@pytest.fixture(autouse=True)
def habits(monkeypatch):
    monkeypatch.setattr(choosing, "since_change", list)
    monkeypatch.setattr(choosing, "habits_of", lambda games: {"wait": 0.1} if games else {})


def review_with(deal, loss, topic="breaks"):
    table = ft.Position.from_deal(deal).to_text()
    return SimpleNamespace(mistakes=[Mistake(0, "", "draw", loss, None, None, topic, deal, table)])


def log_of(names, result, days_ago):
    return PracticeLog(tuple(Try(TODAY - timedelta(days_ago), it, result, True) for it in names))


def chosen(log=None, summaries=(), only=None):
    return choose_round(log or PracticeLog(), summaries, TODAY, only).rounds[only or ""].exercises


def test_a_newcomer_gets_easy_ones_on_the_principles_that_are_worth_most():
    found = [PUZZLES[name] for name in chosen()]
    assert len(found) == ROUND
    assert {"spaces", "waste"} < {it.principle for it in found}
    assert all(it.level == "easy" or not puzzles.dealt("easy", None, it.principle) for it in found)


def test_the_costliest_mistakes_come_first_and_puzzles_follow_the_habits():
    reviews = [review_with(deal, deal / 100) for deal in range(1, 21)]
    names = chosen(summaries=reviews)
    assert [it for it in names if it not in PUZZLES] == list(mistakes_in(reviews))[:3]
    assert Counter(PUZZLES[it].principle for it in names if it in PUZZLES)["wait"] >= 2


def test_a_backlog_stays_a_short_round_with_something_new():
    names = chosen(log_of(missed := puzzles.dealt()[:60], "failed", 40), [review_with(1, 0.2)])
    assert (len(names), len(set(names) & set(missed))) == (ROUND, 5)


@pytest.mark.parametrize(("result", "level"), [("solved", "medium"), ("failed", "easy")])
def test_the_level_follows_how_the_player_has_done(result, level):
    log = log_of(puzzles.dealt(principle="waste")[:5], result, 0)
    assert PUZZLES[chosen(log, only="spaces")[0]].level == level


def test_one_principle_can_be_asked_for():
    reviews = [review_with(1, 0.1, "spaces"), review_with(2, 0.2, "waste")]
    due = [puzzles.dealt(principle=it)[0] for it in ("spaces", "waste")]
    names = chosen(log_of(due, "failed", 1), reviews, "spaces")
    assert names[:2] == (due[0], *mistakes_in(reviews[:1]))
    assert {PUZZLES[it].principle for it in names[2:]} == {"spaces"}


def test_when_all_puzzles_are_seen_repeats_come_early_but_not_on_the_same_day():
    every = puzzles.dealt(principle="spaces")
    assert len(chosen(log_of(every, "solved", 1), only="spaces")) == ROUND
    assert chosen(log_of(every, "solved", 0), only="spaces") == ()


def test_an_exercise_that_cannot_be_set_is_passed_over():
    log = log_of(["puzzle-99999", "lesson-1", "twins"], "failed", 1)
    names = chosen(log + PracticeLog(records={"lesson-1": "nonsense"}))
    assert (len(names), set(names) - set(PUZZLES)) == (ROUND, {"twins"})


@given(st.lists(st.sampled_from(["a", "b", "c", None]), min_size=1, max_size=8))
def test_no_principle_comes_twice_in_a_row_if_that_can_be_avoided(principles):
    named = {str(at): it for at, it in enumerate(principles)}
    order = choosing._interleaved(named)
    most = max(Counter(filter(None, principles)).values(), default=0)
    assert sorted(order) == list(named)
    twice = sum(bool(named[a]) and named[a] == named[b] for a, b in pairwise(order))
    assert twice == max(0, 2 * most - len(order) - 1)
