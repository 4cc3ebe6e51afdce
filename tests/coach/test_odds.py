import itertools

import pytest

import ft_widget as ft
from ft_widget import search
from ft_widget.coach import winning_odds as odds
from ft_widget.texts import translate
from tests.tables import endgame

START = ft.Position.from_deal(27)


def test_odds_are_seeded_and_never_peek():
    first = ft.odds(START, samples=100)
    assert 0 < first.low < first.chance < first.high < 1
    assert ft.odds(ft.Game(27), samples=100) == ft.odds(START.view().sample(), samples=100) == first
    assert len({ft.odds(START, samples=100, seed=seed) for seed in range(4)}) > 1


def test_odds_agree_with_the_planners_real_games():
    view = START.view()
    wins = sum(ft.play_out(view.sample(), "planner").status == "won" for _ in range(80))
    assert ft.odds(view).chance == pytest.approx(wins / 80, abs=0.15)


def test_with_nothing_hidden_the_odds_are_exact():
    endings = set()
    for position in (endgame(seed, 50) for seed in range(12)):
        game = ft.play_out(position, "planner")
        won = float(game.status == "won")
        assert ft.odds(position) == ft.odds(game) == odds.Odds(won, won, won)
        endings.add(won)
    assert endings == {0, 1}


def test_odds_read_well():
    assert str(odds.Odds(0.231, 0.19, 0.274)) == "23% (95% interval: 19% to 27%)"
    assert str(odds.Odds(1, 1, 1)) == "100%"


def test_plans_are_weighed_ever_finer_until_it_ends(monkeypatch):
    monkeypatch.setattr(odds, "_FINEST", 60)
    monkeypatch.setattr(odds.time, "monotonic", itertools.count(step=0.1).__next__)
    first, *_, last = odds.weigh_plans(START.view())
    assert len({plan.line for plan in last}) == len(last) > 1
    assert [plan.chance for plan in last] == sorted((plan.chance for plan in last), reverse=True)
    assert last[0].high - last[0].low < first[0].high - first[0].low
    assert all(
        START.after(plan.line) and translate(plan.reason, "nb") != plan.reason for plan in last
    )


def test_a_finished_game_has_no_plans():
    assert list(odds.weigh_plans(endgame(0, 0).view())) == [[]]


def test_without_numba_odds_and_reviews_name_the_alternative(monkeypatch):
    monkeypatch.setattr(search, "compiled", lambda: False)
    game = ft.Game(27)
    for ask in (ft.odds, ft.review, lambda game: next(odds.weigh_plans(game.view()))):
        with pytest.raises(ft.GameError, match=r"too slow.*Ask planner") as raised:
            ask(game)
        assert "Numba" in translate(raised.value.args[0], "nb")


def test_a_bad_number_of_samples_is_refused():
    with pytest.raises(ft.GameError, match="samples must be a whole number from 1 up, not 0"):
        ft.odds(START, samples=0)
