"""The size of pictures, and the time for a film: python -m benchmarks.pictures"""

import tempfile
import time
from pathlib import Path

import ft_widget as ft
from tests.games import WON

ARROWS = [f"{tail}-{head}" for tail in range(1, 11) for head in range(1, 11) if tail != head]


def won(deal: int) -> ft.Game:
    game = ft.Game(deal)
    game.play(WON[deal])
    return game


def pictures(folder: Path) -> None:
    played = [*map(won, WON), *(ft.play_out(deal, "greedy") for deal in range(1, 21))]
    positions = [position for game in played for position in game.positions()]
    sizes = {len(position.to_svg()): position for position in positions}
    full = len(sizes[max(sizes)].to_svg(ARROWS[:30], caption="word " * 250))
    print(f"SVG of {len(positions):,} positions: {min(sizes):,} to {max(sizes):,} bytes")
    print(f"the largest, with 30 arrows and the longest caption: {full:,} bytes")
    for game in map(won, WON):
        start = time.perf_counter()
        game.to_gif(path := folder / "game.gif", progress=False)
        seconds, size = time.perf_counter() - start, path.stat().st_size / 1e6
        print(f"GIF of {len(game.moves)} moves: {seconds:.1f} s by the clock, {size:.2f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        pictures(Path(name))
