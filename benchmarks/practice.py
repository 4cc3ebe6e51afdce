"""How long `ft.practice` takes to open on a folder of reviewed games. It takes about a minute.

A few games are played and reviewed for real. The folder has their records many times over, each as
a game of its own with its own stored review. Each opening is the first in a new process, with the
package imported.
"""

import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

import ft_widget as ft
from ft_widget.coach import ReviewSummary, reviews_of
from ft_widget.coach.reviews.cache import ReviewCache
from ft_widget.records import MyGames
from ft_widget.records.autosave.metadata import SaveMetadata, add_metadata, result_of

COUNTS, DEALS, RUNS = (500, 5000), (9, 27, 219), 3
OPENING = """
import sys, time
import ft_widget as ft
ft.Board(1)
start = time.process_time()
board = ft.practice(sys.argv[1])
print(time.process_time() - start)
"""


def own_game(deal: int) -> ft.Game:
    (game := ft.Game(deal)).play(ft.play_out(deal, "greedy").moves)
    return game


def fill(folder: Path, games: list[ft.Game], count: int) -> None:
    records = [(game.to_text(), result_of(game)) for game in games]
    for number in range(1, count + 1):
        text, result = records[number % len(games)]
        metadata = SaveMetadata(number, number, *result)
        (folder / f"game-{number}.ft").write_text(add_metadata(text, metadata), "utf-8")


def store_reviews(folder: Path, summaries: list[ReviewSummary]) -> None:
    cache = ReviewCache(folder)
    for number, record in enumerate(MyGames(folder).own_records(), 1):
        summary = summaries[number % len(summaries)]
        # Spaces after a table make it another mistake, as in so many different games.
        mistakes = [it._replace(table=it.table + " " * (number % 500)) for it in summary.mistakes]
        cache.note_key(record.fingerprint, key := f"game-{number}")
        cache._write(key, summary._replace(mistakes=mistakes))


def seconds_to_open(folder: Path) -> float:
    (folder / ".practice.json").unlink(missing_ok=True)
    return float(subprocess.check_output([sys.executable, "-c", OPENING, folder]))


if __name__ == "__main__":
    games = list(map(own_game, DEALS))
    summaries = reviews_of(games, "en", show=False)
    print(f"Mistakes in a game: {sum(len(it.mistakes) for it in summaries) / len(games):.1f}")
    for count in COUNTS:
        with tempfile.TemporaryDirectory() as name:
            fill(folder := Path(name), games, count)
            for kind in "with no review", "reviewed":
                seconds = median(seconds_to_open(folder) for _ in range(RUNS))
                print(f"{count:>5} games {kind}: {seconds:.2f} s of processor time")
                store_reviews(folder, summaries)
