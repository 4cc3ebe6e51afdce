"""The coach in JupyterLite, after `make site`: python -m benchmarks.lite [Chromium Firefox WebKit]

The page times itself, from a key to Python's frame. The board saves every move, as on the site.
"""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from statistics import median
from typing import Any
from urllib.parse import quote

from tests.browser.harness import chromium, new_page, serve_site
from tests.browser.harness.webdriver import other_browser

GAMES = (107, 108, 110)
MEASURE = """(async () => {
  const find = (selector) => document.querySelector(selector);
  const wait = (time) => new Promise((resolve) => setTimeout(resolve, time));
  const until = async (condition) => {
    const start = performance.now();
    while (!condition()) await wait(2);
    return (performance.now() - start) / 1000;
  };
  const press = (key) =>
    find(".ft-board").dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  await until(() => find(".ft-board"));
  const board = performance.now() / 1000;
  press("h");
  const hint = await until(() => find(".ft-arrow") && /expert/.test(find(".ft-message").innerText));
  find("[data-action=review_game]").click();
  const working = () => find(".ft-panel progress")?.offsetParent;
  await until(working);
  const moves = [];
  for (let turn = 0; working(); turn++) {
    const { step } = find(".ft-board").dataset;
    press(turn < 15 ? "d" : "zy"[(turn + 1) % 2]);
    moves.push(await until(() => find(".ft-board").dataset.step !== step));
    await wait(300 + ((turn * 37) % 100));
  }
  return { board, hint, moves };
})()"""


@contextmanager
def browser(name: str) -> Iterator[Callable[[str], Any]]:
    """Gives the function that measures at an address."""
    if name == "Chromium":
        with chromium() as it, new_page(it) as page:
            yield lambda address: page.goto(address) and page.evaluate(MEASURE)
    else:
        with other_browser(name) as window:
            yield lambda address: window.driver.get(address) or window.script(MEASURE)


def address(site: str, deal: int) -> str:
    game = f"ft.play_out({deal}, 'cautious', max_moves=60)"
    code = f"import ft_widget as ft\nft.Board({game}, autosave='games')"
    return f"{site}repl/index.html?kernel=python&code={quote(code)}"


def main(names: list[str]) -> None:
    for name in names:
        with serve_site() as site, browser(name) as measure:
            runs = [measure(address(site, deal)) for deal in GAMES]
        moves = sorted(it for run in runs for it in run["moves"])
        print(f"{name}: the board after", *(f"{run['board']:.0f} s" for run in runs))
        print("  the first hint after", *(f"{run['hint']:.2f} s" for run in runs), "(target 2)")
        print(
            f"  {len(moves)} moves during reviews: median {median(moves):.2f} s,"
            f" 95% within {moves[len(moves) * 95 // 100]:.2f}, at most {moves[-1]:.2f} (target 0.3)"
        )


if __name__ == "__main__":
    main(sys.argv[1:] or ["Chromium", "Firefox", "WebKit"])
