"""Mine and check the mid-game puzzles.

    python tools/decisions.py mine FIRST LAST > finds
    python tools/decisions.py choose < finds
    python tools/decisions.py check

`planner` plays each deal. A turn is a puzzle if `expert`'s plan wins 10 points more than those of
`cautious` and `greedy`, and than every other of the planner's best. The trap is one of the first
two, the planner's second choice, or the same plan with the wrong twin. The last test is on shuffles
that had no part in picking the turn. `mine` reads earlier finds on its input, to know which themes
are full.

`check` measures the leads of the package's puzzles again, and marks those under 10 points as close.
Run it after a change to the planner's models.
"""

import json
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

import ft_widget as ft
from ft_widget import search
from ft_widget.coach.contrasts import THEMES, Contrast, obvious_plans, with_postponed_moves
from ft_widget.engine import read_steps
from ft_widget.exercises.puzzles import DECISIONS, Puzzle, collection
from ft_widget.search import Comparison, estimate
from ft_widget.strategies import AnalysedPlan, expert_line

Find = dict[str, Any]

HOPELESS, HOPEFUL = 0.05, 0.17  # by the network: such a game is left, such a turn examined
LEAD, SURE = 0.10, 2.0  # a new puzzle's lead must be so many standard errors above that
LAPS = (32, 64, 128, 256, 512, 1024)  # shuffles
STOCKS = range(6, 60)
PLANS = 6
PER_THEME = 50
LONGEST = {"easy": 1, "medium": 3, "hard": 9}  # gestures in the plan or in the obvious one


def turns_of(deal: int) -> Iterator[tuple[ft.Position, AnalysedPlan]]:
    """The turns of `planner`'s game that are worth examining, with its plans."""
    position = ft.Position.from_deal(deal)
    while position.stock_count >= STOCKS.start:
        plan = AnalysedPlan(view := position.view(), search.plans(view, 1)[0])
        if (guess := estimate(plan.end)) < HOPELESS:
            return
        if position.stock_count in STOCKS and guess >= HOPEFUL:
            yield position, plan
        position = position.after(plan.line)


def describe(deal: int, position: ft.Position) -> Find:
    """The fields of a Puzzle that give its position."""
    return {
        "deal": deal,
        "tableau": [" ".join(column) for column in position.tableau],
        "waste": " ".join(position.waste),
        "foundations": position.foundations,
        "stock": position.stock_count,
    }


def mine(deal: int, wanted: list[str]) -> Find | None:
    for position, plan in turns_of(deal):
        if found := examine(position.view(), plan, wanted):
            return describe(deal, position) | found
    return None


def examine(view: ft.View, plan: AnalysedPlan, wanted: list[str]) -> Find | None:
    """The cheap tests come first. `wanted` has the rarest theme first."""
    if len(plan.gestures) > LONGEST["hard"]:
        return None
    obvious = differing(plan, obvious_plans(view))
    planned = differing(plan, (AnalysedPlan(view, line) for line in search.plans(view, PLANS)))
    others = differing(plan, [*obvious, *planned])
    if not others or any(estimate(it.end) > estimate(plan.end) - LEAD / 4 for it in others):
        return None
    if expert_line(view) != plan.line or closest(view, plan, others).lead < LEAD:
        return None
    tempting, themes = obvious and obvious + planned[:1], {}
    for other in others:
        contrast = Contrast(view, plan, other, closest(view, plan, [other]))
        theme = contrast.blaming_worst_move().theme
        if theme in wanted and (other in tempting or theme == "wrong twin"):
            themes[other] = theme
    if not themes:
        return None
    figures = closest(view.view(seed=1), plan, others)
    if figures.lead - SURE * figures.error < LEAD:
        return None
    trap = min(themes, key=lambda it: wanted.index(themes[it]))
    size = max(len(plan.gestures), len(trap.gestures) - 1)
    return {
        "level": next((name for name, most in LONGEST.items() if size <= most), "hard"),
        "theme": themes[trap],
        "obvious": " ".join(trap.line),
        "solution": " ".join(plan.line),
        "lead": round(figures.lead, 2),
    }


