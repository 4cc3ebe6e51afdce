"""The time for an import, a move and a frame: python benchmarks/engine.py

Set PYTHONPATH to a checkout of another commit to measure that one.
"""

import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import ft_widget as ft

GAMES = Path(__file__).parents[1] / "tests" / "reference" / "games.jsonl"
CASES = [json.loads(line) for line in GAMES.read_text().splitlines()]
TIMED_IMPORT = (
    "import time; t = time.perf_counter(); import ft_widget; print(time.perf_counter()-t)"
)
RUNS = 15


def on_position(deal: int, moves: list[str]) -> None:
    position = ft.Position.from_deal(deal)
    for move in moves:
        position = position.after(move)


def on_game(deal: int, moves: list[str]) -> None:
    game = ft.Game(deal)
    for move in moves:
        game.play(move)


def on_board(deal: int, moves: list[str]) -> None:
    """Each move comes as a command from a page, and is answered with a frame."""
    board = ft.Board(deal)
    for number, move in enumerate(moves, 1):
        envelope = {"page": "page", "number": number, "revision": board._frame["revision"]}
        board._handle_custom_msg({"do": "follow", "line": move, **envelope}, [])
    assert board.step == len(moves)
    board.close()


def seconds_a_move(play: Callable[[int, list[str]], None], cases: int, repeats: int) -> float:
    start = time.process_time()
    games = CASES[:cases] * repeats
    for case in games:
        play(case["number"], case["moves"])
    return (time.process_time() - start) / sum(len(case["moves"]) for case in games)


def import_seconds() -> float:
    """In a new interpreter, which must not find the package in the working folder."""
    return float(subprocess.check_output([sys.executable, "-P", "-c", TIMED_IMPORT]))


def report(name: str, measure: Callable[[], float]) -> None:
    seconds = statistics.median(measure() for _ in range(RUNS))
    print(f"{name}: {1000 * seconds:.4g} ms (median of {RUNS})")


if __name__ == "__main__":
    report("import ft_widget", import_seconds)
    report("Position.after", lambda: seconds_a_move(on_position, len(CASES), 20))
    report("Game.play", lambda: seconds_a_move(on_game, len(CASES), 5))
    report("A move on a board, with its frame", lambda: seconds_a_move(on_board, 1, 1))
