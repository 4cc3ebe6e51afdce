"""The decisions that are dealt at random, on fresh shuffles: python benchmarks/puzzle_leads.py"""

from collections import Counter
from statistics import median

import ft_widget as ft
from ft_widget import search
from ft_widget.engine import read_steps
from ft_widget.exercises.puzzles import Puzzle, collection

SHUFFLES = 1000


def lead(puzzle: Puzzle) -> float:
    """How much more often the answer wins than the trap, or than `expert`'s plan if it differs."""
    start, turns = puzzle.position, [puzzle.solution, puzzle.obvious]
    if (judgement := ft.why(start, puzzle.solution)).loss:
        turns.append(" ".join(judgement.best.line))
    lines = [tuple(step.move for step in read_steps(start, moves)) for moves in turns]
    ours, *others = search.complete(
        search.assess(start.view(seed=3)).outlooks(lines, SHUFFLES, whole=True)
    )
    return ours.chance - max(it.chance for it in others)


if __name__ == "__main__":
    dealt = {name: it for name, it in collection().items() if it.theme and not it.is_close}
    leads = {name: lead(puzzle) for name, puzzle in dealt.items()}
    print(len(dealt), dict(Counter(it.theme for it in dealt.values())))
    print(f"Lead: median {median(leads.values()):.1%}, least {min(leads.values()):.1%}")
    print("Under 10 points:", {name: round(it, 3) for name, it in leads.items() if it < 0.1})
