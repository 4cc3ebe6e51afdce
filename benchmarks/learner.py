"""A simulated learner does one round of practice a day for 60 days. It takes half a minute.

It knows every other principle. Each try at an exercise makes a miss there less likely.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Callable
from datetime import date, timedelta
from statistics import fmean, median
from typing import NamedTuple

from ft_widget.exercises import Round
from ft_widget.records import MyGames
from ft_widget.strategies import PRINCIPLES

DAYS, SEEDS = 60, range(5)
KNOWN = PRINCIPLES[::2]
MISSES = {True: 0.05, False: 0.7}  # the chance at first sight, where the principle is known or not
LEARNING = 0.5  # each try multiplies that chance by this
AFTER = {
    "a miss": [False],
    "a miss and a solve": [False, True],
    "a miss and two solves": [False, True, True],
    "a solve at first sight": [True],
}

# By how many days the clock is wrong on each day.
CLOCKS: dict[str, Callable[[int], int]] = {
    "right": lambda day: 0,
    "set back a year on day 30": lambda day: -365 * (day >= 30),
    "ten years ahead on day 20": lambda day: 3650 * (day == 20),
}


class Met(NamedTuple):
    day: int
    solved: bool


History = dict[str, list[Met]]


def simulate(seed: int, clock: Callable[[int], int] = CLOCKS["right"]) -> History:
    rng, my_games, history = random.Random(seed), MyGames(), defaultdict[str, list[Met]](list)
    for day in range(DAYS):
        today = date(2026, 1, 1) + timedelta(day + clock(day))
        my_games.practice.today = today.replace  # type: ignore[method-assign]
        practice = Round(my_games)
        while not practice.is_over:
            lesson = practice.lesson
            earlier = history[lesson.name]
            solved = rng.random() > MISSES[lesson.principle in KNOWN] * LEARNING ** len(earlier)
            earlier.append(Met(day, solved))
            practice.note(lesson, "solved" if solved else "failed")
            practice.go_on()
    return history


def waits(history: History, *results: bool) -> list[int]:
    """The days until an exercise came back, where its first tries had these results."""
    count = len(results)
    return [
        tries[count].day - tries[count - 1].day
        for tries in history.values()
        if tries[count:] and tuple(it.solved for it in tries[:count]) == results
    ]


def repeats(history: History, *, missed: bool) -> list[int]:
    """How often each exercise of the first 30 days came back, if it was ever missed or never."""
    early = (tries for tries in history.values() if tries[0].day < DAYS // 2)
    return [len(tries) - 1 for tries in early if missed != all(it.solved for it in tries)]


def forgotten(history: History) -> int:
    """Exercises whose last try was a miss over a week before the end."""
    return sum(not it[-1].solved and it[-1].day < DAYS - 7 for it in history.values())


if __name__ == "__main__":
    for name, clock in CLOCKS.items():
        runs = [simulate(seed, clock) for seed in SEEDS]
        print(f"The clock is {name}:")
        for words, results in AFTER.items():
            days = [it for run in runs for it in waits(run, *results)]
            print(f"  back after {words}: median {median(days):g} days, at most {max(days)}")
        for words, missed in ("missed", True), ("never missed", False):
            counts = [it for run in runs for it in repeats(run, missed=missed)]
            print(f"  repeats of what was {words}: {fmean(counts):.1f}, of {len(counts)} exercises")
        sizes = [Counter(it.day for tries in run.values() for it in tries) for run in runs]
        print(f"  exercises a day: {sorted({it for each in sizes for it in each.values()})}")
        print(f"  exercises met: {fmean(map(len, runs)):.0f}")
        print(f"  misses that never came back: {sum(map(forgotten, runs))}")
