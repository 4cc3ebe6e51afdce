"""The error rate and the habits: python benchmarks/progress.py [PARTS] [--keep FOLDER]

With no parts it runs all of them, which reviews about 400 games in 20 minutes of one core.
`--keep` stores the reviews, so that a second run takes a minute. In brackets are 95% intervals.
"""

import argparse
import random
from collections.abc import Callable, Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path
from statistics import fmean

from principles import without

import ft_widget as ft
from ft_widget.coach import ReviewSummary, habits_of, review_in_slices
from ft_widget.coach.reviews.cache import ReviewCache, key_of
from ft_widget.coach.reviews.rates import (
    Rate,
    clearly_costs_more,
    error_rate,
    trend_of,
    with_choices,
)
from ft_widget.engine import DRAW
from ft_widget.search import complete
from ft_widget.strategies import PRINCIPLES

STRATEGIES = ("greedy", "cautious", "principled", "planner")  # from the worst to the best
GAMES, HABIT_GAMES, HALF_THE_DRAWS = 30, 20, 32
SAMPLES = 1000

Reviews = Sequence[ReviewSummary]


@cache
def reviewed(name: str, deal: int, draws: int | None = None) -> ReviewSummary:
    """The game of a strategy, or of `principled` without a principle, given up after `draws`."""
    game = ft.play_out(deal, without(name) if name in PRINCIPLES else name)
    if draws and (stops := [at for at, it in enumerate(game.moves, 1) if it is DRAW][draws - 1 :]):
        moves, game = game.moves[: stops[0]], ft.Game(deal)
        game.play(moves)
    return STORE.recall(key_of(game)) or STORE.keep(complete(review_in_slices(game)))


def games_of(name: str, count: int = GAMES, draws: int | None = None) -> list[ReviewSummary]:
    return [reviewed(name, deal, draws) for deal in range(FIRST, FIRST + count)]


def review_deal_by_deal() -> None:
    """Games of one deal share many turns, which the search then has in its cache."""
    for deal in range(FIRST, FIRST + GAMES):
        for name in STRATEGIES:
            reviewed(name, deal, None)
            reviewed(name, deal, HALF_THE_DRAWS)
        for name in PRINCIPLES if deal < FIRST + HABIT_GAMES else ():
            reviewed(name, deal, None)


def rate(games: Reviews) -> Rate:
    return error_rate(with_choices(games))


def show(games: Reviews) -> str:
    return f"{(it := rate(games)):.2%} ({it.low:.2%} to {it.high:.2%})"


def how_often(happens: Callable[[], object], samples: int = SAMPLES) -> float:
    return fmean(bool(happens()) for _ in range(samples))


def some(games: Reviews, count: int) -> list[ReviewSummary]:
    """As another player of the same strength might have played, on other deals."""
    return RNG.choices([it for it in games if it.errors.choices], k=count)


def ranks() -> None:
    for name in STRATEGIES:
        games = games_of(name)
        print(
            f"{name}: {show(games)}, {fmean(it.errors.choices for it in games):.0f} choices a game"
        )
    for worse, better in pairwise(STRATEGIES):
        ranked, apart = games_to_tell_apart(games_of(worse), games_of(better))
        print(f"{worse} and {better}: in order 19 times in 20 after {ranked} games each,")
        print(f"  and with intervals that do not overlap 4 times in 5 after {apart}")


def games_to_tell_apart(worse: Reviews, better: Reviews) -> tuple[int | None, int | None]:
    def fewest(differ: Callable[[Rate, Rate], bool], share: float) -> int | None:
        def is_enough(count: int) -> bool:
            pairs = ((some(worse, count), some(better, count)) for _ in range(SAMPLES))
            return fmean(differ(rate(a), rate(b)) for a, b in pairs) >= share

        return next(filter(is_enough, (*range(1, 20), *range(20, 201, 5))), None)

    return fewest(lambda a, b: a > b, 0.95), fewest(lambda a, b: a.low > b.high, 0.8)


