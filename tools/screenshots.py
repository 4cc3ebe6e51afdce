"""Takes the manual's pictures. Needs ffmpeg: python -m tools.screenshots"""

import subprocess
import tempfile
from pathlib import Path
from typing import Any

import ft_widget as ft
from tests.browser.harness import chromium, jupyter_lab
from tests.games import WON

IMAGES = Path(__file__).parents[1] / "docs" / "images"
START = f"import ft_widget as ft\nboard = ft.Board(deal=27)\nboard.play({WON[27][:38]})\nboard"
CHOICE = """import ft_widget as ft
board = ft.Board(deal=219)
board.play(ft.play_out(219, "cautious").moves[:17])
board"""
FRAME = 60  # milliseconds
# Animations are held and stepped, so the film is smooth however slow the machine is.
HOLD = """() => {
  const animate = Element.prototype.animate;
  Element.prototype.animate = function (...given) {
    const motion = animate.apply(this, given);
    motion.pause();
    return motion;
  };
}"""
STEP = """(root, time) => root.getAnimations({ subtree: true }).map((motion) => {
  motion.currentTime += time;
  if (motion.currentTime >= motion.effect.getComputedTiming().endTime) motion.finish();
}).length"""


class Film:
    def __init__(self, board: Any, folder: Path) -> None:
        self.board, self.folder, self.frames = board, folder, 0
        board.page.evaluate(HOLD)

    def shoot(self, frames: int = 1) -> None:
        picture = self.board.root.screenshot()
        for _ in range(frames):
            (self.folder / f"{self.frames:04}.png").write_bytes(picture)
            self.frames += 1

    def glide(self, step: int) -> None:
        self.board.wait_for_step(step)
        while self.board.root.evaluate(STEP, FRAME):
            self.shoot()
        self.shoot(5)

    def drag(self, source: str, target: str) -> None:
        board, step = self.board, self.board.step
        (x, y), (to_x, to_y) = board.point(source), board.point(target)
        board.mouse.move(x, y)
        board.mouse.down()
        for share in (0.05, 0.2, 0.4, 0.6, 0.8, 0.92, 0.97):
            board.mouse.move(x + share * (to_x - x), y + share * (to_y - y))
            self.shoot()
        board.mouse.up()
        self.glide(step + 1)

    def save(self, path: Path) -> None:
        colours = "split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=none"
        frames = ["-framerate", f"1000/{FRAME}", "-i", f"{self.folder}/%04d.png"]
        subprocess.run(["ffmpeg", "-v", "error", "-y", *frames, "-vf", colours, path], check=True)


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    words = "The five goes on the six, and the four follows. That brings the ace of clubs nearer."
    slide = ft.Position.from_deal(27).after("draw")
    slide.to_png(IMAGES / "marks.png", "5-2 3-2 AC", caption=words, width=1000)
    with chromium() as browser, jupyter_lab(browser) as lab, tempfile.TemporaryDirectory() as temp:
        notebook = lab.open(START, viewport=(1060, 790))
        board = notebook.board()
        board.page.add_style_tag(content=".Toastify { display: none }")
        film = Film(board, Path(temp))
        film.shoot(10)
        board.click("stock")
        film.glide(39)
        film.drag("w", "2")
        for _ in range(2):
            end = notebook.run("board.step + len(board.hint().line)")
            board.root.locator(".ft-arrow").first.wait_for(state="attached")
            film.shoot(55)
            board.root.locator(
                ":is([data-action=play_plan], [data-action=play_all]):visible"
            ).click()
            film.glide(end)
        film.save(IMAGES / "board.gif")

        notebook = lab.open(CHOICE, viewport=(1400, 790), dark=True)
        board = notebook.board()
        notebook.run("board.panel = 'analysis'")
        board.root.get_by_text("Just draw").wait_for()
        board.root.locator(".ft-plan").nth(1).hover()
        notebook.wait_until("not board._frame['more']")
        board.root.screenshot(path=IMAGES / "analysis.png")


if __name__ == "__main__":
    main()
