"""Mine and check the mid-game puzzles.

    python tools/decisions.py scan FIRST LAST [PRINCIPLE ...] > candidates
    python tools/decisions.py pick COUNT < candidates
    python tools/decisions.py check

`scan` needs no rollouts. In `planner`'s games it looks for traps: turns that tempt a player who
knows all of the guide but one principle, and that the network thinks much worse.

`pick` tests the most promising first, and adds those that pass to the package's puzzles, until
COUNT are dealt for each principle and level, not counting those that a bare draw solves.

`check` measures the leads again, and marks those under 10 points as close. It also gives each
puzzle the principle that the coach now names. Run it after a change to the planner or the guide.
"""

import json
import sys
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from itertools import islice, takewhile

import ft_widget as ft
from ft_widget import search
from ft_widget.coach import Exam, count_by_principle, deciding_principle, judge, pattern_of
from ft_widget.coach.contrasts import Contrast, at_its_best, obvious_plans
from ft_widget.engine import DRAW, read_steps
from ft_widget.exercises.puzzles import DECISIONS, Puzzle, collection
from ft_widget.search import Comparison, estimate
from ft_widget.strategies import COUNT, PRINCIPLES, AnalysedPlan, count, expert_line, moves_of
from ft_widget.strategies.looking_ahead import PATTERNS, TABLES, sights, wait

HOPELESS, HOPEFUL, WON = 0.05, 0.2, 0.985  # by the network
STOCKS = range(6, 60)
NEAR = 14  # how far a trap may be behind the answer, by the count
LEAST_GAP, WIDE_GAP = 0.08, 0.25  # by the network: worth testing, and as promising as any
LEAD, SURE = 0.10, 2.5  # a new puzzle's lead must be so many standard errors above that
SCREENS = {16: 0.08, 48: 0.14}  # short rollouts, and the lead that is worth going on with
LAPS = (64, 128, 256, 512, 1024)  # whole rollouts
LONGEST = {"easy": 1, "medium": 3, "hard": 7}  # gestures in the answer or in the trap


def turns_of(deal: int) -> Iterator[tuple[ft.Position, AnalysedPlan]]:
    """The turns of `planner`'s game that are worth examining, with its plans."""
    position = ft.Position.from_deal(deal)
    while position.stock_count >= STOCKS.start:
        plan = AnalysedPlan(view := position.view(), search.plans(view, 1)[0])
        if not HOPELESS < (guess := estimate(plan.end)) < WON:
            return
        if position.stock_count in STOCKS and guess >= HOPEFUL and not plan.only_draws:
            yield position, plan
        position = position.after(plan.line)


def tempting(plan: AnalysedPlan, wanted: Collection[str]) -> Iterator[tuple[str, AnalysedPlan]]:
    """For each principle, the turns that a player who lacks it likes about as much as the plan."""
    view, used = ft.View(plan.table), {"wait", *COUNT, *map(pattern_of, plan.gestures)}
    if not (names := used.intersection(wanted)):
        return
    ours, chance = count_by_principle(plan.end), estimate(plan.end)
    for sight in islice(sights(view, PATTERNS), TABLES):
        terms = count_by_principle(sight.view)
        lead = sum(ours.values()) - sum(terms.values())
        if lead > NEAR or chance - estimate(sight.view) < LEAST_GAP:
            continue
        for name in sorted(names):
            if name not in COUNT or 0 <= lead <= ours[name] - terms[name] > 0:
                end = sight if name == "wait" else wait(sight)
                yield name, AnalysedPlan(view, (*end.line, DRAW))


def scan(deal: int, wanted: Collection[str]) -> Iterator[tuple[float, Puzzle]]:
    """Each candidate, after how promising it is."""
    for position, plan in turns_of(deal):
        for name, other in dict.fromkeys(tempting(plan, wanted)):
            gap = estimate(plan.end) - estimate(at_its_best(other, plan).end)
            for start, answer, trap in starts(position, plan, other) if gap >= LEAST_GAP else ():
                level = level_of(name, answer, trap)
                if level and name == deciding_principle(answer, trap):
                    promise = round(min(gap, WIDE_GAP) - drawbacks(answer, trap), 3)
                    yield promise, describe(deal, start, level, name, answer, trap)


def drawbacks(answer: AnalysedPlan, trap: AnalysedPlan) -> float:
    """A trap tempts less the longer it is, and the lower it counts."""
    longer = len(trap.gestures) - len(answer.gestures)
    lower = count(ft.View(answer.end)) - count(ft.View(trap.end))
    return 0.02 * max(longer, 0) + 0.006 * max(lower, 0)


def starts(
    position: ft.Position, plan: AnalysedPlan, other: AnalysedPlan
) -> Iterator[tuple[ft.Position, AnalysedPlan, AnalysedPlan]]:
    """The two plans from the start of the turn, and from each gesture that they share."""
    pairs = zip(plan.gestures[:-1], other.gestures, strict=False)
    shared = [ours for ours, _ in takewhile(lambda it: it[0] == it[1], pairs)]
    for done in range(len(shared) + 1):
        view = (start := position.after(made := moves_of(shared[:done]))).view()
        answer, trap = (AnalysedPlan(view, it.line[len(made) :]) for it in (plan, other))
        yield start, answer, trap


