"""The waits for the coach, by the clock: python benchmarks/waits.py [FIRST_DEAL]

It uses only public names, so PYTHONPATH can point it at an earlier release.
"""

import itertools
import random
import sys
import time
from collections.abc import Callable, Iterator
from statistics import fmean, median, quantiles

import ft_widget as ft

POSITIONS = 100


def turns(first: int, each: int) -> Iterator[ft.Game]:
    """So many from each game of `planner` or `cautious`, in which a card can move."""
    for deal in itertools.count(first):
        game, found = ft.play_out(deal, "planner" if deal % 3 else "cautious"), []
        draws = [step + 1 for step, move in enumerate(game.moves) if move == "draw"]
        for game.step in draws:
            if game.status == "playing" and game.legal_moves() != ["draw"]:
                found.append(game.copy())
        yield from random.Random(deal).sample(found, min(each, len(found)))


def seconds_for(ask: Callable[[ft.Game], object], game: ft.Game) -> float:
    start = time.perf_counter()
    ask(game)
    return time.perf_counter() - start


def main(first: str = "700001") -> None:
    groups: list[dict[str, Callable[[ft.Game], object]]] = [
        {
            "ft.hint": ft.hint,
            "Its reason, after that": lambda game: (it := ft.hint(game)) and it.reason,
        },
        {"ft.plans": ft.plans, "Their reasons, after that": lambda game: ft.plans(game).rows},
        {"ft.plans, with reasons": lambda game: ft.plans(game).rows},
        {"ft.why": lambda game: ft.why(game, game.legal_moves()[0])},
        {"ft.odds": ft.odds},
        {"ft.plans with no odds": lambda game: ft.plans(game, odds=False)},
    ]
    for number, asks in enumerate(groups):  # other deals for each, since answers are cached
        games = itertools.islice(turns(int(first) + 100 * number, 4), POSITIONS)
        rows = [[seconds_for(ask, game) for ask in asks.values()] for game in games]
        for name, seconds in zip(asks, zip(*rows, strict=True), strict=True):
            usual = f"median {median(seconds):.3f} s, mean {fmean(seconds):.3f} s"
            print(f"{name}: {usual}, 95% {quantiles(seconds, n=20)[-1]:.3f} s", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
