"""Numba and WebAssembly side by side: python benchmarks/runtimes.py [ROUNDS]

Each round starts a new Python and a new Pyodide under Node, so that no plan is remembered.
"""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

import ft_widget as ft
from ft_widget import search


def reviews() -> None:
    for deal in range(107, 110):
        ft.review(ft.play_out(deal, "cautious"), progress=False)


WORK: dict[str, Callable[[], object]] = {
    "8 games of expert": lambda: [ft.play_out(deal, "expert") for deal in range(1, 9)],
    "Odds of 10 deals": lambda: [ft.odds(ft.Game(deal)) for deal in range(11, 21)],
    "20 solves": lambda: [ft.solve(deal) for deal in range(21, 41)],
    "3 reviews": reviews,
}


def seconds() -> dict[str, float]:
    """By the clock, which is all that Pyodide has."""
    search.warm_up()
    taken = {}
    for name, work in WORK.items():
        start = time.perf_counter()
        work()
        taken[name] = time.perf_counter() - start
    return taken


def main(rounds: int) -> None:
    import tqdm

    packages = {"PYTHONPATH": str(Path(tqdm.__file__).parents[1])}
    hosts = [sys.executable], ["node", str(Path(__file__).parents[1] / "js" / "pyodide.mjs")]
    times = [
        [
            json.loads(subprocess.check_output([*host, __file__, "one"], env=os.environ | packages))
            for host in hosts
        ]
        for _ in range(rounds)
    ]
    for name in WORK:
        numba, browser = (median(it[name] for it in each) for each in zip(*times, strict=True))
        ratio = f"{browser / numba:.2f} times (target 2)"
        print(f"{name}: Numba {numba:.2f} s, Pyodide {browser:.2f} s, {ratio}")


if __name__ == "__main__":
    if sys.argv[1:] == ["one"]:
        print(json.dumps(seconds()))
    else:
        main(int(sys.argv[1]) if sys.argv[1:] else 3)