def fairness() -> None:
    """A strategy's rate should not depend on the deal, nor on where the game was given up."""
    for name in STRATEGIES:
        whole, cut = games_of(name), games_of(name, draws=HALF_THE_DRAWS)
        accuracies = (fmean(it.errors.accuracy for it in games) for games in (whole, cut))
        print(f"{name}: whole {show(whole)}, given up half way {show(cut)}")
        print("  mean accuracy: whole {:.0f}, given up half way {:.0f}".format(*accuracies))
        by_odds = sorted(whole, key=lambda it: ft.odds(ft.Game(it.deal or 0), samples=60).chance)
        print(f"  worse deals {show(by_odds[: GAMES // 2])}, better {show(by_odds[GAMES // 2 :])}")
    drawn = [ft.Game(deal) for deal in range(FIRST, FIRST + 10)]
    for game in drawn:
        game.play([DRAW] * game.position.stock_count)
    report = ft.progress(drawn, progress=False)
    each = (it["accuracy"] for it in report.rows)
    print(f"Nothing but draws: {report.error_rate:.2%}, with accuracies", *each)
    for name in STRATEGIES:
        half, full = (reviewed(name, 103922, draws).errors for draws in (HALF_THE_DRAWS, None))
        print(f"{name} on deal 103922: accuracy {full.accuracy}, given up half way {half.accuracy}")


def habits() -> None:
    usual, found = games_of("principled", HABIT_GAMES), []
    for name in PRINCIPLES:
        lacking = games_of(name, HABIT_GAMES)
        found.append((most := grows_most(lacking, usual)) == name)
        again = how_often(lambda: grows_most(some(lacking, HABIT_GAMES), usual) == name, 200)  # noqa: B023
        cost = habits_of(lacking)[name]
        print(f"Without {name}, {most} grows most. {name}: {cost:.3%}; resampled, {again:.0%}")
    print(f"The principle that is left out grows most: {sum(found)} of {len(found)} (target 8)")
    for name in STRATEGIES:
        topics = [it.topic for game in games_of(name) for it in game.mistakes if it.topic]
        notes = sorted(set(topics), key=lambda it: (-topics.count(it), it))[:3]
        costs = [f"{it} {cost:.2%}" for it, cost in habits_of(games_of(name)).items()][:3]
        print(f"{name}: habits {costs}; notes {[f'{it} {topics.count(it)}' for it in notes]}")


def grows_most(games: Reviews, usual: Reviews) -> str:
    now, before = habits_of(games), habits_of(usual)
    growth = {name: now[name] - before[name] for name in PRINCIPLES}
    first, second, *_ = sorted(growth, key=lambda it: -growth[it])
    return first if growth[first] > growth[second] else "no one habit"


def claims() -> None:
    """How often noise is called a trend or a habit, and how soon a real change is seen."""
    for name in STRATEGIES:
        games, looks = with_choices(games_of(name)), []
        for _ in range(SAMPLES):
            RNG.shuffle(games)
            looks.append([bool(trend_of(games[:count])) for count in range(10, len(games) + 1)])
        once, ever = fmean(map(fmean, looks)), fmean(map(any, looks))
        print(f"{name}, shuffled: a trend at {once:.1%} of looks, and at any look in {ever:.1%}")
        print(f"  the interval of 10 games holds the rate of all: {holds(games_of(name), 10):.0%}")
    for before in (10, 20):
        seen = {after: f"{sees_change(before, after):.0%}" for after in (5, 10, 20, 30)}
        print(f"After {before} games as cautious, seen by games as principled: {seen}")
    named = how_often(lambda: names_a_habit(some(games_of("cautious"), 20)))
    print(f"A costliest habit is named where two cost the same: {named:.1%}")


def holds(games: Reviews, count: int) -> float:
    rates = (rate(some(games, count)) for _ in range(SAMPLES))
    return fmean(it.low <= rate(games) <= it.high for it in rates)


def sees_change(before: int, after: int) -> float:
    def sees() -> bool:
        games = some(games_of("cautious"), before) + some(games_of("principled"), after)
        return bool((trend := trend_of(with_choices(games))) and trend.way == "better")

    return how_often(sees)


def names_a_habit(games: Reviews) -> bool:
    """Each game's errors all go to one of two principles, by the toss of a coin."""
    pair = PRINCIPLES[:2]
    tossed = [it._replace(by_principle={RNG.choice(pair): it.total}) for it in with_choices(games)]
    return clearly_costs_more(tossed, *pair) or clearly_costs_more(tossed, *pair[::-1])


if __name__ == "__main__":
    parts = {it.__name__: it for it in (ranks, fairness, habits, claims)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=", ".join(parts))
    parser.add_argument("--first", type=int, default=1, help="the first deal")
    parser.add_argument("--keep", type=Path, help="a folder for the reviews")
    options = parser.parse_args()
    FIRST, STORE, RNG = options.first, ReviewCache(options.keep), random.Random(0)
    if not options.parts:
        review_deal_by_deal()
    for part in options.parts or parts:
        parts[part]()
