"""The board in JupyterLab, and what closed boards leave: python -m benchmarks.board"""

import gc
import json
import statistics
import threading
import tracemalloc
from typing import Any

import ft_widget as ft
from ft_widget.board.bridge import SCRIPT, STYLE
from ft_widget.board.frames import make_frame
from tests.browser.harness import chromium, jupyter_lab
from tests.games import WON

START = "import ft_widget as ft\nboard = ft.Board(deal=27)\nboard"
CONFIRMED = """(root) => {
  let clicked;
  root.addEventListener("pointerup", (event) => {
    clicked = event.timeStamp;
    window.confirmed = Promise.withResolvers();
  }, true);
  new MutationObserver(() => confirmed.resolve(performance.now() - clicked))
    .observe(root, { attributeFilter: ["data-step"] });
}"""
HINTED = """(root) => {
  let clicked;
  root.addEventListener("pointerup", (event) => { clicked = event.timeStamp; }, true);
  new MutationObserver(() => {
    if (root.querySelector(".ft-arrow")) window.hinted ??= performance.now() - clicked;
  }).observe(root, { childList: true, subtree: true });
}"""
# How far the card is from the pointer, in the first frame after each of the pointer's moves.
FOLLOWING = """(card) => {
  let grip;
  window.gaps = [];
  const offset = (event) => event.clientX - card.getBoundingClientRect().x;
  addEventListener("pointerdown", (event) => { grip = offset(event); }, true);
  addEventListener("pointermove", (event) => {
    if (event.buttons) requestAnimationFrame(() => gaps.push(Math.abs(offset(event) - grip)));
  }, true);
}"""
# From the scrubber's input to the end of the work for the next frame, less the wait for it.
SCRUB = """async (slider, steps) => {
  const times = [];
  for (const step of steps) {
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    slider.value = step;
    slider.dispatchEvent(new Event("input"));
    await new Promise((done) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = done;
      port2.postMessage(0);
    });
    times.push(performance.now() - start);
  }
  slider.dispatchEvent(new Event("change"));
  return times;
}"""


def report(name: str, times: list[float]) -> None:
    high = statistics.quantiles(times, n=20)[-1]
    print(f"{name}: median {statistics.median(times):.1f} ms, 95% within {high:.1f} ms")


def click_to_frame(board: Any) -> list[float]:
    """Waits on a promise, since polling the page would slow what is measured."""
    board.root.evaluate(CONFIRMED)
    times = []
    for _ in range(60):
        board.click("stock")
        times.append(board.page.evaluate("confirmed.promise"))
    return times


def one_board(lab: Any) -> None:
    notebook = lab.open(START)
    board = notebook.board()
    report("Click to confirmed frame", click_to_frame(board))

    board.top("1").evaluate(FOLLOWING)
    x, y = board.point("1")
    board.mouse.move(x, y)
    board.mouse.down()
    for step in range(1, 61):
        board.mouse.move(x + 10 * step, y)
        board.page.wait_for_function(f"gaps.length === {step}")
    print(f"Card to pointer, a frame later: at most {max(board.page.evaluate('gaps')):.1f} px")
    board.mouse.up()

    notebook.run(f"board.step = 0; board.play({WON[27]})")
    board.wait_for_step(240)
    board.settle()
    steps = [step * 97 % 241 for step in range(241)]
    report("Scrub to any step", board.root.get_by_role("slider").evaluate(SCRUB, steps))


def twenty_boards(lab: Any) -> None:
    notebook = lab.open("import ft_widget as ft\ndisplay(*(ft.Board(27) for _ in range(20)))")
    report("Click to confirmed frame, 20 boards", click_to_frame(notebook.board(19)))


def first_hint(lab: Any) -> None:
    board = lab.open(START).board()
    board.root.evaluate(HINTED)
    board.hint()
    by = board.root.locator(".ft-by").inner_text()
    print(f"First hint in a new kernel: {board.page.evaluate('hinted') / 1000:.1f} s, by {by}")
    report("  clicks just after it", click_to_frame(board))


def sizes() -> None:
    board, frames = ft.Board(27), []
    for move in WON[27]:
        board.play(move)
        frames.append(len(json.dumps(make_frame(board._state))))
    print(f"Largest frame of a game: {max(frames) / 1000:.1f} kB")
    print(f"Bundle: {len((SCRIPT + STYLE).encode()) / 1000:.1f} kB, code and style")


def leaks() -> None:
    game = ft.Game(27)

    def make_and_close(count: int) -> int:
        for _ in range(count):
            board = ft.Board(game, panel="analysis")
            board.hint("greedy")
            board.close()
        del board
        gc.collect()
        gc.collect()  # a board's own class goes only after the board
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    before, threads = make_and_close(100), threading.active_count()
    grown = make_and_close(500) - before
    print(
        f"500 boards made and closed leave {grown / 1000:.0f} kB,"
        f" {threading.active_count() - threads} threads"
        f" and {len(game.listeners)} listeners"
    )


def main() -> None:
    with chromium() as browser, jupyter_lab(browser) as lab:
        for measure in one_board, twenty_boards, first_hint:
            measure(lab)
    sizes()
    leaks()


if __name__ == "__main__":
    main()
