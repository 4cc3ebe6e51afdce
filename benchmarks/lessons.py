"""How quickly lessons and puzzles judge a try: python benchmarks/lessons.py"""

import random
import statistics
import time

import ft_widget as ft
from ft_widget.exercises import Lesson, puzzles

MOVES = 4  # at random, from the start of each


def main() -> None:
    rng, times = random.Random(0), []
    for name in (*ft.lessons(), *puzzles.names()):
        lesson = Lesson.load(name)
        game = lesson.new_game()
        while game.step < MOVES and game.legal_moves():
            game.play(rng.choice(game.legal_moves()))
            start = time.process_time()
            lesson.judge(lesson.try_in(game))
            times.append(1000 * (time.process_time() - start))
    median, slowest = statistics.median(times), max(times)
    print(f"{len(times)} verdicts: median {median:.1f} ms, slowest {slowest:.0f} ms of CPU time")


if __name__ == "__main__":
    main()