def differing(plan: AnalysedPlan, others: Iterable[AnalysedPlan]) -> list[AnalysedPlan]:
    """One of each outcome, apart from the plan's own and those that only put its moves off."""
    by_outcome: dict[object, AnalysedPlan] = {}
    for other in others:
        if plan.outcome not in (other.outcome, with_postponed_moves(other, plan).outcome):
            by_outcome.setdefault(other.outcome, other)
    return list(by_outcome.values())


def closest(
    view: ft.View, plan: AnalysedPlan, others: list[AnalysedPlan], lead: float = LEAD
) -> Comparison:
    """The plan against the best of the others, on more shuffles the nearer it is to that `lead`."""
    found: dict[AnalysedPlan, Comparison] = {}
    for shuffles in LAPS:
        lines = [it.line for it in (plan, *others)]
        ours, *theirs = search.complete(search.assess(view).outlooks(lines, shuffles, whole=True))
        found |= {other: Comparison(ours, it) for other, it in zip(others, theirs, strict=True)}
        others = [it for it in others if found[it].lead - 2.5 * found[it].error < lead]
        if not others or any(it.lead + 3 * it.error < lead for it in found.values()):
            break
    return min(found.values(), key=lambda it: it.lead)


def lead_of(puzzle: Puzzle) -> float:
    """How far the answer is ahead of the trap, of the obvious plans and of the planner's best."""
    view = puzzle.position.view(seed=2)  # shuffles that had no part in mining it
    plan, trap = (
        AnalysedPlan(view, tuple(step.move for step in read_steps(puzzle.position, moves)))
        for moves in (puzzle.solution, puzzle.obvious)
    )
    planned = (AnalysedPlan(view, line) for line in [expert_line(view), *search.plans(view, PLANS)])
    return closest(view, plan, differing(plan, [trap, *obvious_plans(view), *planned])).lead


def check() -> None:
    rows = [json.loads(line) for line in DECISIONS.read_text("utf-8").splitlines()]
    puzzles = [(name, it) for name, it in collection().items() if it.theme]
    for row, (name, puzzle) in zip(rows, puzzles, strict=True):
        row.pop("is_close", None)
        if (lead := lead_of(puzzle)) < LEAD:
            row["is_close"] = True
            print(f"{name} leads by {100 * lead:.1f} points", flush=True)
    text = "".join(json.dumps(row, separators=(",", ":")) + "\n" for row in rows)
    DECISIONS.write_text(text, "utf-8", newline="\n")


def choose(finds: list[Find]) -> Iterator[Find]:
    """The clearest of each theme, easiest first, with the themes in turn.

    Those whose answer is just to draw come last in the queue, since that is easy to guess.
    """
    places: Counter[object] = Counter()
    ranked = []
    for find in sorted(finds, key=lambda find: (find["solution"] == "draw", -find.pop("lead"))):
        places[find["theme"]] += 1
        if find["theme"] and places[find["theme"]] <= PER_THEME:
            places[group := (find["theme"], find["level"])] += 1
            ranked.append((list(LONGEST).index(find["level"]), places[group], find))
    return (find for *_, find in sorted(ranked, key=lambda each: each[:2]))


def main(task: str, first: int = 600_001, last: int = 620_000) -> None:
    if task == "check":
        check()
        return
    finds = [] if sys.stdin.isatty() else [json.loads(line) for line in sys.stdin]
    if task == "choose":
        for chosen in choose(finds):
            print(json.dumps(chosen, separators=(",", ":")))
        return
    counts = Counter(find["theme"] for find in finds)
    for deal in range(first, last + 1):
        wanted = sorted((it for it in THEMES if counts[it] < PER_THEME), key=counts.__getitem__)
        if find := mine(deal, wanted):
            counts[find["theme"]] += 1
            print(json.dumps(find), flush=True)


if __name__ == "__main__":
    main(sys.argv[1], *map(int, sys.argv[2:]))
