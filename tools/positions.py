"""Pick positions from real games for the lessons on the guide's principles.

    python tools/positions.py scan FIRST LAST > turns
    python tools/positions.py pick COUNT [PRINCIPLE ...] < turns > finds
    python tools/positions.py write FOLDER < finds

`scan` keeps the turns of `planner`'s games where the network sees a real choice. It needs no
rollouts, and knows no principles. `pick` finds, for each principle, COUNT turns where it decides
between the answer and a trap, and as many where it misleads. It tries the most promising first.
`write` makes each find a lesson's record, which then needs its prompt and its conclusion.

In a find, `expert` is no better than the answer, and the trap and the obvious plans fail the exam.
The answer leads them all by 8 points, on shuffles that had no part in picking the turn. Whoever
follows the guide passes where the principle holds, and fails at an exception.
"""

import json
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from decisions import PLANS, Find, closest, describe, differing, turns_of

import ft_widget as ft
from ft_widget import search
from ft_widget.coach import Exam, deciding_principle, judge, misleading_principle
from ft_widget.coach.contrasts import at_its_best, obvious_plans
from ft_widget.engine import DRAW, Line, read_steps
from ft_widget.exercises.puzzles import Puzzle
from ft_widget.search import estimate
from ft_widget.strategies import PRINCIPLES, AnalysedPlan, ask, expert_line, moves_of
from ft_widget.strategies.principled import principled

LEAD = 0.08
TRAP_GAP, OBVIOUS_GAP = 0.07, 0.04  # by the network, before any rollouts are spent
SCREENS = {16: 0.06, 48: 0.11}  # short rollouts, and the lead that is worth going on with
LONGEST = 7  # gestures in the answer, and in the trap
TRIES = 8  # candidates that are rolled out, at most, for each one that is wanted


class Candidate(NamedTuple):
    deal: int
    position: ft.Position
    answer: AnalysedPlan
    trap: AnalysedPlan
    obvious: list[AnalysedPlan]  # those that differ from the answer

    @property
    def promise(self) -> float:
        """A wide gap, short plans, a trap that tempts, and an answer that is more than a draw."""
        least = min(gap(self.answer, it) for it in (self.trap, *self.obvious))
        length = len(self.answer.gestures) + len(self.trap.gestures)
        tempts = self.trap in self.obvious and not self.trap.only_draws
        return min(least, 0.2) - 0.015 * length + 0.04 * tempts - 0.05 * self.answer.only_draws


def gap(plan: AnalysedPlan, other: AnalysedPlan) -> float:
    return estimate(plan.end) - estimate(at_its_best(other, plan).end)


def rivals(view: ft.View, plan: AnalysedPlan) -> tuple[list[AnalysedPlan], list[AnalysedPlan]]:
    """The obvious plans that differ from this one, and the planner's own that do."""
    obvious = [*obvious_plans(view), AnalysedPlan(view, (DRAW,))]
    planned = (AnalysedPlan(view, line) for line in search.plans(view, PLANS))
    return differing(plan, obvious), differing(plan, planned)


def scan(deal: int) -> Iterator[Find]:
    for position, whole in turns_of(deal):
        shared = shared_start(whole, obvious_plans(position.view())[0])
        start = position.after(shared)  # so that the choice comes first
        plan = AnalysedPlan(view := start.view(), whole.line[len(shared) :])
        if len(plan.gestures) <= LONGEST:
            obvious, planned = ([gap(plan, it) for it in some] for some in rivals(view, plan))
            if obvious and min(obvious) >= OBVIOUS_GAP and max(obvious + planned) >= TRAP_GAP:
                yield describe(deal, start) | {"solution": " ".join(plan.line)}


def shared_start(plan: AnalysedPlan, other: AnalysedPlan) -> Line:
    """The gestures that both begin with. None if the plans are the same."""
    if plan.ends_like(other):
        return ()
    count = 0
    for ours, theirs in zip(plan.gestures, other.gestures, strict=False):
        if ours.line != theirs.line:
            break
        count += 1
    return moves_of(plan.gestures[:count])


