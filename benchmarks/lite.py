"""The site's waits, after `make site`: python -m benchmarks.lite [--site FOLDER] [Chromium …]

The page times itself, from its request or from a key to Python's frame. Every move is saved.
`--site` names another folder, such as one that an older release built.
"""

import argparse
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import Any
from urllib.parse import quote

from tests.browser.harness import chromium, new_page, serve_site
from tests.browser.harness.server import SITE
from tests.browser.harness.webdriver import BROWSERS, other_browser

GAMES = (107, 108, 110)
TOOLS = """
  // An older site has its board in a frame.
  const page = () => document.querySelector("iframe:not([inert])")?.contentDocument ?? document;
  const find = (selector) => page().querySelector(selector);
  const wait = (time) => new Promise((resolve) => setTimeout(resolve, time));
  const until = async (condition) => {
    const start = performance.now();
    while (!condition()) await wait(4);
    return (performance.now() - start) / 1000;
  };
  const press = (key) =>
    find(".ft-board").dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  const move = (key) => {
    const { step } = find(".ft-board").dataset;
    press(key);
    return until(() => find(".ft-board").dataset.step !== step);
  };
"""
START = """
  await until(() => find("[data-card]"));
  await new Promise(requestAnimationFrame);
  const sight = performance.now() / 1000;
  await until(() => !find(".loading"));
  await move("d");
  const first = performance.now() / 1000;
  const moves = [];
  while (moves.length < 10) moves.push(await wait(200).then(() => move("d")));
  return { sight, first, moves };
"""
COACH = """
  await until(() => find(".ft-board"));
  press("h");
  const hint = await until(() => find(".ft-arrow") && /expert/.test(find(".ft-message").innerText));
  find("[data-action=review_game]").click();
  const working = () => find(".ft-panel progress")?.offsetParent;
  await until(working);
  const moves = [];
  for (let turn = 0; working(); turn++) {
    moves.push(await move(turn < 15 ? "d" : "zy"[(turn + 1) % 2]));
    await wait(300 + ((turn * 37) % 100));
  }
  return { hint, moves };
"""

Measure = Callable[[str, str], Any]


@contextmanager
def browser(name: str) -> Iterator[Measure]:
    """A new visitor's browser, as a function that runs a script at an address."""

    def whole(script: str) -> str:
        return f"(async () => {{ {TOOLS} {script} }})()"

    if name == "Chromium":
        with chromium() as it, new_page(it) as page:
            yield lambda address, script: page.goto(address) and page.evaluate(whole(script))
    else:
        with other_browser(name) as window:
            yield lambda address, script: window.driver.get(address) or window.script(whole(script))


def time_the_start(name: str, site: str, runs: int) -> None:
    visits: dict[str, list[Any]] = {"a newcomer": [], "a returning player": []}
    for _ in range(runs):
        with browser(name) as measure:
            measure(f"{site}icon.svg", "")  # so that the browser's own start is not counted
            for times in visits.values():
                times.append(measure(site, START))
    for who, times in visits.items():
        print(f"  {who}: the cards after", *(f"{it['sight']:.2f} s" for it in times), "(target 1)")
        print("    the first move after", *(f"{it['first']:.1f} s" for it in times))
        print(f"    later moves: median {median(s for it in times for s in it['moves']):.3f} s")


def time_the_coach(name: str, site: str, runs: int) -> None:
    """In JupyterLite's console, which can be given a game in its address."""

    def address(deal: int) -> str:
        game = f"ft.play_out({deal}, 'cautious', max_moves=60)"
        code = f"import ft_widget as ft\nft.Board({game}, autosave='games')"
        return f"{site}repl/index.html?kernel=python&code={quote(code)}"

    with browser(name) as measure:
        times = [measure(address(deal), COACH) for deal in GAMES[:runs]]
    moves = sorted(seconds for it in times for seconds in it["moves"])
    print("  the first hint after", *(f"{it['hint']:.2f} s" for it in times), "(target 2)")
    print(
        f"  {len(moves)} moves during reviews: median {median(moves):.2f} s,"
        f" 95% within {moves[len(moves) * 95 // 100]:.2f}, at most {moves[-1]:.2f} (target 0.3)"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("browsers", nargs="*", default=["Chromium", *BROWSERS])
    parser.add_argument("--site", type=Path, default=SITE)
    parser.add_argument("--runs", type=int, default=len(GAMES))
    parser.add_argument("--only-start", action="store_true")
    options = parser.parse_args()
    with serve_site(options.site.resolve()) as site:
        for name in options.browsers:
            print(name)
            time_the_start(name, site, options.runs)
            if not options.only_start:
                time_the_coach(name, site, options.runs)


if __name__ == "__main__":
    main()
