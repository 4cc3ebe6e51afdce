"""When the tutor speaks: python benchmarks/tutor.py [quiet|planted]"""

import itertools
import sys
import time
from collections.abc import Iterator, Sequence

import ft_widget as ft
from ft_widget import search
from ft_widget.board.state import BoardState
from ft_widget.coach.contrasts import obvious_plans
from ft_widget.engine import Line
from ft_widget.strategies import expert_line

FIRST, GAMES, PLANTED = 710_001, 21, 50
LEAST, MOST = 0.10, 0.15
LAPS = (100, 300, 1200)  # shuffles that the tutor does not meet


def questions(game: ft.Game, moves: Sequence[str]) -> int:
    """The moves are played one by one, and the tutor has time for each."""
    state, count = BoardState(game), 0
    state.settings.tutor = True
    state.listen()
    for move in moves:
        state.play(move)
        while any(job.active for job in state.jobs):
            state.poll()
            time.sleep(0.002)
        count += state.tutor.question is not None
    return count


def quiet() -> None:
    for name, games in ("expert", GAMES), ("planner", GAMES // 3):
        deals = range(FIRST, FIRST + games)
        count = sum(questions(ft.Game(deal), ft.play_out(deal, name).moves) for deal in deals)
        print(f"{count} questions in {games} games of {name}", flush=True)


def mistakes() -> Iterator[tuple[ft.Position, Line]]:
    """Turns of `cautious` or `greedy`, or plans of `planner`, that cost so much. One a game."""
    for deal in itertools.count(FIRST):
        position = ft.Position.from_deal(deal)
        while position.stock_count > 3:
            view = position.view()
            plans = search.plans(view, 3)
            ahead = search.estimate(view.after(plans[0][:-1]))
            others = [*(it.line for it in obvious_plans(view)), *plans[1:]] if ahead > 0.15 else []
            worse = (
                it for it in others if 0.05 < ahead - search.estimate(view.after(it[:-1])) < 0.2
            )
            if (line := next(worse, None)) and costs_so_much(view, line):
                yield position, line
                break
            position = position.after(plans[0])


def costs_so_much(view: ft.View, line: Line) -> bool:
    lines, assessment = [expert_line(view), line], search.assess(view.view(seed=1))
    for shuffles in LAPS:
        found = search.Comparison(
            *search.complete(assessment.outlooks(lines, shuffles, whole=True))
        )
        doubt = 0 if shuffles == LAPS[-1] else found.error
        if not LEAST - doubt <= found.lead <= MOST + doubt:
            return False
    return True


def planted() -> None:
    found = itertools.islice(mistakes(), PLANTED)
    caught = sum(questions(ft.Game(position=position), line) > 0 for position, line in found)
    print(f"It caught {caught} of {PLANTED} mistakes of 10 to 15 points (target 90%)")


if __name__ == "__main__":
    search.warm_up()
    for part in sys.argv[1:] or ["quiet", "planted"]:
        {"quiet": quiet, "planted": planted}[part]()
