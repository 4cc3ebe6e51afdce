"""The mid-game puzzles, on fresh shuffles: python benchmarks/puzzle_leads.py [answers|traps]"""

import sys
from collections import Counter
from statistics import median

import ft_widget as ft
from ft_widget.coach.contrasts import Contrast
from ft_widget.coach.rollouts import RolloutStats
from ft_widget.engine import Moves, read_steps
from ft_widget.exercises.puzzles import Puzzle, collection
from ft_widget.strategies import AnalysedPlan

SHUFFLES = 1000


def lead(puzzle: Puzzle, other: Moves) -> float:
    """How much more often the answer wins than another turn."""
    start, view, both = puzzle.position, puzzle.position.view(seed=2), []
    for moves in puzzle.solution, other:
        line = tuple(step.move for step in read_steps(start, moves))
        both.append(RolloutStats(view, AnalysedPlan(view, line), stops=()))
        both[-1].sample(SHUFFLES)
    return Contrast(*both).lead


def traps(puzzles: dict[str, Puzzle]) -> None:
    leads = {name: lead(puzzle, puzzle.obvious) for name, puzzle in puzzles.items()}
    print(len(puzzles), dict(Counter(it.theme for it in puzzles.values())))
    print(f"Lead: median {median(leads.values()):.1%}, least {min(leads.values()):.1%}")
    print("Under 10 points:", {name: round(it, 3) for name, it in leads.items() if it < 0.1})


def answers(puzzles: dict[str, Puzzle]) -> None:
    """Where today's `expert` would play otherwise."""
    for name, puzzle in puzzles.items():
        if (verdict := ft.why(puzzle.position, puzzle.solution)).loss:
            print(f"{name}: {lead(puzzle, verdict.best.line):+.1%} over expert's plan", flush=True)


if __name__ == "__main__":
    for part in sys.argv[1:] or ["answers", "traps"]:
        decisions = {name: it for name, it in collection().items() if it.theme}
        {"answers": answers, "traps": traps}[part](decisions)
