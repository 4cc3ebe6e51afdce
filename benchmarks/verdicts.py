"""Whether the coach keeps to its word: python benchmarks/verdicts.py PART [COUNT] [FIRST_DEAL]

`clear`: verdicts that more shuffles take back. `hints`: arrows that more thought changes, and
reasons that find a better plan. `intervals`: the odds against real games.
"""

import itertools
import math
import sys
import time
from statistics import fmean, quantiles

from waits import turns

import ft_widget as ft
from ft_widget import search
from ft_widget.coach import judge
from ft_widget.coach.contrasts import obvious_plans
from ft_widget.strategies import AnalysedPlan, expert_line

FRESH = 2000  # shuffles
GAMES = 1000


def clear(count: int, first: int) -> None:
    """Obvious plans that are called costly, at either effort."""
    quick = by_thorough = costly = by_more = slight = 0
    for game in turns(first, 8):
        if search.nothing_hidden(view := game.view()):
            continue
        line = obvious_plans(view)[game.step % 2].line
        early, late = (
            search.complete(judge(view, line, effort=it)) for it in (search.QUICK, search.THOROUGH)
        )
        quick += early.is_costly
        by_thorough += early.is_costly and not late.is_costly
        if late.is_costly:
            lines = [late.contrast.ours.line, late.contrast.other.line]
            more, fresh = (
                search.Comparison(
                    *search.complete(search.assess(it).outlooks(lines, FRESH, whole=True))
                )
                for it in (view, view.view(seed=1))
            )
            by_more, slight = by_more + (not more.is_costly), slight + (fresh.lead < 0.02)
            if (costly := costly + 1) == count:
                break
    print(f"Of {quick} losses that were clear at a quick look, {by_thorough} were taken back")
    print(f"Of {costly} that were clear at the full effort, {FRESH} shuffles took back {by_more}")
    print(f"On {FRESH} other shuffles, {slight} of them cost under 2 points")


def hints(count: int, first: int) -> None:
    seconds, changed, doubted, beaten = [], 0, 0, 0
    for game in itertools.islice(turns(first, 8), count):
        view, start = game.view(), time.perf_counter()
        early = AnalysedPlan(view, expert_line(view, search.QUICK))
        seconds.append(time.perf_counter() - start)
        plans = ft.plans(game)
        changed += early.line != plans[0].line
        doubted += "a longer look" in plans[0].reason
        best, *others = search.complete(search.assess(view).quoted([it.line for it in plans]))
        beaten += any(search.Comparison(best, other).trails for other in others)
    slow = quantiles(seconds, n=20)[-1]
    print(f"First arrows: 95% within {slow:.3f} s, and at most {max(seconds):.3f} s (target 0.1 s)")
    print(f"In {count} hints, more thought changed the arrows of {changed}")
    print(f"The reason found a better plan in {doubted}, and ft.plans in {beaten}")


def intervals(count: int, first: int) -> None:
    """Positions of any odds, each against so many real games of `planner` on other shuffles."""
    gaps, noise, missed = [], [], 0
    for game in itertools.islice(turns(first, 2), count):
        if search.nothing_hidden(view := game.view()):
            continue
        odds = ft.odds(view)
        rate = fmean(ft.play_out(view.sample(), "planner").status == "won" for _ in range(GAMES))
        gaps.append(odds.chance - rate)
        noise.append(variance := rate * (1 - rate) / GAMES)
        half = odds.high - odds.chance if rate > odds.chance else odds.chance - odds.low
        missed += abs(gaps[-1]) > math.hypot(half, 1.96 * math.sqrt(variance))
    error = math.sqrt(max(fmean(gap * gap for gap in gaps) - fmean(noise), 0))
    whole = math.sqrt(fmean(noise) * GAMES / 300)
    print(f"Error {error:.1%}, against {whole:.1%} for 300 whole games; bias {fmean(gaps):+.1%}")
    print(f"{missed} of {len(gaps)} intervals missed, allowing for the noise of {GAMES} games")


def main(part: str = "clear", count: str = "", first: str = "720001") -> None:
    search.warm_up()
    run, usual = {"clear": (clear, 60), "hints": (hints, 500), "intervals": (intervals, 40)}[part]
    run(int(count or usual), int(first))


if __name__ == "__main__":
    main(*sys.argv[1:])
