"""How soon the odds come, and how true they are.

python benchmarks/odds.py speed
python benchmarks/odds.py calibration [RULES [DEALS]]
"""

import sys
import time
from collections.abc import Iterator
from statistics import fmean, median

import ft_widget as ft
from ft_widget import search
from ft_widget.coach import wilson

FIFTHS = 5
MOST = 400  # positions in each fifth
SAMPLES, GLANCE = 50, 8  # shuffles for the odds, and to guess which fifth they will be in


def turns(game: ft.Game, every: int) -> Iterator[ft.View]:
    """The view at the start of some turns, while cards are still hidden."""
    draws = [step + 1 for step, move in enumerate(game.moves) if move == "draw"]
    for game.step in draws[:-2:every]:
        yield game.view()


def fifth(chance: float) -> int:
    return min(int(FIFTHS * chance), FIFTHS - 1)


def speed() -> None:
    views = [view for deal in range(1, 6) for view in turns(ft.play_out(deal, "planner"), 8)]
    seconds = []
    for view in views:
        start = time.perf_counter()
        ft.odds(view)
        seconds.append(time.perf_counter() - start)
    print(f"ft.odds: median {median(seconds):.2f} s, most {max(seconds):.2f} s", end=" ")
    print(f"in {len(views)} positions (target 1 s)")


def calibration(rules: str | None = None, deals: str = "1200") -> None:
    """Odds against how the planner's game really ended.

    A game gives a fifth at most one position, so that its results are independent. The middle
    fifths are rare, so a glance on other shuffles skips positions that would not be needed.
    """
    results: list[list[tuple[float, bool]]] = [[] for _ in range(FIFTHS)]
    for deal in range(1, int(deals) + 1):
        game = ft.play_out(deal, "planner", rules=rules)
        won = game.status == "won"
        wanted = {index for index in range(FIFTHS) if len(results[index]) < MOST}
        for view in turns(game, 10):
            quick_verdict = ft.odds(view, samples=GLANCE, seed=1).chance if wanted else 0
            if fifth(quick_verdict) in wanted:
                chance = ft.odds(view, samples=SAMPLES).chance
                if fifth(chance) in wanted:
                    wanted.remove(fifth(chance))
                    results[fifth(chance)].append((chance, won))
    for index, pairs in filter(lambda row: row[1], enumerate(results)):
        chances, wins = zip(*pairs, strict=True)
        low, high = wilson(sum(wins), len(wins))
        print(
            f"{20 * index}-{20 * index + 20}%: {len(pairs)} positions, odds {fmean(chances):.1%},"
            f" won {fmean(wins):.1%} ({low:.1%} to {high:.1%}; target within 5 points)"
        )


if __name__ == "__main__":
    search.warm_up()
    calibration(*sys.argv[2:]) if sys.argv[1:2] == ["calibration"] else speed()
