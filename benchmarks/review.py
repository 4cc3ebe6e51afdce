"""A review's speed and its notes: python benchmarks/review.py [PARTS] [--beside CHECKOUT]

With no parts it runs `games` and `planted`. `--beside` also times an earlier release on the same
games. In brackets are 95% intervals.
"""

import argparse
import itertools
import random
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean, stdev
from typing import Any

from waits import parser_with_beside, ratio, run_in

import ft_widget as ft
from ft_widget import search
from ft_widget.coach import wilson
from ft_widget.coach.contrasts import at_its_best, finish_turn, obvious_plans
from ft_widget.engine import DRAW, Line
from ft_widget.exercises.puzzles import collection
from ft_widget.search import Comparison
from ft_widget.strategies import AnalysedPlan, planner_line

STRATEGIES = ("greedy", "cautious", "planner", "random")
FRESH_SEED = 77  # its shuffles have no part in a review
# Run in a process of its own, so that nothing is cached. The first review loads the search.
TIMER = """
import json, sys, time
import ft_widget as ft
ft.review(ft.play_out(1, "cautious", max_moves=8), progress=False)
rows = []
for deal, moves in json.load(sys.stdin):
    (game := ft.Game(deal)).play(moves)
    start = time.perf_counter()
    review = ft.review(game, progress=False)
    notes = [(it.step, it.moves, it.line, it.loss) for it in review.notes]
    rows.append([time.perf_counter() - start, review.accuracy, review.split.play, notes])
print(json.dumps(rows))
"""


def reviewed_by(python: str, checkout: Path, games: Sequence[ft.Game]) -> list[list[Any]]:
    """For each game: the seconds by the clock, the accuracy, the play and the notes."""
    return list(run_in(checkout, python, ["-c", TIMER], [(it.deal, it.moves) for it in games]))


def games(options: argparse.Namespace) -> None:
    deals = range(options.first, options.first + options.games)
    played = [ft.play_out(*it) for it in zip(deals, itertools.cycle(STRATEGIES))]
    here = Path(ft.__file__).parents[1]
    seconds, accuracy, play, notes = zip(*reviewed_by(sys.executable, here, played), strict=True)
    print(f"Seconds: {mean(seconds)}, at most {max(seconds):.1f} (target 5)")
    for at, name in enumerate(STRATEGIES):
        own = slice(at, None, len(STRATEGIES))
        print(
            f"  {name}: accuracy {mean(accuracy[own])}, notes {mean([*map(len, notes[own])])},"
            f" play {mean([100 * it for it in play[own]])}, seconds {mean(seconds[own])}",
            flush=True,
        )
    if options.beside:
        older = [it[0] for it in reviewed_by(options.python, options.beside, played[:8])]
        print(f"Time against its {fmean(older):.1f} s: {ratio(seconds[:8], older)} (target 0.33)")

    # This process has reviewed nothing, so its answers owe nothing to the reviews above.
    kept, agrees, is_false = [], [], []
    for game, found in zip(played, notes, strict=True):
        (opening := game.unplayed()).play(game.moves[:45])
        clear = [it for it in ft.review(opening, progress=False).notes if it.loss >= 0.06]
        kept += [it.step in [step for step, *_ in found] for it in clear]
        for game.step, moves, better, loss in found:
            agrees.append(abs(ft.why(game, moves).loss - loss) <= 0.03)
            if not search.nothing_hidden(view := game.view()):
                is_false.append(fresh_loss(view, read(view, moves), read(view, better)) < 0.02)
    print(f"Mistakes of 6 points in the first 45 moves that are kept: {share(kept)} (target all)")
    print(f"`why` within 3 points of the note: {share(agrees)} (target 95%)")
    print(f"Notes under 2 points on fresh shuffles: {share(is_false)} (target 5%)", flush=True)


def read(view: ft.View, moves: Sequence[str]) -> AnalysedPlan:
    return AnalysedPlan(view, view.read_turn(iter(moves)))


def fresh_loss(view: ft.View, played: AnalysedPlan, better: AnalysedPlan) -> float:
    """On 2,000 shuffles, or fewer once the loss is four standard errors above 2 points."""
    lines = better.line, search.complete(finish_turn(view, played, better)).line
    for shuffles in (125, 250, 500, 1000, 2000):
        if (found := compare(view, lines, FRESH_SEED, shuffles)).lead - 4 * found.error > 0.02:
            break
    return found.lead


def compare(view: ft.View, lines: Sequence[Line], seed: int, shuffles: int) -> Comparison:
    assessment = search.assess(view.view(seed=seed))
    return Comparison(*search.complete(assessment.outlooks(lines, shuffles, whole=True)))


