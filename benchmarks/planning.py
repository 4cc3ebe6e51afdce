"""Win rates and times of planner and expert, in CPU time.

python benchmarks/planning.py planner 10000
python benchmarks/planning.py expert 2000 --workers 2 --rules lucas
python benchmarks/planning.py expert 200 --luck-off 40    # to compare two versions of it
"""

import argparse
import time
from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean, quantiles, stdev
from typing import NamedTuple

from joblib import Parallel, delayed

import ft_widget as ft
from ft_widget import search
from ft_widget.coach import wilson
from ft_widget.strategies import expert_line


class Result(NamedTuple):
    won: bool
    home: int
    seconds: float
    waits: list[float]  # for each move
    gain: float  # over the planner


def play(deal: int, strategy: str, shuffles: int, rules: str | None = None) -> Result:
    search.warm_up()
    moments = [time.process_time()]

    def timed(view: ft.View) -> ft.Hint | None:
        found = ft.hint(view, strategy)
        moments.append(time.process_time())
        return found and ft.Hint(found.move)

    game = ft.play_out(deal, strategy if strategy == "planner" else timed, rules=rules)
    seconds, won = time.process_time() - moments[0], game.status == "won"
    waits, home = [later - earlier for earlier, later in pairwise(moments)], game.position.home
    return Result(won, home, seconds, waits, 0 if strategy == "planner" else gain(game, shuffles))


def gain(game: ft.Game, shuffles: int) -> float:
    """Over the planner on the same deal, or with the luck taken off if there are `shuffles`.

    Then each turn is set against the planner's on fresh shuffles, with the planner to play on.
    The sum of those differences has nearly the same mean as the difference in wins, and less noise.
    """
    won, total = game.status == "won", 0.0
    starts = [0, *(step for step, move in enumerate(game.moves, 1) if move == "draw")]
    for game.step in starts:
        if search.nothing_hidden(game.view()) or not shuffles:
            break
        lines = expert_line(game.view()), search.plans(game.view(), 1)[0]
        if lines[0] != lines[1]:
            ours, theirs = search.complete(
                search.assess(game.view(seed=1)).outlooks(lines, shuffles, whole=True)
            )
            total += fmean(ours.results) - fmean(theirs.results)
    return total + won - (ft.play_out(game.position, "planner").status == "won")


def report(strategy: str, deals: range, games: Sequence[Result]) -> None:
    wins, homes, seconds, waits, gains = zip(*games, strict=True)
    low, high = wilson(sum(wins), len(wins))
    print(f"{strategy} wins {sum(wins):,} of deals {deals[0]:,} to {deals[-1]:,}:", end=" ")
    print(f"{fmean(wins):.1%} ({low:.1%} to {high:.1%})")
    print(
        f"{fmean(homes):.1f} cards home, {fmean(seconds):.3f} s a game, most {max(seconds):.2f} s"
    )
    if strategy != "planner":
        moves = [wait for game in waits for wait in game]
        shares = quantiles(moves, n=100)
        print(f"Moves: 95% in {shares[94]:.2f} s, 99% in {shares[98]:.2f}, most {max(moves):.2f}")
        error = 196 * stdev(gains) / len(gains) ** 0.5
        print(f"{100 * fmean(gains):.1f} ± {error:.1f} points more than planner on the same deals")


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("strategy", choices=["planner", "expert"])
    parser.add_argument("deals", type=int)
    parser.add_argument("--first", type=int, default=1)
    parser.add_argument("--workers", type=int, default=1)
    parser.add_argument("--luck-off", type=int, default=0, metavar="SHUFFLES")
    parser.add_argument("--rules")
    arguments = parser.parse_args()
    strategy, deals = arguments.strategy, range(arguments.first, arguments.first + arguments.deals)
    search.warm_up()
    run = Parallel(n_jobs=arguments.workers, verbose=1)
    games = (delayed(play)(it, strategy, arguments.luck_off, arguments.rules) for it in deals)
    report(strategy, deals, run(games))


if __name__ == "__main__":
    main()
