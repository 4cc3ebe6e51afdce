"""A review's speed, its false alarms and its endgames: python benchmarks/review.py"""

import itertools
import random
import time
from collections.abc import Iterator
from statistics import median

import ft_widget as ft
from ft_widget import search
from ft_widget.exercises.puzzles import collection

WON_GAMES, OTHER_GAMES = 10, 2


def won_by_expert() -> Iterator[ft.Game]:
    """Only deals that the solver wins quickly are tried, since expert is slow to lose the rest."""
    deals = (deal for deal in itertools.count(1) if ft.solve(deal, nodes=50_000).moves)
    return (game for deal in deals if (game := ft.play_out(deal, "expert")).status == "won")


def thrown_endgames() -> Iterator[tuple[int, ft.Game]]:
    """Each puzzle's solution, left by a move that provably loses, with random play after it."""
    rng = random.Random(0)
    for puzzle in collection().values():
        game, throws = ft.Game(position=puzzle.position), []
        for move in puzzle.solution.split()[:6]:
            for other in game.legal_moves():
                if ft.solve(game.position.after(other), nodes=20_000).verdict == "unwinnable":
                    throws.append((*game.moves, other))
            game.play(move)
        game, moves = ft.Game(position=puzzle.position), rng.choice(throws)
        game.play(moves)
        yield len(moves) - 1, ft.play_out(game, "random", max_moves=30)


def timed_reviews(name: str, games: list[ft.Game]) -> None:
    seconds, notes = [], 0
    for game in games:
        start = time.process_time()
        notes += len(ft.review(game, progress=False).notes)
        seconds.append(time.process_time() - start)
    print(f"{len(games)} {name}: {notes / len(games):.2f} notes a game;", end=" ")
    print(f"median {median(seconds):.1f} s, most {max(seconds):.1f} s (target 20 s)", flush=True)


def main() -> None:
    search.warm_up()
    found = [
        [note.step for note in ft.review(game, progress=False).notes] == [step]
        for step, game in thrown_endgames()
    ]
    print(
        f"The move that threw an endgame away was found in {sum(found)} of {len(found)}", flush=True
    )
    timed_reviews("won expert games", list(itertools.islice(won_by_expert(), WON_GAMES)))
    for name in ("greedy", "cautious"):
        timed_reviews(f"{name} games", [ft.play_out(1 + n, name) for n in range(OTHER_GAMES)])


if __name__ == "__main__":
    main()
