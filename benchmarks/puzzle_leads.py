"""The mid-game puzzles, on fresh shuffles: python benchmarks/puzzle_leads.py"""

from collections import Counter
from statistics import median

from ft_widget.coach.facts.contrasts import Contrast
from ft_widget.coach.facts.prospects import Prospect
from ft_widget.engine import read_steps
from ft_widget.exercises.puzzles import Puzzle, collection

SHUFFLES = 1000


def lead(puzzle: Puzzle) -> float:
    """Of the answer over the trap."""
    start, both = puzzle.position, []
    for moves in puzzle.solution, puzzle.obvious:
        line = tuple(step.move for step in read_steps(start, moves))
        both.append(Prospect(start.view(seed=2), line, stops=()))
        both[-1].sample(SHUFFLES)
    return Contrast(*both).lead


def main() -> None:
    puzzles = {name: it for name, it in collection().items() if it.theme}
    leads = {name: lead(puzzle) for name, puzzle in puzzles.items()}
    print(len(puzzles), dict(Counter(it.theme for it in puzzles.values())))
    print(f"Lead: median {median(leads.values()):.1%}, least {min(leads.values()):.1%}")
    print("Under 10 points:", {name: round(it, 3) for name, it in leads.items() if it < 0.1})


if __name__ == "__main__":
    main()
