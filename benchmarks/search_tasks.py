"""The tasks that search.py measures. It also runs them on an earlier commit, and in Pyodide."""

import json
import sys
import time
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path

import ft_widget as ft
from ft_widget import search

WORK: dict[str, Callable[[], object]] = {
    "planner": lambda: [ft.play_out(deal, "planner").status for deal in range(1, 201)],
    "expert": lambda: [ft.play_out(deal, "expert") for deal in range(1, 9)],
    "odds": lambda: [ft.odds(ft.Game(deal)) for deal in range(11, 21)],
    "solve": lambda: [ft.solve(deal) for deal in range(21, 41)],
    "review": lambda: [
        ft.review(ft.play_out(deal, "cautious"), progress=False) for deal in range(107, 110)
    ],
}


def seconds(work: str) -> list[float]:
    """The time of the work: in CPU seconds, and by the clock."""
    search.warm_up()
    processor, clock = time.process_time(), time.perf_counter()
    WORK[work]()
    return [time.process_time() - processor, time.perf_counter() - clock]


def peak_megabytes() -> float:
    """The peak memory of this process. `getrusage` would also count the one that started it."""
    status = Path("/proc/self/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024


def largest() -> list[float]:
    """The peak memory and the longest slice, in the widest beams and the largest proof."""
    from ft_widget.search.attempts import Proof  # here, so the other tasks run on older commits

    moments: list[float] = []

    def note() -> bool:
        moments.append(time.perf_counter())
        return False

    search.warm_up()
    for deal in range(1, 99):
        solving = search.solve_in_slices(ft.Position.from_deal(deal), 40_000_000, note)
        if search.complete(solving).verdict == "unknown":
            break
    for _ in Proof(ft.Position.from_deal(27), Proof.MOST_NODES).slices():
        note()
    return [peak_megabytes(), max(later - earlier for earlier, later in pairwise(moments))]


def hints(deal: int) -> list[float]:
    """The memory that a whole game adds, with a hint and its reason at every turn."""
    board = ft.Board(deal)
    before = peak_megabytes()
    while hint := board.hint():
        board.play(hint.line)
    return [peak_megabytes() - before]


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["largest"]:
            print(json.dumps(largest()))
        case ["hints", deal]:
            print(json.dumps(hints(int(deal))))
        case [work]:
            print(json.dumps(seconds(work)))
