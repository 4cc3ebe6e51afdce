"""Reasons and plans: python benchmarks/reasons.py [plans|shares|sample] [FIRST_DEAL]

`sample` prints hints and notes with their tables, for someone to read.
"""

import itertools
import sys
from statistics import fmean

from waits import turns

import ft_widget as ft
from ft_widget import search
from ft_widget.coach.contrasts import Contrast, find_rival
from ft_widget.coach.differences import events_between, stops_for
from ft_widget.strategies import AnalysedPlan, expert_line
from ft_widget.texts import LANGUAGES, percent, translate

FRESH, CHECKED = 2000, 900  # shuffles


def best_and_rival(view: ft.View) -> tuple[AnalysedPlan, AnalysedPlan | None]:
    best = AnalysedPlan(view, expert_line(view))
    return best, None if search.nothing_hidden(view) else find_rival(view, best)


def fresh_chance(view: ft.View, plan: AnalysedPlan, shuffles: int) -> float:
    assessment = search.assess(view.view(seed=1))
    return search.complete(assessment.outlooks([plan.line], shuffles, whole=True))[0].chance


def plans(first: int) -> None:
    alike = numbered = count = title = reason = 0
    for game in itertools.islice(turns(first, 5), 500):
        found = ft.plans(game)
        ends = {plan.view.shape for plan in found}
        alike, count = alike + (len(ends) < len(found)), count + len(found)
        numbered += sum(plan.title.startswith("Plan ") for plan in found)
        for language in LANGUAGES:
            titles = {translate(plan.title, language) for plan in found}
            alike += len(titles) < len(found)
            title = max(title, *map(len, titles))
            reason = max(reason, *(len(translate(plan.reason, language)) for plan in found))
    print(f"{count} plans in 500 positions; two with the same title or table: {alike}")
    print(f"Titles that are only a number: {numbered}. Longest title {title}, reason {reason}")


def shares(first: int) -> None:
    """Each figure that a hint quotes, against 900 other shuffles."""
    gaps: dict[str, list[float]] = {"events": [], "odds": []}
    for game in turns(first, 6):
        best, rival = best_and_rival(view := game.view())
        if not rival:
            continue
        contrast = Contrast.up_to_worst_move(view, best, rival)
        hint, found = ft.hint(game), contrast.consequence
        assert hint
        has_event = "chance" in hint.reason or "risk" in hint.reason
        has_odds = "about" in hint.reason and (has_event or len(gaps["odds"]) < 100)
        if not (has_event or has_odds):
            continue
        sides = (contrast.ours, contrast.figures.ours), (contrast.other, contrast.figures.other)
        for side, (plan, outlook) in enumerate(sides):
            if has_odds and percent(outlook.chance) in hint.reason:
                gaps["odds"].append(abs(fresh_chance(view, plan, CHECKED) - outlook.chance))
            if has_event and found and (side or not found.at_once):
                start = search.RolloutStart.of(view.view(seed=1), plan.line)
                stop = found.draws or stops_for(view)[-1]
                (games,) = search.complete(search.tables_after([start], range(CHECKED), [stop]))
                again = fmean(found.event in events_between(view, table) for (table,) in games)
                gaps["events"].append(abs(again - (found.ours, found.theirs)[side]))
        if len(gaps["events"]) >= 100:
            break
    for name, its in gaps.items():
        close = sum(gap <= 0.1 for gap in its)
        print(f"Shares of {name}: {close} of {len(its)} within 10 points, mean {fmean(its):.1%}")


def sample(first: int) -> None:
    """30 hints at random, 30 where the obvious plan seems worse, and 30 notes."""

    def seems_worse(game: ft.Game) -> bool:
        best, rival = best_and_rival(game.view())
        return bool(rival and search.estimate(best.end) - search.estimate(rival.end) >= 0.03)

    keen = filter(seems_worse, turns(first + 100, 8))
    games = [*itertools.islice(turns(first, 1), 30), *itertools.islice(keen, 30)]
    for number, game in enumerate(games, 1):
        hint, view = ft.hint(game), game.view()
        assert hint
        print(f"\n## Hint {number}: deal {game.deal}, step {game.step}\n{view}")
        print(f"Line: {' '.join(hint.line)}\nSays: {hint.reason}")
        best, rival = best_and_rival(view)
        if rival:
            names = {
                Contrast.up_to_worst_move(view, best, rival).other: "Cut short",
                rival: "Obvious plan",
            }
            for plan, name in {**names, best: "Line"}.items():
                moves, chance = " ".join(plan.line), fresh_chance(view, plan, FRESH)
                print(f"{name} ({moves}) wins {chance:.1%} of {FRESH} shuffles")
    played = (ft.play_out(deal, "cautious") for deal in itertools.count(first + 200))
    notes = ((it, note) for it in played for note in ft.review(it, progress=False).notes[:2])
    for number, (game, note) in enumerate(itertools.islice(notes, 30), 1):
        game.step = note.step
        print(f"\n## Note {number}: deal {game.deal}, step {game.step}\n{game.view()}")
        print(f"Played: {' '.join(note.moves)}\nBetter: {' '.join(note.line)}")
        print(f"Theme: {note.theme}\nSays: {note.reason}", flush=True)


def main(part: str = "plans", first: str = "700001") -> None:
    search.warm_up()
    {"plans": plans, "shares": shares, "sample": sample}[part](int(first))


if __name__ == "__main__":
    main(*sys.argv[1:])
