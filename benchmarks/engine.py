"""The engine's speed, and the time to import the package: python benchmarks/engine.py"""

import json
import statistics
import subprocess
import sys
import time
from pathlib import Path

import ft_widget as ft

GAMES = Path(__file__).parents[1] / "tests" / "reference" / "games.jsonl"
TIMED_IMPORT = (
    "import time; t = time.perf_counter(); import ft_widget; print(time.perf_counter()-t)"
)
RUNS = 15


def moves_a_second(games: list[tuple[ft.Position, list[str]]]) -> float:
    """Whole games, one move's text to each call of Position.after."""
    start = time.perf_counter()
    for position, moves in games:
        for move in moves:
            position = position.after(move)
    return sum(len(moves) for _, moves in games) / (time.perf_counter() - start)


def import_seconds() -> float:
    """In a new interpreter."""
    return float(subprocess.check_output([sys.executable, "-c", TIMED_IMPORT]))


def main() -> None:
    cases = [json.loads(line) for line in GAMES.read_text().splitlines()]
    games = [(ft.Position.from_deal(case["number"]), case["moves"]) for case in cases] * 20
    rate = statistics.median(moves_a_second(games) for _ in range(RUNS))
    seconds = statistics.median(import_seconds() for _ in range(RUNS))
    print(f"Position.after: {rate:,.0f} moves a second (median of {RUNS}; target 50,000)")
    print(f"import ft_widget: {seconds:.3f} s (median of {RUNS}; target 0.2)")


if __name__ == "__main__":
    main()