def planted_mistakes(first: int) -> Iterator[tuple[ft.Game, float]]:
    """Turns of `planner`'s games, spoilt by 10 points or more. The network does not pick them."""
    for deal in itertools.count(first):
        rng, game = random.Random(deal), ft.play_out(deal, "planner")
        starts = [step + 1 for step, move in enumerate(game.moves) if move is DRAW]
        for game.step in rng.sample(starts, len(starts) // 4):
            if search.nothing_hidden(view := game.view()) or view.status != "playing":
                continue
            best = AnalysedPlan(view, planner_line(view))
            plans = [AnalysedPlan(view, it) for it in search.plans(view, 4)] + obvious_plans(view)
            move = rng.choice(view.legal_moves())
            rest = () if move is DRAW else planner_line(view.after(move))
            plans.append(AnalysedPlan(view, (move, *rest)))
            plans = [it for it in plans if at_its_best(it, best).outcome != best.outcome]
            if not plans:
                continue
            lines = best.line, at_its_best(worse := rng.choice(plans), best).line
            screens = ((16, 0.03), (48, 0.07), (128, 0.08))
            if any(compare(view, lines, FRESH_SEED, n).lead < least for n, least in screens):
                continue
            for shuffles in (100, 400, 1200):
                found = compare(view, lines, FRESH_SEED + 1, shuffles)
                if abs(found.lead - 0.1) > 2 * found.error:
                    break
            if found.lead >= 0.1:
                (spoilt := ft.Game(position=game.position)).play(worse.line)
                yield spoilt, found.lead


def planted(options: argparse.Namespace) -> None:
    """A turn's verdict does not depend on the rest of its game, so each is reviewed alone."""
    cases = itertools.islice(planted_mistakes(options.first + 1000), options.planted)
    found = [(loss, bool(ft.review(game, progress=False).notes)) for game, loss in cases]
    print(f"Planted mistakes of 10 points found: {share([it for _, it in found])} (target 95%)")
    print(f"  of 10 to 15 points: {share([it for loss, it in found if loss < 0.15])}")


def choices(options: argparse.Namespace) -> None:
    """How many clear mistakes have a principle, and whether doubtful turns do lose something."""
    notes, doubts = [], []
    for at, name in enumerate(("greedy", "cautious")):
        first = options.first + 3000 + at * options.each
        played = (ft.play_out(deal, name) for deal in range(first, first + options.each))
        reviews = [ft.review(game, progress=False) for game in played]
        notes += (own := [note for it in reviews for note in it.notes])
        doubts += [turn for it in reviews for turn in it.turns if turn.verdict == "doubtful"]
        print(f"{name}: mistakes with a principle: {share([bool(it.principle) for it in own])}")
        print(f"  real choices: {mean([len(it.turns) for it in reviews])}")
        print(f"  with a thing to do differently: {share([bool(it.takeaways) for it in reviews])}")
    named = share([bool(it.principle) for it in notes])
    print(f"Clear mistakes that are given a principle: {named} (target 80%)")
    hidden = [bool(it.principle) for it in notes if not search.nothing_hidden(it.position)]
    print(f"  with cards still hidden: {share(hidden)}", flush=True)

    said, fresh = [], []
    for turn in (it for it in doubts if not search.nothing_hidden(it.position)):
        view = turn.position.view()
        best, made = read(view, turn.best), read(view, turn.played)
        lines = best.line, search.complete(finish_turn(view, made, best)).line
        said.append(100 * turn.loss)
        fresh.append(100 * compare(view, lines, FRESH_SEED, options.fresh).lead)
    print(f"Doubtful turns that lose on fresh shuffles too: {share([it > 0 for it in fresh])}")
    print(f"  points that the review says: {mean(said)}; on fresh shuffles: {mean(fresh)}")


def luck(options: argparse.Namespace) -> None:
    deals = range(options.first + 2000, options.first + 2200)
    played = (ft.play_out(deal, "planner" if deal % 2 else "cautious") for deal in deals)
    found = [100 * ft.review(game, progress=False).split.luck for game in played]
    print(f"Luck in {len(found)} games of planner and cautious: {mean(found)}")


def thrown_endgames() -> Iterator[tuple[int, ft.Game]]:
    """Each puzzle's solution, left by a move that provably loses, with random play after it."""
    rng = random.Random(0)
    for puzzle in (it for it in collection().values() if not it.stock):
        game, throws = ft.Game(position=puzzle.position), []
        for move in puzzle.solution.split()[:6]:
            for other in game.legal_moves():
                if ft.solve(game.position.after(other), nodes=20_000).verdict == "unwinnable":
                    throws.append((*game.moves, other))
            game.play(move)
        game, moves = ft.Game(position=puzzle.position), rng.choice(throws)
        game.play(moves)
        yield len(moves) - 1, ft.play_out(game, "random", max_moves=30)


def endgames(_: argparse.Namespace) -> None:
    found = [
        [note.step for note in ft.review(game, progress=False).notes] == [step]
        for step, game in thrown_endgames()
    ]
    print(f"Moves that threw an endgame away, and were found: {share(found)}")


def mean(figures: Sequence[float]) -> str:
    centre, spread = fmean(figures), 1.96 * stdev(figures) / len(figures) ** 0.5
    return f"{centre:.1f} ({centre - spread:.1f} to {centre + spread:.1f})"


def share(results: Sequence[bool]) -> str:
    if not results:
        return "none to count"
    low, high = wilson(sum(results), len(results))
    return f"{sum(results)} of {len(results)} ({low:.0%} to {high:.0%})"


if __name__ == "__main__":
    parts = {it.__name__: it for it in (games, planted, choices, luck, endgames)}
    parser = parser_with_beside(__doc__)
    parser.add_argument("parts", nargs="*", default=["games", "planted"], help=", ".join(parts))
    parser.add_argument("--first", type=int, default=720_001, help="the first deal")
    parser.add_argument("--games", type=int, default=20, help="games to review, at least 8")
    parser.add_argument("--planted", type=int, default=40, help="mistakes to plant")
    parser.add_argument("--each", type=int, default=60, help="games of each strategy in `choices`")
    parser.add_argument("--fresh", type=int, default=300, help="shuffles for a doubtful turn")
    options = parser.parse_args()
    for part in options.parts:
        parts[part](options)