def candidates(turns: Iterable[Find]) -> dict[tuple[str, bool], list[Candidate]]:
    """By the principle, and whether it is an exception. The most promising come first."""
    found = defaultdict(list)
    for turn in turns:
        position = position_of(turn)
        line = tuple(step.move for step in read_steps(position, turn["solution"]))
        answer = AnalysedPlan(view := position.view(), line)
        obvious, planned = rivals(view, answer)
        by_guide = ask(principled, view)
        assert by_guide
        misled = differing(answer, [AnalysedPlan(view, by_guide.line)])
        relation = misleading_principle if misled else deciding_principle
        for trap in misled or [*obvious, *planned]:
            is_fit = len(trap.gestures) <= LONGEST and gap(answer, trap) >= TRAP_GAP
            if is_fit and (name := relation(answer, trap)):
                candidate = Candidate(turn["deal"], position, answer, trap, obvious)
                found[name, bool(misled)].append(candidate)
    return {key: sorted(some, key=lambda it: -it.promise) for key, some in found.items()}


def pick(some: list[Candidate], name: str, *, is_exception: bool, used: set[int]) -> Iterator[Find]:
    """Those that stand the tests. No deal is used twice."""
    for it in some:
        if it.deal not in used and (lead := lead_of(it, name, is_exception=is_exception)):
            used.add(it.deal)
            yield describe(it.deal, it.position) | {
                "principle": name,
                "is_exception": is_exception,
                "obvious": " ".join(it.trap.line),
                "solution": " ".join(it.answer.line),
                "lead": round(lead, 2),
            }


def lead_of(it: Candidate, name: str, *, is_exception: bool) -> float | None:
    """None if it fails a test. The cheap ones come first."""
    view, others = it.position.view(), differing(it.answer, [it.trap, *it.obvious])
    finished = [at_its_best(other, it.answer) for other in others]
    lines = [plan.line for plan in (it.answer, *finished)]
    for shuffles, least in SCREENS.items():
        ours, *theirs = search.complete(search.assess(view).outlooks(lines, shuffles))
        if ours.chance - max(other.chance for other in theirs) < least:
            return None
    if differing(it.answer, [AnalysedPlan(view, expert_line(view))]):
        return None
    if (lead := closest(view.view(seed=1), it.answer, finished, LEAD).lead) < LEAD:
        return None
    contrast = search.complete(judge(view, it.trap.line, it.answer.line)).contrast
    if (contrast.exception if is_exception else contrast.principle) != name:
        return None
    exam = Exam(view, it.answer.line, it.trap.line)
    return lead if all(exam.mark(other.line).state == "failed" for other in others) else None


def position_of(find: Find) -> ft.Position:
    fields: Find = {key: find.get(key) for key in Puzzle._fields}
    return Puzzle(**fields).position


def record_of(find: Find) -> ft.Game:
    game = ft.Game(position=position_of(find))
    game.tags.update(Source=f"Deal {find['deal']}", Goal="find the best plan", Trap=find["obvious"])
    game.play(find["solution"])
    return game


def main(task: str, first: str, *rest: str) -> None:
    if task == "scan":
        for deal in range(int(first), int(rest[0]) + 1):
            for turn in scan(deal):
                print(json.dumps(turn), flush=True)
    elif task == "pick":
        found, count, used = candidates(map(json.loads, sys.stdin)), int(first), set[int]()
        for name in rest or PRINCIPLES:
            for is_exception in (False, True):
                some = found.get((name, is_exception), [])[: TRIES * count]
                for find in islice(pick(some, name, is_exception=is_exception, used=used), count):
                    print(json.dumps(find), flush=True)
    else:
        for find in map(json.loads, sys.stdin):
            record_of(find).save(Path(first, f"{find['principle']}-{find['deal']}.ft"))


if __name__ == "__main__":
    main(*sys.argv[1:])
