"""How true the odds are.

python benchmarks/odds.py error [POSITIONS]             # against whole games of planner
python benchmarks/odds.py calibration [RULES [DEALS]]   # against how its real games end
"""

import itertools
import math
import random
import sys
from collections.abc import Iterator, Sequence
from statistics import fmean, quantiles

import ft_widget as ft
from ft_widget import search
from ft_widget.coach import wilson
from ft_widget.search.rollout import RolloutStart, play_to_the_end

FIRST_DEAL = 730_001
WHOLE_GAMES = 1000
FIFTHS = 5
MOST = 400  # positions in each fifth
SAMPLES = 50


def turns(game: ft.Game) -> Iterator[ft.View]:
    """The view at the start of each turn, while cards are still hidden."""
    draws = [step + 1 for step, move in enumerate(game.moves) if move == "draw"]
    for game.step in draws[:-2]:
        yield game.view()


def won(view: ft.View, seed: int, games: int) -> float:
    """The share of whole games that `planner` wins."""
    start = RolloutStart.of(view.view(seed=seed), search.plans(view, 1)[0])
    return fmean(search.complete(play_to_the_end(start, range(games))))


def open_positions() -> Iterator[ft.View]:
    """At most one from each game of `planner`: it wins between 10% and 90% of 20 games there."""
    for deal in itertools.count(FIRST_DEAL):
        view = random.Random(deal).choice(list(turns(ft.play_out(deal, "planner"))))
        if 0.1 <= won(view, 1, 20) <= 0.9:
            yield view


def error(positions: str = "50") -> None:
    network, odds, within = [], [], []
    for view in itertools.islice(open_positions(), int(positions)):
        truth, found = won(view, 2, WHOLE_GAMES), ft.odds(view)
        network.append(search.estimate(view.after(search.plans(view, 1)[0][:-1])) - truth)
        odds.append(found.chance - truth)
        within.append(found.low <= truth <= found.high)
    print(f"The network: {points(network)} (target 10)")
    print(f"ft.odds: {points(odds)} (target 2.4); its interval holds in {sum(within)}")


def points(errors: Sequence[float]) -> str:
    """The root mean square, with an interval from resampling, and the mean."""
    rng, squares = random.Random(0), [(100 * it) ** 2 for it in errors]
    resampled = [math.sqrt(fmean(rng.choices(squares, k=len(squares)))) for _ in range(2000)]
    low, *_, high = quantiles(resampled, n=40)
    usual = f"{math.sqrt(fmean(squares)):.1f} points off ({low:.1f} to {high:.1f})"
    return f"{usual}, {100 * fmean(errors):+.1f} on average"


def fifth(chance: float) -> int:
    return min(int(FIFTHS * chance), FIFTHS - 1)


def calibration(rules: str | None = None, deals: str = "1200") -> None:
    """Odds against how the planner's game really ended.

    A game gives a fifth at most one position, so that its results are independent. Most fifths are
    rare in some game, so the network skips the positions that would not be needed.
    """
    results: list[list[tuple[float, bool]]] = [[] for _ in range(FIFTHS)]
    for deal in range(FIRST_DEAL, FIRST_DEAL + int(deals)):
        if not (wanted := {index for index in range(FIFTHS) if len(results[index]) < MOST}):
            break
        game = ft.play_out(deal, "planner", rules=rules)
        is_won = game.status == "won"
        for view in itertools.islice(turns(game), deal % 4, None, 4):
            if fifth(search.estimate(view.after(search.plans(view, 1)[0][:-1]))) in wanted:
                chance = ft.odds(view, samples=SAMPLES).chance
                if fifth(chance) in wanted:
                    wanted.remove(fifth(chance))
                    results[fifth(chance)].append((chance, is_won))
    for index, pairs in filter(lambda row: row[1], enumerate(results)):
        chances, wins = zip(*pairs, strict=True)
        low, high = wilson(sum(wins), len(wins))
        print(
            f"{20 * index}-{20 * index + 20}%: {len(pairs)} positions, odds {fmean(chances):.1%},"
            f" won {fmean(wins):.1%} ({low:.1%} to {high:.1%}; target within 5 points)"
        )


if __name__ == "__main__":
    search.warm_up()
    (calibration if sys.argv[1:2] == ["calibration"] else error)(*sys.argv[2:])
