import datetime
import random

import numpy as np
import pytest

import ft_widget as ft
from ft_widget.strategies.winnable import DAILY, LEVELS, deals_of, level_of


def test_there_are_a_thousand_deals_of_each_level():
    assert [len(deals_of(level)) for level in LEVELS] == [1000] * 3
    assert len({deal for level in LEVELS for deal in deals_of(level)}) == 3000


@pytest.mark.parametrize("level", LEVELS)
def test_the_solver_wins_them_and_all_but_the_hard_ones_at_once(level):
    solutions = [ft.solve(deal) for deal in deals_of(level)[::200]]
    assert {(it.verdict, it.nodes > 10_000) for it in solutions} == {("winnable", level == "hard")}


@pytest.mark.parametrize("rules", ["josephine", "limited", "lucas"])
@pytest.mark.parametrize("level", LEVELS)
def test_the_relatives_have_winnable_deals_too(rules, level):
    deals = {ft.winnable_deal(level, seed=seed, rules=rules) for seed in range(2)}
    assert len(deals) > 1
    assert {ft.solve(deal, rules=rules).verdict for deal in deals} == {"winnable"}


def test_a_seed_fixes_the_choice():
    assert ft.winnable_deal("easy", seed=3) == ft.winnable_deal("easy", seed=np.int8(3))
    chosen = {ft.winnable_deal(seed=seed) for seed in range(20)}
    assert len(chosen) > 15
    assert chosen <= set(deals_of("medium"))


def test_without_a_seed_it_varies_and_leaves_the_users_random_alone():
    state = random.getstate()
    assert len({ft.winnable_deal("hard") for _ in range(20)}) > 1
    assert random.getstate() == state


@pytest.mark.parametrize("level", ["Easy", "daily", "../solver", None, 1, ["easy"]])
def test_an_unknown_level_is_refused(level):
    with pytest.raises(ft.GameError, match='"easy", "medium" and "hard"'):
        ft.winnable_deal(level)


def test_a_bad_seed_is_refused():
    with pytest.raises(TypeError, match="seed"):
        ft.winnable_deal(seed=1.5)


def test_a_date_has_its_deal_for_ever():
    for date in ("2030-05-17", datetime.date(2030, 5, 17), datetime.datetime(2030, 5, 17, 23, 59)):
        assert ft.daily_deal(date) == 104775
    assert sum(place * deal for place, deal in enumerate(deals_of(DAILY), 1)) == 206_874_940_151


def test_daily_deals_do_not_repeat_for_five_years():
    first = datetime.date(2026, 1, 1)
    assert len({ft.daily_deal(first + datetime.timedelta(days)) for days in range(1827)}) == 1827


def test_the_default_date_is_today():
    before, deal, after = datetime.date.today(), ft.daily_deal(), datetime.date.today()
    assert deal in (ft.daily_deal(before), ft.daily_deal(after))


@pytest.mark.parametrize("date", ["tomorrow", "2030-02-30", 20300517])
def test_a_bad_date_is_refused(date):
    with pytest.raises(ft.GameError, match="is not a date"):
        ft.daily_deal(date)


def test_a_deal_knows_its_level_and_house_rules_have_none():
    deal, house = ft.winnable_deal("hard", seed=1), ft.Rules(columns=9)
    assert (level_of(deal, ft.Rules()), level_of(deal, house)) == ("hard", None)
    with pytest.raises(ft.GameError, match="Only the four named games"):
        ft.winnable_deal(rules=house)
