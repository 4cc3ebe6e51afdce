"""What ft.solve wins, and what it takes.

python benchmarks/solver.py nodes        # 3,000 deals at the default 500,000 nodes
python benchmarks/solver.py seconds      # 100 deals at 10 s each
python benchmarks/solver.py catalogue    # every winnable deal of Forty Thieves
python benchmarks/solver.py relatives    # the other games' winnable deals that it misses
"""

import sys
import time
from collections import Counter
from collections.abc import Callable, Sequence
from statistics import fmean, median

import ft_widget as ft
from ft_widget import search
from ft_widget.coach import wilson
from ft_widget.engine import FORTY_THIEVES, GAMES
from ft_widget.search import NODES, SolveResult, complete, solve_in_slices
from ft_widget.strategies.winnable import LEVELS, deals_of


def solve_in_ten_seconds(deal: int) -> SolveResult:
    """As `ft.solve` with `seconds=10`, but in CPU time, which a busy machine does not spoil."""
    start = time.process_time()
    position = ft.Position.from_deal(deal)
    return complete(solve_in_slices(position, 10**12, lambda: time.process_time() > start + 10))


def solve_deal(deal: int) -> SolveResult:
    return search.solve(ft.Position.from_deal(deal))


def report(
    name: str, deals: Sequence[int], solve: Callable[[int], SolveResult] = solve_deal
) -> None:
    start = time.process_time()
    solutions = [solve(deal) for deal in deals]
    each = (time.process_time() - start) / len(deals)
    won = [solution for solution in solutions if solution.verdict == "winnable"]
    low, high = wilson(len(won), len(deals))
    print(f"{name}: {dict(Counter(solution.verdict for solution in solutions))}")
    print(f"  won {len(won) / len(deals):.1%} ({low:.1%} to {high:.1%}), {each:.2f} CPU s a deal")
    print(f"  wins: median {median(solution.nodes for solution in won):,.0f} nodes,", end=" ")
    print(f"mean {fmean(len(solution.moves) for solution in won):.0f} moves", flush=True)


def main(part: str = "nodes", first: str = "1") -> None:
    search.warm_up()
    start = int(first)
    if part == "nodes":
        report(f"{NODES:,} nodes", range(start, start + 3000))
    elif part == "seconds":
        report("10 s", range(start, start + 100), solve_in_ten_seconds)
    elif part == "catalogue":
        for level in LEVELS:
            report(level, deals_of(level))
            wins = sum(ft.play_out(deal, "planner").status == "won" for deal in deals_of(level))
            print(f"  planner wins {wins}")
    elif part == "relatives":
        for name, rules in GAMES.items():
            if rules != FORTY_THIEVES:
                deals = [deal for level in LEVELS for deal in deals_of(level, rules)]
                missed = [it for it in deals if not ft.solve(ft.Game(it, rules=rules)).moves]
                print(f"{name}: misses {len(missed)} of {len(deals)} {missed}", flush=True)
    else:
        sys.exit(__doc__)


if __name__ == "__main__":
    main(*sys.argv[1:])
