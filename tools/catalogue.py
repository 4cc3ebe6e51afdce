"""Make the catalogue of winnable deals in ft_widget/strategies/data: python tools/catalogue.py

The search measures the difficulty, so today's gives other lists than the released ones, which
must stay as they are. So it writes only those that are missing.
"""

from __future__ import annotations

import itertools
import random
import textwrap
from collections.abc import Collection, Iterable

import ft_widget as ft
from ft_widget.engine import FORTY_THIEVES, GAMES
from ft_widget.search.attempts import FIRST_ATTEMPT
from ft_widget.strategies.winnable import DAILY, LEVELS, file_of

FIRST_DEAL = 100_001  # past the deals of the benchmarks
PER_LEVEL, PER_RELATIVE = 1000, 100
RELATIVES_DEALS = 4000  # to look at, since `planner` seldom loses the easiest game
MOST_NODES = 100_000  # to spend on a deal before trying the next


def grade(deal: int, rules: ft.Rules, wanted: Collection[str] = LEVELS) -> str | None:
    """A deal's level, if it is proved winnable and has one."""
    start = ft.Position.from_deal(deal, rules=rules)
    solution = ft.solve(start, MOST_NODES if "hard" in wanted else FIRST_ATTEMPT)
    if solution.verdict != "winnable":
        return None
    quick = solution.nodes <= FIRST_ATTEMPT
    if not quick and ft.solve(start) != solution:  # it was won by a beam that had been cut short
        return None
    if ft.play_out(start, "planner").status == "won":
        return "easy" if quick else None
    return "medium" if quick else "hard"


def grade_relative(deal: int, rules: ft.Rules, wanted: Collection[str]) -> str | None:
    """By who wins it, since the solver finds nearly all of them quick."""
    start, level = ft.Position.from_deal(deal, rules=rules), "hard"
    if ft.play_out(start, "planner").status == "won":
        if wanted == ["hard"]:
            return None
        level = "easy" if ft.play_out(start, "cautious").status == "won" else "medium"
    return level if level in wanted and ft.solve(start).verdict == "winnable" else None


def collect(rules: ft.Rules) -> dict[str, list[int]]:
    levels: dict[str, list[int]] = {level: [] for level in LEVELS}
    own = rules == FORTY_THIEVES
    judge, most = (grade, PER_LEVEL) if own else (grade_relative, PER_RELATIVE)
    for deal in itertools.islice(itertools.count(FIRST_DEAL), None if own else RELATIVES_DEALS):
        if not (wanted := [level for level in LEVELS if len(levels[level]) < most]):
            break
        if (level := judge(deal, rules, wanted)) in wanted:
            levels[level].append(deal)
    return levels


def write(name: str, rules: ft.Rules, deals: Iterable[int]) -> None:
    text = textwrap.fill(" ".join(map(str, deals)), width=100)
    file_of(name, rules).write_text(text + "\n", encoding="utf-8")


def main() -> None:
    for rules in GAMES.values():
        if not (folder := file_of(DAILY, rules).parent).exists():
            levels = collect(rules)
            if rules == FORTY_THIEVES:
                levels[DAILY] = levels["easy"] + levels["medium"]
                random.Random(0).shuffle(levels[DAILY])
            assert all(levels.values()), f"A level of {rules} has no deal"
            folder.mkdir()
            for name, deals in levels.items():
                write(name, rules, deals)


if __name__ == "__main__":
    main()
