import pytest

import ft_widget as ft
from ft_widget.coach import Odds, wilson
from tests.coach.cases import made_up
from tests.tables import after_draws, endgame

START = ft.Position.from_deal(27)


def test_odds_are_seeded_and_never_peek():
    first = ft.odds(START, samples=20)
    assert 0 < first.low < first.chance < first.high < 1
    assert ft.odds(ft.Game(27), samples=20) == ft.odds(START.view().sample(), samples=20) == first
    assert len({ft.odds(START, samples=20, seed=seed) for seed in range(4)}) > 1


def test_odds_agree_with_the_planners_real_games():
    view = after_draws(27, 20).view()
    wins = sum(ft.play_out(view.sample(), "planner").status == "won" for _ in range(40))
    assert 0 < wins < 40
    assert ft.odds(view, samples=100).chance == pytest.approx(wins / 40, abs=0.15)


def test_with_nothing_hidden_the_odds_are_exact():
    endings = set()
    for position in (endgame(seed, 50) for seed in range(12)):
        won = float(ft.solve(position).verdict == "winnable")
        assert ft.odds(position) == Odds(won, won, won)
        endings.add(won)
    assert endings == {0, 1}
    assert ft.odds(endgame(0, 0)) == Odds(1, 1, 1)


def test_odds_read_well():
    assert str(Odds(0.231, 0.19, 0.274)) == "23% (95% interval: 19% to 27%)"
    assert str(Odds(1, 1, 1)) == "100%"


@pytest.mark.parametrize("number", [76, 77, 88, 103])
def test_an_endgame_that_only_the_solver_wins_has_full_odds(number):
    game = ft.puzzle(number).game
    assert ft.odds(game).chance == ft.plans(game)[0].chance == 1


def test_a_bad_number_of_samples_is_refused():
    with pytest.raises(ft.GameError, match="samples must be a whole number from 1 up, not 0"):
        ft.odds(START, samples=0)


@pytest.mark.parametrize("wins", [0, 300])
def test_results_that_all_agree_do_not_look_like_certainty(wins):
    odds, (low, high) = Odds.of(made_up(wins, 300)), wilson(wins, 300)
    assert 0 <= odds.low <= low < high <= odds.high <= 1
