"""The waits for the coach, by the clock: python benchmarks/waits.py [--beside CHECKOUT]

`--beside` also times an earlier release in the same positions, so only public names are used.
"""

import argparse
import itertools
import json
import os
import random
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from statistics import fmean, median, quantiles
from typing import Any

import ft_widget as ft

POSITIONS = 40


def turns(first: int, each: int) -> Iterator[ft.Game]:
    """So many from each game of `planner` or `cautious`."""
    for deal in itertools.count(first):
        yield from some_turns(deal, "planner" if deal % 3 else "cautious", each)


def some_turns(deal: int, strategy: str, count: int) -> list[ft.Game]:
    """A strategy's game at the start of so many random turns in which a card can move."""
    game, found = ft.play_out(deal, strategy), []
    draws = [step + 1 for step, move in enumerate(game.moves) if move == "draw"]
    for game.step in draws:
        if game.status == "playing" and game.legal_moves() != ["draw"]:
            found.append(game.copy())
    return random.Random(deal).sample(found, min(count, len(found)))


def seconds_for(ask: Callable[[ft.Game], object], game: ft.Game) -> float:
    start = time.perf_counter()
    ask(game)
    return time.perf_counter() - start


def waits(positions: Sequence[tuple[int | None, Sequence[str]]]) -> dict[str, Sequence[float]]:
    """For each question: its seconds in some of these positions, each a deal and its moves."""
    ft.review(ft.play_out(1, "cautious", max_moves=8), progress=False)  # loads the search
    groups: list[dict[str, Callable[[ft.Game], object]]] = [
        {
            "ft.hint": ft.hint,
            "Its reason, after that": lambda game: (it := ft.hint(game)) and it.reason,
        },
        {"ft.plans, with reasons": lambda game: ft.plans(game).rows},
        {"ft.why": lambda game: ft.why(game, game.legal_moves()[0])},
        {"ft.odds": ft.odds},
    ]
    found: dict[str, Sequence[float]] = {}
    for number, asks in enumerate(groups):  # other positions for each, since answers are cached
        games = []
        for deal, moves in positions[POSITIONS * number :][:POSITIONS]:
            games.append(game := ft.Game(deal))
            game.play(moves)
        rows = [[seconds_for(ask, game) for ask in asks.values()] for game in games]
        found |= zip(asks, zip(*rows, strict=True), strict=True)
    return found


def ratio(ours: Sequence[float], theirs: Sequence[float]) -> str:
    """Of the sums, with an interval from resampling the pairs."""
    rng, pairs = random.Random(0), list(zip(ours, theirs, strict=True))
    samples = (zip(*rng.choices(pairs, k=len(pairs)), strict=True) for _ in range(2000))
    low, *_, high = quantiles([sum(one) / sum(other) for one, other in samples], n=40)
    return f"{sum(ours) / sum(theirs):.2f} ({low:.2f} to {high:.2f})"


def run_in(checkout: Path, python: str, arguments: Sequence[str], given: object) -> Any:
    """Run Python with that checkout's package. What it is `given` and what it prints are JSON."""
    env = os.environ | {"PYTHONPATH": str(checkout.resolve())}
    command = [python, "-P", *arguments]  # -P keeps the package in this folder off the path
    return json.loads(subprocess.check_output(command, input=json.dumps(given), text=True, env=env))


def parser_with_beside(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--beside", type=Path, help="the folder of an earlier release")
    parser.add_argument("--python", default=sys.executable, help="a Python that can run it")
    return parser


def report(options: argparse.Namespace) -> None:
    games = itertools.islice(turns(options.first, 4), 4 * POSITIONS)
    positions, older = [(game.deal, game.moves[: game.step]) for game in games], {}
    if options.beside:
        older = run_in(options.beside, options.python, [__file__, "--json"], positions)
    for name, seconds in waits(positions).items():
        usual = f"median {median(seconds):.3f} s, mean {fmean(seconds):.3f} s"
        print(f"{name}: {usual}, 95% {quantiles(seconds, n=20)[-1]:.3f} s")
        if theirs := older.get(name):
            print(f"  against its mean {ratio(seconds, theirs)}, median {median(theirs):.3f} s")


if __name__ == "__main__":
    parser = parser_with_beside(__doc__)
    parser.add_argument("--first", type=int, default=700_001, help="the first deal")
    parser.add_argument(
        "--json", action="store_true", help="time the positions that `--beside` sends"
    )
    options = parser.parse_args()
    print(json.dumps(waits(json.load(sys.stdin)))) if options.json else report(options)
