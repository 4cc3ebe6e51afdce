"""The search's speed, compiled and not, and the time to compile it: python benchmarks/search.py"""

import os
import subprocess
import sys
import tempfile
import time

import ft_widget as ft
from ft_widget.engine import table_of
from ft_widget.search import PATIENCE
from ft_widget.search.kernels.turn import most_nodes
from ft_widget.search.runtimes.workspace import Workspace
from ft_widget.search.weights import judges

WARM_UP = """
import time
from ft_widget import search
start = time.perf_counter()
search.warm_up()
print(time.perf_counter() - start)
"""


def positions_a_second(deals: int, *, plain: bool) -> float:
    """New positions judged in whole games of the planner."""
    space = Workspace(most_nodes(PATIENCE), plain=plain)
    space.weigh(*judges("planner"))
    positions = [ft.Position.from_deal(deal) for deal in range(1, deals + 1)]
    start = time.process_time()
    for position in positions:
        space.load(table_of(position), position.stock)
        space.play(PATIENCE, position.stock_count)
    return space.searched / (time.process_time() - start)


def seconds_to_warm_up(cache: str) -> float:
    environment = {**os.environ, "NUMBA_CACHE_DIR": cache}
    return float(subprocess.check_output([sys.executable, "-c", WARM_UP], env=environment))


def main() -> None:
    with tempfile.TemporaryDirectory() as cache:
        print(f"Compiling: {seconds_to_warm_up(cache):.1f} s (target 20 s)")
        print(f"Loading from the cache: {seconds_to_warm_up(cache):.1f} s")
    print(f"Compiled: {positions_a_second(2000, plain=False):,.0f} positions/s (target 1,000,000)")
    print(f"Uncompiled: {positions_a_second(20, plain=True):,.0f} positions/s")


if __name__ == "__main__":
    main()
