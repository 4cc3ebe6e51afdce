"""Mine the mid-game puzzles: python tools/decisions.py mine FIRST LAST > finds, then choose < finds

`planner` plays each deal. A turn is a puzzle if `expert`'s plan wins 10 points more than those of
`cautious` and `greedy`, and than every other of the planner's best. The trap is one of the first
two, the planner's second choice, or the same plan with the wrong twin. The last test is on shuffles
that had no part in picking the turn. `mine` reads earlier finds on its input, to know which themes
are full.
"""

import json
import sys
from collections import Counter
from collections.abc import Iterator
from typing import Any

import ft_widget as ft
from ft_widget import search
from ft_widget.coach.contrasts import THEMES, Contrast, finish_turn, obvious_plans
from ft_widget.coach.rollouts import RolloutStats, quick_estimate
from ft_widget.strategies import AnalysedPlan, expert_line

Find = dict[str, Any]

HOPELESS, HOPEFUL = 0.05, 0.17  # by the quick estimate: such a game is left, such a turn examined
LEAD, SURE = 0.10, 2.0  # the lead must be so many standard errors above that
LAPS = (60, 120, 250, 500, 900, 1400)  # shuffles
STOCKS = range(6, 60)
PLANS = 6
PER_THEME = 50
LONGEST = {"easy": 1, "medium": 3, "hard": 9}  # gestures in the plan or in the obvious one


def mine(deal: int, wanted: list[str]) -> Find | None:
    position = ft.Position.from_deal(deal)
    while position.stock_count >= STOCKS.start:
        line = search.plans(view := position.view(), 1)[0]
        if not position.stock_count % 2 and (guess := quick_estimate(view, line, 12)) < HOPELESS:
            return None
        is_worth_it = position.stock_count in STOCKS and guess >= HOPEFUL
        if is_worth_it and (found := examine(view, AnalysedPlan(view, line), wanted)):
            return {
                "deal": deal,
                "tableau": [" ".join(column) for column in position.tableau],
                "waste": " ".join(position.waste),
                "foundations": position.foundations,
                "stock": position.stock_count,
                **found,
            }
        position = position.after(line)
    return None


def examine(view: ft.View, plan: AnalysedPlan, wanted: list[str]) -> Find | None:
    """The cheap tests come first. `wanted` has the rarest theme first."""

    def differing(plans: list[AnalysedPlan]) -> list[AnalysedPlan]:
        by_outcome = {it.outcome: it for it in reversed(plans)}
        return [it for it in reversed(by_outcome.values()) if it.outcome != plan.outcome]

    if len(plan.gestures) > LONGEST["hard"]:
        return None
    obvious = differing(obvious_plans(view))
    planned = differing([AnalysedPlan(view, line) for line in search.plans(view, PLANS)])
    others, tempting = differing([*obvious, *planned]), obvious and obvious + planned[:1]
    if any(finish_turn(view, other, plan) == plan for other in others):
        return None
    contrasts = {other: Contrast.of(view, plan, other) for other in others}
    # Before any shuffle, a theme is known only where the divergence decides it.
    themes = {other: Contrast.of(view, plan, other).theme for other in others}
    traps = [
        it
        for it in others
        if (it in tempting or themes[it] == "wrong twin")
        and themes[it] in (None, "left in the waste", *wanted)
    ]
    ahead = quick_estimate(view, plan.line, 16) - 0.035 if traps else 0
    if ahead < 0.05 or any(quick_estimate(view, other.line, 16) > ahead for other in others):
        return None
    if expert_line(view) != plan.line:
        return None
    for trap in traps:
        contrasts[trap].ours.sample(80)
        contrasts[trap].other.sample(80)
        if contrasts[trap].lead < LEAD:
            return None
    if not (traps := [it for it in traps if contrasts[it].theme in wanted]):
        return None
    if not (lead := least_lead(view.view(seed=1), plan, others)):
        return None
    trap = min(traps, key=lambda it: wanted.index(str(contrasts[it].theme)))
    ours, other = contrasts[trap].ours, contrasts[trap].other
    ours.sample(300)
    other.sample(300)
    size = max(len(plan.gestures), len(trap.gestures) - 1)
    return {
        "level": next((name for name, most in LONGEST.items() if size <= most), "hard"),
        "theme": Contrast(ours, other).blaming_worst_move().theme,
        "obvious": " ".join(trap.line),
        "solution": " ".join(plan.line),
        "lead": round(lead, 2),
    }


def least_lead(view: ft.View, plan: AnalysedPlan, others: list[AnalysedPlan]) -> float:
    """The plan's smallest lead over the others, or 0 if that is not surely enough."""
    ours, leads = RolloutStats(view, plan, stops=()), []
    for other in reversed(others):
        theirs = RolloutStats(view, other, stops=())
        for shuffles in LAPS:
            ours.sample(shuffles)
            theirs.sample(shuffles)
            pair = Contrast(RolloutStats(view, plan, wins=ours.wins[:shuffles]), theirs)
            if pair.lead + pair.error < LEAD + 0.03:
                return 0
            if pair.lead - (SURE if shuffles == LAPS[-1] else 3) * pair.error >= LEAD:
                leads.append(pair.lead)
                break
        else:
            return 0
    return min(leads)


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
