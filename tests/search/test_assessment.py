"""One assessment: what it may depend on, and how sure it is. Most rollouts here are made up."""

import random
from concurrent.futures import ThreadPoolExecutor

import pytest

import ft_widget as ft
from ft_widget import search
from ft_widget.coach import wilson
from ft_widget.search import expert, outlook
from tests.coach.cases import forget, keep_the_space, line, made_up
from tests.tables import after_draws

DRAW, WASTEFUL = line("draw"), line("w-9 draw")


@pytest.fixture
def make_up(monkeypatch):
    """Rollouts of the two plans, with this loss and this noise. It lists those played."""
    played, view = [], keep_the_space().view()
    worse = search.RolloutStart.of(view, WASTEFUL).position

    def set_up(loss, noise, chance=0.5):
        def rollout(start, shuffle):
            played.append((start, shuffle))
            luck = random.Random(f"{start.position.data} {start.first_shuffle + shuffle}")
            mean = chance - loss * (start.position == worse)
            return search.Rollout(luck.gauss(mean, noise), 1000)

        def roll_out(starts, shuffles):
            yield 1
            return [[rollout(start, it) for it in shuffles] for start in starts]

        monkeypatch.setattr(outlook, "roll_out", roll_out)
        return played

    forget()
    yield set_up
    forget()


def compare(seed=0, **limits):
    assessment = search.assess(keep_the_space().view(seed=seed))
    return search.complete(assessment.compare(DRAW, WASTEFUL, **limits))


def test_an_answer_does_not_depend_on_what_is_cached():
    view = after_draws(101, 50).view()
    plans = search.plans(view, 2)

    def answer(effort):
        assessment = search.assess(view)
        leader = search.complete(assessment.leader(effort))
        found = search.complete(assessment.compare(plans[0], plans[-1], effort=effort))
        return leader, found, search.complete(assessment.quoted(plans))

    efforts, alone = (200_000, 1, 50_000), []
    for effort in efforts:
        forget()
        alone.append(answer(effort))
    forget()
    assert [answer(effort) for effort in efforts] == alone
    forget()
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(answer, efforts)) == alone


def test_more_effort_goes_on_from_less_and_plays_no_rollout_twice(make_up):
    played = make_up(loss=0.04, noise=0.3)
    quick, thorough = compare(effort=search.QUICK), compare()
    assert quick.shuffles < thorough.shuffles
    assert quick.other.results == thorough.other.results[: quick.shuffles]
    assert len(played) == len(set(played)) == 2 * thorough.shuffles


def test_a_caller_who_cares_only_for_blunders_stops_sooner_or_gets_the_same_figure(make_up):
    make_up(loss=0.08, noise=0.2)
    pairs = [(compare(seed, least=0.08), compare(seed)) for seed in range(30)]
    assert all(one == other or one.shuffles < other.shuffles for one, other in pairs)
    assert all(one == other for one, other in pairs if one.is_costly and one.lead >= 0.08)
    assert any(one != other for one, other in pairs)


@pytest.mark.parametrize(("loss", "least", "most"), [(0, 0, 2), (0.1, 97, 100)])
def test_repeated_looks_seldom_invent_a_loss_or_miss_one(make_up, loss, least, most):
    make_up(loss, noise=0.2)
    assert least <= sum(compare(seed).is_costly for seed in range(100)) <= most


def test_the_race_drops_a_plan_that_does_worse_though_it_starts_ahead(make_up):
    played = make_up(loss=0.15, noise=0.2)
    race = expert.race(keep_the_space().view(), {WASTEFUL: 0, DRAW: 500}, search.THOROUGH)
    assert search.complete(race) == DRAW
    assert len(played) < 2 * expert.ROUNDS[-1]


def test_the_race_keeps_within_its_effort(make_up):
    played = make_up(loss=0, noise=0.5)
    search.complete(expert.race(keep_the_space().view(), {WASTEFUL: 0, DRAW: 0}, 40_000))
    assert 0 < len(played) <= 40


@pytest.mark.parametrize("games", [300, 2000])
def test_steadier_rollouts_buy_the_same_precision_with_fewer(make_up, games):
    played = make_up(loss=0, noise=0.2)
    found = search.complete(search.assess(keep_the_space().view()).odds(games))
    assert len(played) < games / 2 < games <= found.games


def test_very_fine_odds_come_from_the_planners_whole_games(monkeypatch):
    monkeypatch.setattr("ft_widget.search.assessment.MOST_SHUFFLES", 10)
    odds = ft.odds(after_draws(101, 56), samples=11)
    assert (odds.low, odds.high) == pytest.approx(wilson(round(11 * odds.chance), 11))


def test_the_interval_of_the_odds_holds_the_truth(make_up):
    make_up(loss=0, noise=0.25, chance=0.3)
    found = [ft.odds(keep_the_space(), seed=seed) for seed in range(100)]
    assert sum(it.low < 0.3 < it.high for it in found) >= 91


def test_whole_games_are_worth_their_number_and_a_few_that_agree_prove_nothing():
    assert made_up(30, 100).games == pytest.approx(100)
    assert not search.Comparison(made_up(2, 4), made_up(0, 4)).is_costly


@pytest.mark.parametrize(("is_cut_short", "is_costly"), [(False, True), (True, False)])
def test_a_small_loss_is_not_clear_from_rollouts_that_are_cut_short(is_cut_short, is_costly):
    plans = (search.Outlook([it] * 1000, is_cut_short=is_cut_short) for it in (0.5, 0.46))
    assert search.Comparison(*plans).is_costly == is_costly


def test_a_chance_near_zero_is_hardly_raised_with_the_level():
    assert made_up(4).on_level(made_up(170), made_up(130)).chance < 0.04


def test_a_lead_is_the_same_on_another_level_though_a_mean_is_below_zero():
    found = search.Comparison(search.Outlook([0.3] * 9), search.Outlook([-0.03] * 9))
    assert found.on_level(made_up(200)).lead == pytest.approx(found.lead)
