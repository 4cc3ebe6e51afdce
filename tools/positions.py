"""Pick positions from real games for the lessons on the guide's principles.

    python tools/positions.py scan FIRST LAST [PRINCIPLE ...] > candidates
    python tools/positions.py pick COUNT < candidates > finds
    python tools/positions.py write FOLDER < finds

`scan` needs no rollouts. In `planner`'s games it looks for traps that the network thinks much
worse: the obvious plans, and those that a player of the guide sees and counts about as high.
`pick` keeps, for each principle, COUNT positions where it decides and as many exceptions. It tries
the most promising first. `write` makes each a lesson's record, which then needs its words.

In a find, the answer is `expert`'s, and the trap and the obvious plans fail the exam. The answer
leads them all by 8 points, on shuffles that had no part in picking the position. Where
the principle holds, whoever follows the whole guide passes.
"""

import json
import sys
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from itertools import islice, takewhile
from pathlib import Path

from decisions import Find, closest, describe, differing, turns_of

import ft_widget as ft
from ft_widget import search
from ft_widget.coach import (
    Exam,
    count_by_principle,
    deciding_principle,
    judge,
    misleading_principle,
    pattern_of,
)
from ft_widget.coach.contrasts import at_its_best, obvious_plans
from ft_widget.engine import DRAW, WASTE, read_steps
from ft_widget.exercises.puzzles import Puzzle
from ft_widget.search import estimate
from ft_widget.strategies import COUNT, PRINCIPLES, AnalysedPlan, count, expert_line, moves_of
from ft_widget.strategies.looking_ahead import PATTERNS, TABLES, best_turn, sights

LEAD = 0.08
NEAR = 7  # how far a trap may be behind the answer, by the count
TRAP_GAP, OBVIOUS_GAP = 0.06, 0.04  # by the network, before any rollouts are spent
SCREENS = {16: 0.04, 48: 0.08}  # short rollouts, and the lead that is worth going on with
LONGEST = 6  # gestures in the answer, and in the trap


def scan(deal: int, wanted: Collection[str]) -> Iterator[Find]:
    for position, plan in turns_of(deal):
        for start, answer, trap in choices(position, plan):
            lessons = [it for it in lessons_in(answer, trap) if it[0] in wanted]
            if lessons and (promise := promise_of(start.view(), answer, trap)) is not None:
                lines = {"obvious": " ".join(trap.line), "solution": " ".join(answer.line)}
                for name, is_exception in lessons:
                    kind = {"principle": name, "is_exception": is_exception, "promise": promise}
                    yield describe(deal, start) | lines | kind


def choices(
    position: ft.Position, plan: AnalysedPlan
) -> Iterator[tuple[ft.Position, AnalysedPlan, AnalysedPlan]]:
    """The plan with each of its traps, from the position where the two part."""
    view, least = position.view(), count(ft.View(plan.end)) - NEAR
    seen = (it for it in islice(sights(view, PATTERNS), TABLES) if count(it.view) >= least)
    near = (AnalysedPlan(view, (*it.line, DRAW)) for it in seen)
    most = estimate(plan.end) - TRAP_GAP
    for other in dict.fromkeys([*obvious_others(view, plan), *near]):
        if estimate(other.end) <= most:
            pairs = zip(plan.gestures, other.gestures, strict=False)
            shared = moves_of([ours for ours, _ in takewhile(lambda it: it[0] == it[1], pairs)])
            start = position.after(shared)
            both = [AnalysedPlan(start.view(), it.line[len(shared) :]) for it in (plan, other)]
            if all(len(it.gestures) <= LONGEST for it in both):
                yield start, both[0], both[1]


def lessons_in(answer: AnalysedPlan, trap: AnalysedPlan) -> Iterator[tuple[str, bool]]:
    """The principles that two plans show, each with whether they are an exception to it.

    A pattern is out of place if only the trap uses it, whatever the count says.
    """
    ours, theirs = ({pattern_of(it) for it in plan.gestures} for plan in (answer, trap))
    if name := deciding_principle(answer, trap):
        yield name, False
    elif (name := misleading_principle(answer, trap)) in COUNT:
        yield name, True
    yield from ((it, True) for it in PATTERNS if it in theirs - ours)
    if trap.only_draws and answer.gestures[0].source != WASTE:
        yield "wait", True


