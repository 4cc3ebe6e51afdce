"""Reasons and plans: python benchmarks/reasons.py [plans|shares|leads|sample] [--first DEAL]

`sample` prints hints, verdicts of `why` and notes with their tables, for someone to read. It and
`leads` say how many reasons lead with a principle.
"""

import argparse
import itertools
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from statistics import fmean, median

from waits import some_turns, turns

import ft_widget as ft
from ft_widget import search
from ft_widget.coach import judge
from ft_widget.coach.contrasts import Contrast, find_rival
from ft_widget.coach.differences import events_between, stops_for
from ft_widget.coach.instructions import name_gestures
from ft_widget.strategies import AnalysedPlan, Reason, expert_line, guide_page
from ft_widget.texts import LANGUAGES, translate

CHECKED = 900  # shuffles
PLAYERS = ("greedy", "cautious", "principled", "planner")


def is_open(view: ft.View) -> bool:
    """Do shuffles judge it, rather than a proof?"""
    return not (search.nothing_hidden(view) or search.is_lost(view))


def best_and_rival(view: ft.View) -> tuple[AnalysedPlan, AnalysedPlan | None]:
    best = AnalysedPlan(view, expert_line(view))
    return best, find_rival(view, best) if is_open(view) else None


def fresh_chance(view: ft.View, plan: AnalysedPlan, shuffles: int) -> float:
    assessment = search.assess(view.view(seed=1))
    return search.complete(assessment.outlooks([plan.line], shuffles, whole=True))[0].chance


def plans(options: argparse.Namespace) -> None:
    alike = numbered = count = title = reason = 0
    for game in islice(turns(options.first, 5), 500):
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


def shares(options: argparse.Namespace) -> None:
    """Each figure that a hint quotes, against 900 other shuffles."""
    gaps: dict[str, list[float]] = {"events": [], "leads": []}
    for game in turns(options.first, 6):
        best, rival = best_and_rival(view := game.view())
        if not rival:
            continue
        contrast = Contrast.up_to_worst_move(view, best, rival)
        hint = ft.hint(game)
        assert hint
        has_event = "the chance" in hint.reason
        has_odds = "in 100" in hint.reason and (has_event or len(gaps["leads"]) < 100)
        if not (has_event or has_odds):
            continue
        sides = contrast.ours, contrast.other
        if has_odds:
            ours, other = (fresh_chance(view, plan, CHECKED) for plan in sides)
            gaps["leads"].append(abs(ours - other - contrast.figures.lead))
        for side, plan in enumerate(sides):
            if has_event and (found := contrast.consequence):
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


def choices(first: int) -> Iterator[tuple[ft.Game, str]]:
    """Three turns from each game, in which a card can move. The players take turns to play them."""
    for deal, player in zip(itertools.count(first), itertools.cycle(PLAYERS)):
        yield from ((it, player) for it in some_turns(deal, player, 3))


def seems_worse(game: ft.Game) -> bool:
    """Does the network think that the obvious plan costs 3 points?"""
    if not is_open(view := game.view()):
        return False
    best = AnalysedPlan(view, search.plans(view, 1)[0])
    rival = find_rival(view, best)
    return bool(rival and search.estimate(best.end) - search.estimate(rival.end) >= 0.03)


def show(title: str, game: ft.Game, reason: str, options: argparse.Namespace) -> None:
    print(f"\n## {title}: deal {game.deal}, step {game.step}\n{game.view()}")
    print(f"Says: {translate(reason, options.language)}\nLinks to: {guide_page(reason)}")


def show_plans(view: ft.View, named: dict[str, AnalysedPlan], shuffles: int) -> None:
    for name, plan in named.items():
        words = name_gestures(plan.gestures) or "nothing moves"
        print(f"{name}: {' '.join(plan.line)} ({words})", end="", flush=True)
        is_measured = shuffles and plan.draws and is_open(view)
        print(f"; wins {fresh_chance(view, plan, shuffles):.1%}" if is_measured else "")


