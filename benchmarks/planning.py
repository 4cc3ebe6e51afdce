"""Win rates and times of planner and expert, in CPU time.

python benchmarks/planning.py planner 10000
python benchmarks/planning.py expert 2000 --workers 2
"""

import argparse
import time
from statistics import fmean, stdev

from joblib import Parallel, delayed

import ft_widget as ft
from ft_widget import search
from ft_widget.coach import wilson


def play(deal: int, strategy: str) -> tuple[bool, int, float, bool]:
    """Whether it wins, its cards home, its seconds, and whether the planner wins."""
    search.warm_up()
    start = time.process_time()
    game = ft.play_out(deal, strategy)
    seconds = time.process_time() - start
    rival = game if strategy == "planner" else ft.play_out(deal, "planner")
    return game.status == "won", game.position.home, seconds, rival.status == "won"


def rates(strategy: str, deals: range, workers: int) -> None:
    run = Parallel(n_jobs=workers, verbose=1)
    games = run(delayed(play)(deal, strategy) for deal in deals)
    wins, homes, seconds, rivals = zip(*games, strict=True)
    low, high = wilson(sum(wins), len(wins))
    print(f"{strategy} wins {sum(wins):,} of deals {deals[0]:,} to {deals[-1]:,}:", end=" ")
    print(f"{fmean(wins):.1%} ({low:.1%} to {high:.1%})")
    print(
        f"{fmean(homes):.1f} cards home, {fmean(seconds):.3f} s a game, most {max(seconds):.2f} s"
    )
    if strategy != "planner":
        gains = [100 * (won - rival) for won, rival in zip(wins, rivals, strict=True)]
        error = 1.96 * stdev(gains) / len(gains) ** 0.5
        print(f"{fmean(gains):.1f} ± {error:.1f} points more than planner on the same deals")


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("strategy", choices=["planner", "expert"])
    parser.add_argument("deals", type=int)
    parser.add_argument("--first", type=int, default=1)
    parser.add_argument("--workers", type=int, default=1)
    arguments = parser.parse_args()
    deals = range(arguments.first, arguments.first + arguments.deals)
    search.warm_up()
    rates(arguments.strategy, deals, arguments.workers)


if __name__ == "__main__":
    main()