def level_of(principle: str, answer: AnalysedPlan, trap: AnalysedPlan) -> str | None:
    setting_up = principle in ("borrow", "switch", "breaks")  # that gesture could wait if alone
    size = max(len(answer.gestures) - setting_up, len(trap.gestures) - 1)
    return next((name for name, most in LONGEST.items() if size <= most), None)


def describe(
    deal: int, start: ft.Position, level: str, name: str, answer: AnalysedPlan, trap: AnalysedPlan
) -> Puzzle:
    return Puzzle(
        level=level,
        deal=deal,
        tableau=[" ".join(column) for column in start.tableau],
        waste=" ".join(start.waste),
        foundations=dict(start.foundations),
        obvious=" ".join(trap.line),
        solution=" ".join(answer.line),
        stock=start.stock_count,
        principle=name,
    )


def pick(candidates: Iterable[tuple[float, Puzzle]], most: int) -> Iterator[Puzzle]:
    """No two are from one deal."""
    dealt = [it for it in collection().values() if not it.is_close and it.solution != DRAW]
    counts = Counter((it.principle, it.level) for it in dealt)
    deals, tested = {it.deal for it in collection().values()}, set()
    for _, it in sorted(candidates, key=lambda it: -it[0]):
        kind, turn = (it.principle, it.level), (it.deal, it.stock, it.principle, it.level)
        if counts[kind] < most and it.deal not in deals and turn not in tested:
            tested.add(turn)
            if passed := tested_puzzle(it):
                counts[kind] += 1
                deals.add(it.deal)
                yield passed


def tested_puzzle(puzzle: Puzzle) -> Puzzle | None:
    """With its theme, or None if it fails a test. The cheap ones come first."""
    view, (answer, trap) = puzzle.position.view(), plans_of(puzzle)
    if any(it.outcome == answer.outcome for it in obvious_plans(view)):
        return None
    others = list(dict.fromkeys([trap, *obvious_plans(view), AnalysedPlan(view, (DRAW,))]))
    lines = [answer.line, *(at_its_best(it, answer).line for it in others)]
    for shuffles, least in SCREENS.items():
        ours, trapped, *rest = search.complete(search.assess(view).outlooks(lines, shuffles))
        if ours.chance < max([trapped.chance + least, *(it.chance + least / 2 for it in rest)]):
            return None
    contrast = contrast_in(puzzle)
    if contrast.principle != puzzle.principle or not contrast.theme or is_beaten(puzzle):
        return None
    exam, figures = Exam(view, answer.line), lead_of(puzzle, seed=1)
    if figures.lead - SURE * figures.error < LEAD:
        return None
    fails = all(exam.mark(it.line).state == "failed" for it in others)
    return puzzle._replace(theme=contrast.theme) if fails else None


def plans_of(puzzle: Puzzle) -> tuple[AnalysedPlan, AnalysedPlan]:
    """Its answer, and its trap."""
    answer, trap = (
        AnalysedPlan(start.view(), tuple(step.move for step in read_steps(start, moves)))
        for start in [puzzle.position]
        for moves in (puzzle.solution, puzzle.obvious)
    )
    return answer, trap


def contrast_in(puzzle: Puzzle) -> Contrast:
    """As the coach has it when it explains the answer."""
    answer, trap = plans_of(puzzle)
    critique = search.complete(judge(puzzle.position.view(), trap.line, answer.line))
    return critique.contrast.blaming_worst_move()


def is_beaten(puzzle: Puzzle) -> bool:
    """Is `expert`'s plan clearly better than the answer?"""
    view = puzzle.position.view()
    return search.complete(judge(view, plans_of(puzzle)[0].line, expert_line(view))).is_costly


def lead_of(puzzle: Puzzle, seed: int) -> Comparison:
    """The answer against the trap at its best, on more shuffles the nearer it is to 10 points."""
    (answer, trap), assessment = plans_of(puzzle), search.assess(puzzle.position.view(seed=seed))
    for shuffles in LAPS:
        lines = [answer.line, at_its_best(trap, answer).line]
        found = Comparison(*search.complete(assessment.outlooks(lines, shuffles, whole=True)))
        if abs(found.lead - LEAD) > SURE * found.error:
            break
    return found


def checked(puzzle: Puzzle) -> Puzzle:
    """A close puzzle stays so. The shuffles had no part in picking it."""
    if puzzle.is_close or lead_of(puzzle, seed=2).lead < LEAD or is_beaten(puzzle):
        return puzzle._replace(is_close=True, principle=None)
    return puzzle._replace(principle=contrast_in(puzzle).topic)


def line_of(puzzle: Puzzle) -> str:
    defaults = Puzzle._field_defaults
    fields = {key: it for key, it in puzzle._asdict().items() if defaults.get(key, ...) != it}
    return json.dumps(fields, separators=(",", ":")) + "\n"


def main(task: str, first: str = "", last: str = "", *names: str) -> None:
    if task == "scan":
        for deal in range(int(first), int(last) + 1):
            for found in scan(deal, names or PRINCIPLES):
                print(json.dumps(found), flush=True)
    elif task == "pick":
        candidates = [(promise, Puzzle(*it)) for promise, it in map(json.loads, sys.stdin)]
        for puzzle in pick(candidates, int(first)):
            with DECISIONS.open("a", encoding="utf-8", newline="\n") as file:
                file.write(line_of(puzzle))
    else:
        lines = [line_of(checked(it)) for it in collection().values() if it.stock]
        DECISIONS.write_text("".join(lines), "utf-8", newline="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
