"""A review's speed, accuracy and luck: python benchmarks/review.py [games|luck|endgames]"""

import random
import sys
import time
from collections.abc import Iterator
from statistics import fmean, median, stdev

import ft_widget as ft
from ft_widget import search
from ft_widget.exercises.puzzles import collection

DEALS = range(720_001, 720_021)
MORE_DEALS = range(720_021, 720_221)


def thrown_endgames() -> Iterator[tuple[int, ft.Game]]:
    """Each puzzle's solution, left by a move that provably loses, with random play after it."""
    rng = random.Random(0)
    for puzzle in (it for it in collection().values() if not it.stock):
        game, throws = ft.Game(position=puzzle.position), []
        for move in puzzle.solution.split()[:6]:
            for other in game.legal_moves():
                if ft.solve(game.position.after(other), nodes=20_000).verdict == "unwinnable":
                    throws.append((*game.moves, other))
            game.play(move)
        game, moves = ft.Game(position=puzzle.position), rng.choice(throws)
        game.play(moves)
        yield len(moves) - 1, ft.play_out(game, "random", max_moves=30)


def games() -> None:
    lucks = []
    for name in ("greedy", "cautious", "planner", "expert"):
        seconds, reviews = [], []
        for game in (ft.play_out(deal, name) for deal in DEALS):
            start = time.process_time()
            reviews.append(ft.review(game, progress=False))
            seconds.append(time.process_time() - start)
        lucks.append([review.split.luck for review in reviews])
        print(
            f"{name}: accuracy {mean([it.accuracy for it in reviews])},"
            f" {fmean(len(it.notes) for it in reviews):.2f} notes a game,"
            f" play {mean([100 * it.split.play for it in reviews])},"
            f" luck {mean([100 * it for it in lucks[-1]])};"
            f" median {median(seconds):.1f} s, most {max(seconds):.1f} s (target 10 s)",
            flush=True,
        )
    print(f"Luck over all four: {mean([100 * fmean(deal) for deal in zip(*lucks, strict=True)])}")


def luck() -> None:
    """On more deals, since the luck of twenty is the same for every strategy that plays them."""
    played = (ft.play_out(deal, "planner" if deal % 2 else "cautious") for deal in MORE_DEALS)
    found = [100 * ft.review(game, progress=False).split.luck for game in played]
    print(f"Luck in {len(found)} games of planner and cautious: {mean(found)}")


def mean(figures: list[float]) -> str:
    return f"{fmean(figures):.1f} ± {stdev(figures) / len(figures) ** 0.5:.1f}"


def endgames() -> None:
    found = [
        [note.step for note in ft.review(game, progress=False).notes] == [step]
        for step, game in thrown_endgames()
    ]
    print(f"The move that threw an endgame away was found in {sum(found)} of {len(found)}")


if __name__ == "__main__":
    search.warm_up()
    for part in sys.argv[1:] or ["games", "endgames"]:
        {"games": games, "luck": luck, "endgames": endgames}[part]()
