"""How many of the decisions that are dealt a guess solves: python benchmarks/puzzle_guesses.py"""

from statistics import fmean

import ft_widget as ft
from ft_widget.coach import THEMES
from ft_widget.coach.contrasts import obvious_plans
from ft_widget.engine import DRAW, Line
from ft_widget.exercises import Lesson, puzzles
from ft_widget.strategies import PRINCIPLES, greedy


def guesses(view: ft.View) -> dict[str, Line]:
    cautious_turn, greedy_turn = obvious_plans(view)
    return {
        "draw": (DRAW,),
        "greedy's move": tuple(dict.fromkeys((greedy(view), DRAW))),
        "greedy's turn": greedy_turn.line,
        "cautious's turn": cautious_turn.line,
    }


def solves(lesson: Lesson, line: Line) -> bool:
    (game := lesson.new_game()).play(line)
    return lesson.is_solved_by([lesson.try_in(game)])


def outcomes(name: str) -> dict[str, bool]:
    lesson = Lesson.load(name)
    return {guess: solves(lesson, line) for guess, line in guesses(lesson.start.view()).items()}


if __name__ == "__main__":
    found = {name: outcomes(name) for name in puzzles.dealt()}
    groups = {
        "all": puzzles.dealt(),
        **{it: puzzles.dealt(level=it) for it in puzzles.LEVELS},
        **{it: puzzles.dealt(principle=it) for it in PRINCIPLES},
        **{it: puzzles.dealt(theme=it) for it in THEMES},
    }
    for group, names in groups.items():
        shares = (f"{it} {fmean(found[name][it] for name in names):.0%}" for it in found[names[0]])
        print(f"{group} ({len(names)}): {', '.join(shares)}")