def report_leads(name: str, reasons: Sequence[str]) -> None:
    led = Counter(getattr(it, "principle", None) for it in reasons)
    plain = sum(guide_page(it) is None for it in reasons)
    linked = led.pop(None, 0) - plain
    longest = max(len(translate(it, each)) for it in reasons for each in LANGUAGES)
    print(f"\n{name}: {led.total()} of {len(reasons)} lead with a principle {dict(led)},")
    print(f"{linked} only link to one, as an exception does. The longest has {longest} characters.")


def sample(options: argparse.Namespace) -> None:
    """Half of the hints are from any turn, and half from where the obvious plan seems worse."""
    print(f"The shares of wins after the plans are from {options.shuffles} other shuffles.")
    reasons: dict[str, list[str]] = {"Hints": [], "Verdicts": [], "Notes": []}
    keen = (it for it in choices(options.first + 1000) if seems_worse(it[0]))
    half = options.hints // 2
    asked = [*islice(choices(options.first), options.hints - half), *islice(keen, half)]
    for number, (game, player) in enumerate(asked, 1):
        hint, view = ft.hint(game.position), game.position.view()
        assert hint
        reasons["Hints"].append(hint.reason)
        show(f"Hint {number}, in a game of {player}", game, hint.reason, options)
        best, rival = best_and_rival(view)
        named = {"Rival": Contrast.up_to_worst_move(view, best, rival).other} if rival else {}
        show_plans(view, {"Plan": best, **named}, options.shuffles)
    for number, (game, player) in enumerate(islice(keen, options.whys), 1):
        view = game.position.view()
        best, rival = best_and_rival(view)
        tried = rival and Contrast.up_to_worst_move(view, best, rival).played
        critique = search.complete(judge(view, (tried or best).line))
        reasons["Verdicts"].append(critique.reason)
        show(f"Why {number}, in a game of {player}", game, critique.reason, options)
        ours, other = critique.contrast.ours, critique.contrast.other
        named = {"Tried": critique.tried, "At its best": other, "Plan": ours}
        show_plans(view, named, options.shuffles)
    players = itertools.cycle(PLAYERS[:3])
    played = map(ft.play_out, itertools.count(options.first + 2000), players)
    reviews = ((it, ft.review(it, progress=False, language=options.language)) for it in played)
    notes = ((game, note) for game, review in reviews for note in review.notes[:2])
    for number, (game, note) in enumerate(islice(notes, options.notes), 1):
        game.step, view = note.step, note.position.view()
        contrast = search.complete(judge(view, note.moves, note.line)).contrast
        page = contrast.exception or note.topic
        reasons["Notes"].append(reason := Reason(note.reason, note.principle, page))
        show(f"Note {number} ({note.theme})", game, reason, options)
        named = {"Played": AnalysedPlan(view, note.moves), "At its best": contrast.other}
        show_plans(view, named | {"Better": AnalysedPlan(view, note.line)}, options.shuffles)
    for name, its in reasons.items():
        if its:
            report_leads(name, its)


def leads(options: argparse.Namespace) -> None:
    """The hints of turns picked at random, and the processor time of their reasons."""
    reasons, seconds = [], []
    for game, _ in islice(choices(options.first), options.hints):
        hint, start = ft.hint(game.position), time.process_time()
        assert hint
        reasons.append(hint.reason)
        seconds.append(time.process_time() - start)
    report_leads("Hints", reasons)
    print(f"A reason takes a median of {median(seconds):.3f} s, and a mean of {fmean(seconds):.3f}")


if __name__ == "__main__":
    parts = {"plans": plans, "shares": shares, "leads": leads, "sample": sample}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts, nargs="?", default="plans")
    parser.add_argument("--first", type=int, default=700_001, help="the first deal")
    parser.add_argument("--hints", type=int, default=60)
    parser.add_argument("--whys", type=int, default=0)
    parser.add_argument("--notes", type=int, default=30)
    parser.add_argument("--shuffles", type=int, default=300, help="to check each plan's odds on")
    parser.add_argument("--language", choices=LANGUAGES, default="en")
    given = parser.parse_args()
    search.warm_up()
    parts[given.part](given)
