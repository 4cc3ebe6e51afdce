"""Mine and check the mid-game puzzles.

    python tools/decisions.py scan FIRST LAST [PRINCIPLE ...] > candidates
    python tools/decisions.py pick COUNT [lenient] < candidates
    python tools/decisions.py check
    python tools/decisions.py guess

`scan` needs no rollouts. In `planner`'s games it looks for traps: turns that tempt a player who
knows all of the guide but one principle, and that the network thinks much worse.

`pick` tests the most promising first, and adds those that pass to the package's puzzles, until
COUNT are dealt for each principle and level, not counting those whose answer is to draw. A puzzle
that a guess solves passes only if it is `lenient`, which is for principles with few candidates.

`check` measures the leads again, and marks those under 10 points as close. It also gives each
puzzle the principle that the coach now names. Run it after a change to the planner or the guide.

`guess` prints how many of the puzzles that are dealt each guess solves.
"""

import json
import sys
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from itertools import takewhile
from statistics import fmean

import ft_widget as ft
from ft_widget import search
from ft_widget.coach import Exam, count_by_principle, deciding_principle, judge, pattern_of
from ft_widget.coach.contrasts import Contrast, at_its_best, obvious_plans
from ft_widget.engine import DRAW, Line, read_steps
from ft_widget.exercises.puzzles import DECISIONS, Puzzle, collection, dealt
from ft_widget.search import Comparison, estimate
from ft_widget.strategies import (
    COUNT,
    PRINCIPLES,
    AnalysedPlan,
    count,
    expert_line,
    greedy,
    moves_of,
)
from ft_widget.strategies.looking_ahead import sights

HOPELESS, HOPEFUL, WON = 0.05, 0.25, 0.985  # by the network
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
        if position.stock_count in STOCKS and guess >= HOPEFUL:
            yield position, plan
        position = position.after(plan.line)


def traps(plan: AnalysedPlan, wanted: Collection[str]) -> Iterator[AnalysedPlan]:
    """Turns that seem much worse, but would tempt a player who lacks one of those principles."""
    view, ours, chance = ft.View(plan.table), count_by_principle(plan.end), estimate(plan.end)
    has_pattern = any(it in wanted for it in ("wait", *map(pattern_of, plan.gestures)))
    if not has_pattern and not any(it in wanted for it in COUNT):
        return
    for sight in sights(view):
        gaps = {name: ours[name] - it for name, it in count_by_principle(sight.view).items()}
        lead = sum(gaps.values())
        has_term = any(0 <= lead <= gap > 0 for name, gap in gaps.items() if name in wanted)
        is_near = has_term or (has_pattern and lead <= NEAR)
        if is_near and chance - estimate(sight.view) >= LEAST_GAP:
            yield AnalysedPlan(view, (*sight.line, DRAW))


def scan(deal: int, wanted: Collection[str]) -> Iterator[tuple[float, Puzzle]]:
    """Each candidate, after how promising it is."""
    for position, plan in turns_of(deal):
        for other in traps(plan, wanted):
            if len(other.gestures) > len(plan.gestures) + 2:
                continue
            name = deciding_principle(plan, at_its_best(other, plan))
            if name and name in wanted and (gap := gap_to(plan, other)) >= LEAST_GAP:
                for start, answer, trap in starts(position, plan, other):
                    if level := level_of(name, answer, trap):
                        promise = round(min(gap, WIDE_GAP) - drawbacks(answer, trap), 3)
                        yield promise, describe(deal, start, level, name, answer, trap)


def gap_to(plan: AnalysedPlan, other: AnalysedPlan) -> float:
    return estimate(plan.end) - estimate(at_its_best(other, plan).end)


def drawbacks(answer: AnalysedPlan, trap: AnalysedPlan) -> float:
    """A good trap counts nearly as high and differs in few cards, and a bare draw will not do."""
    lower = count(ft.View(answer.end)) - count(ft.View(trap.end))
    cards = {card for card, _ in answer.destinations.items() ^ trap.destinations.items()}
    draw_will_do = gap_to(answer, AnalysedPlan(answer.table, (DRAW,))) < LEAST_GAP
    return 0.005 * max(lower, 0) + 0.01 * max(len(cards) - 2, 0) + 0.06 * draw_will_do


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


def pick(
    candidates: Iterable[tuple[float, Puzzle]], most: int, *, lenient: bool
) -> Iterator[Puzzle]:
    """No two are from one deal."""
    known = [collection()[name] for name in dealt()]
    counts = Counter((it.principle, it.level) for it in known if it.solution != DRAW)
    deals, tested = {it.deal for it in collection().values()}, set()
    for _, it in sorted(candidates, key=lambda it: -it[0]):
        kind, turn = (it.principle, it.level), (it.deal, it.stock, it.principle, it.level)
        if counts[kind] < most and it.deal not in deals and turn not in tested:
            tested.add(turn)
            if passed := tested_puzzle(it, [] if lenient else guesses(it).values()):
                counts[kind] += 1
                deals.add(it.deal)
                yield passed


def guesses(puzzle: Puzzle) -> dict[str, Line]:
    """Turns that take no thought."""
    cautious_turn, greedy_turn = obvious_plans(view := puzzle.position.view())
    return {
        "draw": (DRAW,),
        "greedy's move": tuple(dict.fromkeys((greedy(view), DRAW))),
        "greedy's turn": greedy_turn.line,
        "cautious's turn": cautious_turn.line,
    }


def solves(puzzle: Puzzle, line: Line) -> bool:
    answer, trap = plans_of(puzzle)
    return Exam(puzzle.position.view(), answer.line, trap.line).mark(line).state == "solved"


def tested_puzzle(puzzle: Puzzle, worse: Collection[Line]) -> Puzzle | None:
    """With its theme, or None if it fails a test. The cheap ones come first."""
    view, (answer, trap) = puzzle.position.view(), plans_of(puzzle)
    others = [at_its_best(it, answer) for it in (trap, *(AnalysedPlan(view, it) for it in worse))]
    if any(it.ends_like(answer) for it in others):
        return None
    for shuffles, least in SCREENS.items():
        found = search.assess(view).outlooks([it.line for it in (answer, *others)], shuffles)
        ours, trapped, *rest = search.complete(found)
        if ours.chance < max([trapped.chance + least, *(it.chance + least / 2 for it in rest)]):
            return None
    contrast = contrast_in(puzzle)
    if contrast.principle != puzzle.principle or is_beaten(puzzle):
        return None
    figures = lead_of(puzzle, seed=1)
    if figures.lead - SURE * figures.error < LEAD or any(solves(puzzle, it) for it in worse):
        return None
    return puzzle._replace(theme=contrast.theme)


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


def report_guesses() -> None:
    found = {
        name: {guess: solves(it, line) for guess, line in guesses(it).items()}
        for name, it in collection().items()
        if it.stock and not it.is_close
    }
    groups = {"all": dealt()} | {it: dealt(principle=it) for it in PRINCIPLES}
    for group, names in groups.items():
        shares = (f"{it} {fmean(found[name][it] for name in names):.0%}" for it in found[names[0]])
        print(f"{group} ({len(names)}): {', '.join(shares)}")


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
        for puzzle in pick(candidates, int(first), lenient=last == "lenient"):
            with DECISIONS.open("a", encoding="utf-8", newline="\n") as file:
                file.write(line_of(puzzle))
    elif task == "guess":
        report_guesses()
    else:
        lines = [line_of(checked(it)) for it in collection().values() if it.stock]
        DECISIONS.write_text("".join(lines), "utf-8", newline="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
