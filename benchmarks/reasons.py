"""Reasons and plans: python benchmarks/reasons.py [speed|plans|shares|sample] [FIRST_DEAL]

`sample` prints hints and notes with their tables, for someone to read.
"""

import itertools
import random
import sys
import time
from collections.abc import Callable, Iterator
from statistics import fmean, median, quantiles

import ft_widget as ft
from ft_widget import search
from ft_widget.coach.contrasts import HINT_NODES, Contrast, Rival, find_rival
from ft_widget.coach.differences import events_between
from ft_widget.coach.rollouts import RolloutStats
from ft_widget.strategies import AnalysedPlan, expert_line
from ft_widget.texts import LANGUAGES, percent, translate

FRESH = 2000  # shuffles


def turns(first: int, each: int) -> Iterator[ft.Game]:
    """So many from each game of `planner` or `cautious`, in which a card can move."""
    for deal in itertools.count(first):
        game, found = ft.play_out(deal, "planner" if deal % 3 else "cautious"), []
        draws = [step + 1 for step, move in enumerate(game.moves) if move == "draw"]
        for game.step in draws:
            if game.status == "playing" and game.legal_moves() != ["draw"]:
                found.append(game.copy())
        yield from random.Random(deal).sample(found, min(each, len(found)))


def best_and_rival(view: ft.View) -> tuple[AnalysedPlan, Rival | None]:
    best = AnalysedPlan(view, expert_line(view))
    return best, None if search.nothing_hidden(view) else find_rival(view, best)


def speed(first: int) -> None:
    asks: dict[str, Callable[[ft.Game], object]] = {
        "A hint's arrows": ft.hint,
        "Its reason, after them (target 1 s)": lambda game: (it := ft.hint(game)) and it.reason,
        "ft.plans, with reasons (target 1.5 s)": lambda game: ft.plans(game).rows,
        "ft.why (target 1.5 s)": lambda game: ft.why(game, game.legal_moves()[0]),
        "ft.plans with no odds": lambda game: ft.plans(game, odds=False),
    }
    for number, (name, ask) in enumerate(asks.items()):
        seconds = []
        # Other deals for each, since plans are remembered. The reason needs the first one's.
        for game in itertools.islice(turns(first + 100 * max(number - 1, 0), 4), 100):
            start = time.perf_counter()
            ask(game)
            seconds.append(time.perf_counter() - start)
        print(f"{name}: median {median(seconds):.3f} s, 95% {quantiles(seconds, n=20)[-1]:.3f} s")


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
        contrast = Contrast.up_to_worst_move(view, best, rival.plan).weigh(HINT_NODES)
        hint, found = ft.hint(game), contrast.consequence
        assert hint
        has_event = "chance" in hint.reason or "risk" in hint.reason
        has_odds = "wins about" in hint.reason and (has_event or len(gaps["odds"]) < 100)
        if not (has_event or has_odds):
            continue
        for side, stats in enumerate((contrast.ours, contrast.other)):
            fresh = [RolloutStats(view.view(seed=seed), stats.plan) for seed in (1, 2, 3)]
            for each in fresh:
                each.sample(300)
            if has_odds and percent(stats.chance) in hint.reason:
                gaps["odds"].append(abs(fmean(it.chance for it in fresh) - stats.chance))
            if has_event and found and (side or not found.at_once):
                stop = stats.stops.index(found.draws) if found.draws else -1
                tables = [rollout[stop] for each in fresh for rollout in each.tables]
                again = fmean(found.event in events_between(view, table) for table in tables)
                gaps["events"].append(abs(again - (found.ours, found.theirs)[side]))
        if len(gaps["events"]) >= 100:
            break
    for name, its in gaps.items():
        close = sum(gap <= 0.1 for gap in its)
        print(f"Shares of {name}: {close} of {len(its)} within 10 points, mean {fmean(its):.1%}")


def sample(first: int) -> None:
    """30 hints at random, 30 where the obvious plan seems worse, and 30 notes."""

    def seems_worse(game: ft.Game) -> bool:
        _, rival = best_and_rival(game.view())
        return bool(rival and rival.behind >= 0.03)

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
                Contrast.up_to_worst_move(view, best, rival.plan).other.plan: "Cut short",
                rival.plan: "Obvious plan",
            }
            for plan, name in {**names, best: "Line"}.items():
                (stats := RolloutStats(view.view(seed=1), plan, stops=())).sample(FRESH)
                moves = " ".join(plan.line)
                print(f"{name} ({moves}) wins {stats.chance:.1%} of {FRESH} shuffles")
    played = (ft.play_out(deal, "cautious") for deal in itertools.count(first + 200))
    notes = ((it, note) for it in played for note in ft.review(it, progress=False).notes[:2])
    for number, (game, note) in enumerate(itertools.islice(notes, 30), 1):
        game.step = note.step
        print(f"\n## Note {number}: deal {game.deal}, step {game.step}\n{game.view()}")
        print(f"Played: {' '.join(note.moves)}\nBetter: {' '.join(note.line)}")
        print(f"Theme: {note.theme}\nSays: {note.reason}", flush=True)


def main(part: str = "speed", first: str = "700001") -> None:
    search.warm_up()
    {"speed": speed, "plans": plans, "shares": shares, "sample": sample}[part](int(first))


if __name__ == "__main__":
    main(*sys.argv[1:])
