"""How time and memory grow with the length of a game, and with the size of an autosave folder."""

from __future__ import annotations

import gc
import shutil
import statistics
import tempfile
import time
import tracemalloc
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import ft_widget as ft
from ft_widget.records import MyGames

LENGTHS = (2_000, 20_000)
COUNTS = (1_000, 10_000)
FILES = 2_000
Work = Callable[[], object]


def milliseconds(prepare: Callable[[], Work], runs: int = 5) -> float:
    """The median processor time of the work, without the time to prepare it."""
    times = []
    for _ in range(runs):
        work = prepare()
        gc.collect()
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return 1000 * statistics.median(times)


def megabytes(work: Work) -> float:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def new_game(moves: int = 0) -> ft.Game:
    """Two kings and eight spaces, so that a game can be as long as we like."""
    game = ft.Game.from_text('[Position "1: KS / 2: KH / stock: rest"]')
    game.play(["1-3", "3-1"] * (moves // 2))
    return game


def play_singly(game: ft.Game, moves: int) -> None:
    for move in ["1-3", "3-1"] * (moves // 2):
        game.play(move)


def undo_all(game: ft.Game) -> None:
    while game.undo():
        pass


def branch_widely(moves: int) -> ft.Game:
    """A variation at every step."""
    game = new_game()
    for move in ["1-3", "3-1"] * (moves // 4):
        game.play("2-4")
        game.undo()
        game.play(move)
    return game


def branch_deeply(moves: int) -> ft.Game:
    """A variation inside the last one for every 20 moves, which at 20,000 is the limit."""
    game = new_game(moves - moves // 20)
    for step in reversed(range(0, len(game.moves), 19)):
        game.step = step
        game.play("2-4")
    return game


def autosaved(folder: Path) -> ft.Game:
    game, autosave = new_game(), MyGames(tempfile.mkdtemp(dir=folder))
    autosave.take(game)
    game.listeners += [lambda: autosave.update(game), autosave.flush]
    return game


def reading(game: ft.Game) -> Work:
    return partial(ft.Game.from_text, game.to_text())


GROWING: dict[str, Callable[[int], Work]] = {
    "from_text": lambda moves: reading(new_game(moves)),
    "from_text, a variation at every step": lambda moves: reading(branch_widely(moves)),
    "from_text, nested variations": lambda moves: reading(branch_deeply(moves)),
    "to_text": lambda moves: new_game(moves).to_text,
    "play, one move a call": lambda moves: partial(play_singly, new_game(), moves),
    "play, a variation at every step": lambda moves: partial(branch_widely, moves),
    "play, nested variations": lambda moves: partial(branch_deeply, moves),
    "undo to the start": lambda moves: partial(undo_all, new_game(moves)),
}


def long_games(folder: Path) -> None:
    for name, prepare in GROWING.items():
        figures = (
            f"{milliseconds(partial(prepare, n)):7.1f} ms {megabytes(prepare(n)):5.1f} MB at {n:,}"
            for n in LENGTHS
        )
        print(f"{name:38}", *figures)
    for moves in LENGTHS:
        start, clock = time.process_time(), time.perf_counter()
        play_singly(autosaved(folder), moves)
        used, waited = time.process_time() - start, time.perf_counter() - clock
        print(f"autosave after each of {moves:,} moves: {used:.1f} s ({waited:.1f} s by the clock)")


def ordinary_game(deal: int) -> ft.Game:
    """Up to 300 moves from a deal, always the first that is legal."""
    game = ft.Game(deal)
    while len(game.moves) < 300 and (moves := game.legal_moves()):
        game.play(moves[0])
    return game


def one_game(folder: Path) -> ft.Game:
    game = next(game for game in map(ordinary_game, range(1, 1000)) if len(game.moves) == 300)
    game.save(path := folder / "game.ft")
    print(f"load 300 moves: {milliseconds(lambda: partial(ft.Game.load, path), 51):.1f} ms")
    return game


def many_games(folder: Path) -> None:
    records = [ft.play_out(deal, "greedy").to_text() for deal in range(1, 101)]
    for count in COUNTS:
        (games := folder / str(count)).mkdir()
        for number in range(count):
            (games / f"{number}.ft").write_text(records[number % 100])
        (joined := folder / f"{count}.ft").write_text("\n".join(records * (count // 100)))
        for kind, path in ("file", joined), ("folder", games):
            read = partial(read_all, path)
            seconds = milliseconds(partial(partial, read_all, path), runs=1) / 1000
            print(f"load_all, a {kind} of {count:,}: {seconds:.1f} s, {megabytes(read):.1f} MB")


def read_all(path: Path) -> None:
    deque(ft.Game.load_all(path), maxlen=0)


def refusals(folder: Path) -> None:
    (huge := folder / "huge.ft").write_text('[Deal "27"]\n' + "draw\n" * 20_000_000)
    cases: dict[str, Work] = {
        "1,000,000 moves": partial(
            ft.Game.from_text, new_game().to_text() + "1-3\n3-1\n" * 500_000
        ),
        "a table of 100 MB": partial(ft.View.from_text, "1: KC\n" * 17_000_000),
        "a table of junk at the limit": partial(ft.View.from_text, "1 2\n" * 25_000),
        "a million marks": partial(ft.Position.from_deal(1).to_svg, "3-7 " * 1_000_000),
        "a record with 10 MB of marks": partial(
            ft.Game.from_text, '[Deal "27"]' + "<1 2 3 4>" * 1_100_000
        ),
        "a game of 100 MB in load_all": partial(read_all, huge),
    }
    for name, case in cases.items():
        start = time.process_time()
        with suppress(ft.GameError):
            case()
            raise AssertionError(f"{name} was read")
        print(f"refuse {name}: {time.process_time() - start:.2f} s")


def full_folder(folder: Path, game: ft.Game) -> None:
    board = ft.Board(autosave=folder / "played")
    for deal in range(1, FILES + 1):
        board.game = ft.play_out(deal, "greedy")
    board.close()
    (plain := folder / "plain").mkdir()
    for number in range(FILES // 4):
        game.save(plain / f"{number}.ft")
    for games in folder / "played", plain:
        time_folder(games, f"with {len(list(games.glob('*.ft'))):,} {games.name} records:")


def time_folder(games: Path, name: str) -> None:
    def unread() -> Path:
        return shutil.copytree(games, Path(tempfile.mkdtemp(dir=games.parent), "copy"))

    opening = milliseconds(lambda: partial(ft.Board, autosave=unread()))
    panel = milliseconds(lambda: partial(setattr, ft.Board(autosave=unread()), "panel", "games"))
    print(f"{name} a board opens in {opening:.0f} ms, and My games in {panel:.0f} ms")
    board = ft.Board(autosave=games)
    counting = milliseconds(lambda: lambda: board.statistics)
    saving = milliseconds(lambda: board.undo, 51)
    print(f"{name} statistics again {counting:.0f} ms, autosave {saving:.1f} ms a move")


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        full_folder(folder := Path(name), one_game(folder))
        refusals(folder)
        many_games(folder)
        long_games(folder)


if __name__ == "__main__":
    main()
