"""Links: python -m benchmarks.links lengths [DEALS] | opening [Chromium Firefox WebKit]

`lengths` gives the longest link to each kind of win. `opening` needs `make site`, and times the
page from the start of its loading to a replay that has stepped.
"""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import ft_widget as ft
from ft_widget.engine import GAMES
from tests.browser.harness import chromium, new_page, serve_site
from tests.browser.harness.webdriver import other_browser
from tests.games import as_by_hand

SITE = "https://a-teachers-name.github.io/forty-thieves/nb.html"
RUNS = 3
MEASURE = """(async () => {
  const step = () => document.querySelector(".ft-board")?.dataset.step;
  const until = async (condition) => {
    while (!condition()) await new Promise((resolve) => setTimeout(resolve, 2));
  };
  await until(step);
  document.activeElement.dispatchEvent(
    new KeyboardEvent("keydown", { key: "ArrowRight", bubbles: true }));
  await until(() => step() === "1");
  await new Promise(requestAnimationFrame);
  const seconds = performance.now() / 1000;
  await new Promise((resolve) => setTimeout(resolve, 1000)); // for whatever is fetched later
  const files = ["navigation", "resource"].flatMap((it) => performance.getEntriesByType(it));
  return [seconds, files.reduce((sum, it) => sum + it.encodedBodySize, 0)];
})()"""


def solved(deal: int, rules: str) -> ft.Game:
    game = ft.Game(deal, rules=rules)
    game.play(ft.solve(game).moves or (), by="solver")
    return game


def as_saved(game: ft.Game) -> ft.Game:
    """With the tags that autosave gives it."""
    with tempfile.TemporaryDirectory() as folder:
        ft.Board(game.copy(), autosave=folder).close()
        return ft.Game.load(next(Path(folder).glob("*.ft")))


def set_up(game: ft.Game) -> ft.Game:
    """From a set position with all 104 cards in play, and with a title."""
    other = ft.Game(position=game.start)
    other.tree.copy_from(game.nodes[0], lambda _: "")
    other.tags["Title"] = "My best game so far"
    return other


def wins(rules: str, count: int) -> Iterator[tuple[str, list[ft.Game]]]:
    def won(games: Iterator[ft.Game]) -> list[ft.Game]:
        return [game for game in games if game.status == "won"]

    deals = ft.random_deals(count, seed=1)  # of 15 digits
    planned = won(ft.play_out(deal, "planner", rules=rules) for deal in deals)
    yield "planner", planned
    yield "expert", won(ft.play_out(it, "expert", rules=rules) for it in deals[: count // 25])
    yield "solver", won(solved(game.deal or 1, rules) for game in planned[: count // 10])
    longest = sorted(planned, key=lambda game: game.length)[-10:]
    by_hand = [as_by_hand(game, seed) for seed, game in enumerate(longest)]
    yield "the longest, as by hand", by_hand
    yield "those from their files", list(map(as_saved, by_hand))
    yield "those set up, with a title", list(map(set_up, by_hand))
    yield "both", [as_saved(set_up(game)) for game in by_hand]


def lengths(count: int) -> None:
    print(f"The address takes {len(SITE)} characters.")
    for rules in GAMES:
        for kind, games in wins(rules, count):
            if sizes := [len(game.to_link(SITE)) for game in games]:
                moves = max(len(game.nodes[0].descendants()) for game in games)
                figures = f"median {median(sizes):.0f}, longest {max(sizes)}"
                print(f"{rules}, {kind}: {len(games)} wins of up to {moves} moves; {figures}")


def opening(names: list[str]) -> None:
    game = as_by_hand(ft.play_out(1, "planner", rules="limited"), seed=1)
    for name in names:
        runs = []
        for _ in range(RUNS):
            with serve_site() as site:  # a new address each time, so nothing is cached
                if name == "Chromium":
                    with chromium() as browser, new_page(browser) as page:
                        page.goto(game.to_link(site), wait_until="commit")
                        runs.append(page.evaluate(MEASURE))
                else:
                    with other_browser(name) as window:
                        window.driver.get(game.to_link(site))
                        runs.append(window.script(MEASURE))
        seconds, size = zip(*runs, strict=True)
        figures = f"median {median(seconds):.2f} s, longest {max(seconds):.2f} s"
        print(f"{name}, {game.length} moves: {figures}; {max(size) / 1000:.0f} kB")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["lengths", *count]:
            lengths(int(count[0]) if count else 200)
        case ["opening", *names]:
            opening(names or ["Chromium"])
        case _:
            sys.exit(__doc__)