def promise_of(view: ft.View, answer: AnalysedPlan, trap: AnalysedPlan) -> float | None:
    """Best is a wide gap, with short plans, few terms at stake, and more to do than to draw."""
    obvious = obvious_others(view, answer)
    ends = (at_its_best(it, answer).end for it in (trap, *obvious))
    if (gap := estimate(answer.end) - max(map(estimate, ends))) < OBVIOUS_GAP:
        return None
    ours, theirs = (count_by_principle(it.end) for it in (answer, trap))
    terms = sum(ours[it] != theirs[it] for it in COUNT)
    demerits = len(answer.gestures) + len(trap.gestures) + terms + 3 * answer.only_draws
    return round(min(gap, 0.2) + 0.03 * any(map(trap.ends_like, obvious)) - 0.015 * demerits, 3)


def obvious_others(view: ft.View, answer: AnalysedPlan) -> list[AnalysedPlan]:
    return differing(answer, [*obvious_plans(view), AnalysedPlan(view, (DRAW,))])


def pick(candidates: Iterable[Find], most: int) -> Iterator[Find]:
    """So many of each kind, and no two from one deal."""
    kinds, deals = Counter[object](), set()
    for it in sorted(candidates, key=lambda it: -it["promise"]):
        kind = it["principle"], it["is_exception"]
        if kinds[kind] < most and it["deal"] not in deals and (lead := lead_of(it)):
            kinds[kind] += 1
            deals.add(it["deal"])
            yield it | {"lead": round(lead, 2)}


def lead_of(find: Find) -> float | None:
    """None if it fails a test. The cheap ones come first."""
    view = (position := position_of(find)).view()
    answer, trap = (
        AnalysedPlan(view, tuple(step.move for step in read_steps(position, find[key])))
        for key in ("solution", "obvious")
    )
    others = [trap, *obvious_others(view, answer)]
    finished = [at_its_best(other, answer) for other in others]
    lines = [plan.line for plan in (answer, *finished)]
    for shuffles, least in SCREENS.items():
        ours, *theirs = search.complete(search.assess(view).outlooks(lines, shuffles))
        if ours.chance - max(other.chance for other in theirs) < least:
            return None
    if differing(answer, [AnalysedPlan(view, expert_line(view))]):
        return None
    if (lead := closest(view.view(seed=1), answer, finished, LEAD).lead) < LEAD:
        return None
    contrast = search.complete(judge(view, trap.line, answer.line)).contrast
    name, is_exception = find["principle"], find["is_exception"]
    named = contrast.exception if is_exception else contrast.principle
    if named != name and not (is_exception and name in PATTERNS):
        return None
    exam, by_guide = Exam(view, answer.line, trap.line), best_turn(view, count)
    if not is_exception and by_guide and exam.mark(by_guide.line).state == "failed":
        return None
    return lead if all(exam.mark(other.line).state == "failed" for other in others) else None


def position_of(find: Find) -> ft.Position:
    fields: Find = {key: find.get(key) for key in Puzzle._fields}
    return Puzzle(**fields).position


def record_of(find: Find) -> ft.Game:
    game = ft.Game(position=position_of(find))
    game.tags.update(Source=f"Deal {find['deal']}", Goal="find the best plan", Trap=find["obvious"])
    game.play(find["solution"])
    return game


def main(task: str, first: str, last: str = "", *names: str) -> None:
    if task == "write":
        for find in map(json.loads, sys.stdin):
            record_of(find).save(Path(first, f"{find['principle']}-{find['deal']}.ft"))
        return
    if task == "scan":
        deals = range(int(first), int(last) + 1)
        finds: Iterable[Find] = (it for deal in deals for it in scan(deal, names or PRINCIPLES))
    else:
        finds = pick(map(json.loads, sys.stdin), int(first))
    for find in finds:
        print(json.dumps(find), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
