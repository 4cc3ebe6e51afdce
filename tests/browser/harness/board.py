"""Plays a board with real mouse input, knowing only the page's public hooks."""

import re
from pathlib import Path

from playwright.sync_api import expect

from .browser import TIMEOUT

SETTLE = """async (root) => {
  const moving = () => root.getAnimations({ subtree: true }).filter(
    (motion) => motion.playState === "running" && motion.effect.getComputedTiming().endTime < 1e9);
  while (moving().length) await Promise.allSettled(moving().map((motion) => motion.finished));
}"""
# Playwright's own waits search the whole page again and again, which costs more than a move does.
REACH_STEP = """(root, [step, timeout]) => new Promise((resolve, reject) => {
  const end = (settle, value) => { watcher.disconnect(); clearTimeout(timer); settle(value); };
  const look = () => root.dataset.step === String(step) && end(resolve);
  const giveUp = () => end(reject, new Error(`The step is ${root.dataset.step}, not ${step}`));
  const [watcher, timer] = [new MutationObserver(look), setTimeout(giveUp, timeout)];
  watcher.observe(root, { attributeFilter: ["data-step"] });
  look();
})"""
# A covered card is touched in its top left corner, which shows.
POINTS = """async (root, places) => {
  await (SETTLE)(root);
  const nodes = places.map(([pile, card]) => card
    ? [...root.querySelectorAll(`[data-in="${pile}"][data-card="${card}"]`)].at(-1)
    : root.querySelector(`[data-in="${pile}"][data-top]`)
      ?? root.querySelector(`[data-pile="${pile}"]`));
  for (const node of nodes) {
    const { x, y, width } = node.getBoundingClientRect();
    const hit = root.getRootNode().elementFromPoint(x + width / 2, y + 5);
    if (!root.contains(hit)) root.scrollIntoView({ block: "nearest", behavior: "instant" });
  }
  return nodes.map((node, index) => {
    const { x, y, width, height } = node.getBoundingClientRect();
    const [across, down] = places[index][1] ? [0.1, 0.13] : [0.5, 0.5];
    return [x + across * Math.min(width, height), y + down * Math.min(width, height)];
  });
}""".replace("SETTLE", SETTLE)
# In the order that an eye reads them: down a column, along the waste, and up a square pile.
CARDS = """(root) => [...root.querySelectorAll("[data-card][data-in]")]
  .map((card) => {
    const { top, left } = card.getBoundingClientRect();
    const layer = Number(getComputedStyle(card).zIndex) || 0;
    return { card, top: Math.round(top), left: Math.round(left), layer };
  })
  .sort((a, b) => a.top - b.top || a.left - b.left || a.layer - b.layer)
  .map(({ card }) => [card.dataset.in, card.dataset.card])"""
MISFITS = Path(__file__).with_name("misfits.js").read_text()


class BoardDriver:
    """Piles are named as in `data-pile`, or as in moves: "w" and "f" will do."""

    def __init__(self, root):
        self.root = root
        self.page = root.page
        self.mouse = root.page.mouse
        root.locator("[data-card]").first.wait_for(state="attached")

    @property
    def step(self):
        """The step of the last frame from Python."""
        return int(self.root.get_attribute("data-step"))

    def wait_for_step(self, step):
        self.root.evaluate(REACH_STEP, [step, TIMEOUT])

    def wait_for_answers(self):
        """Waits until every input has been played or refused."""
        expect(self.root).not_to_have_attribute("data-behind", "", timeout=TIMEOUT)

    def settle(self):
        """Waits until no card is gliding."""
        self.root.evaluate(SETTLE)

    def misfits(self):
        """What is cut off, covered or out of its place. A board that fits gives an empty list."""
        for _ in range(10):  # JupyterLab lays itself out in several steps after a resize
            if not (faults := self.root.evaluate(MISFITS)):
                break
        return faults

    def pile(self, name):
        return self.root.locator(f'[data-pile="{_hook(name)}"]')

    def top(self, pile):
        return self.root.locator(f'[data-in="{_hook(pile)}"][data-top]')

    def card(self, pile, card):
        return self.root.locator(f'[data-in="{_hook(pile)}"][data-card="{card}"]')

    def piles(self):
        """The face-up cards of each pile as the page shows them, top card last."""
        self.settle()
        names = self.root.locator("[data-pile]").evaluate_all(
            "all => all.map(it => it.dataset.pile)"
        )
        piles = {name: [] for name in names if name != "stock"}
        for pile, card in self.root.evaluate(CARDS):
            piles[pile].append(card)
        return piles

    def point(self, pile, card=None):
        """Where to touch a pile's top card, another of its cards, or the pile when it has none."""
        return tuple(_points(self.root, (pile, card))[0])

    def click(self, pile, card=None, *, count=1):
        self.mouse.click(*self.point(pile, card), click_count=count)

    def double_click(self, pile):
        self.click(pile, count=2)

    def tap(self, pile, card=None):
        """Needs a notebook that was opened with `touch=True`."""
        self.touch(self.point(pile, card))

    def touch(self, start, *path):
        """Puts a finger down on one point, moves it through any others, and lifts it."""
        finger = self.page.context.new_cdp_session(self.page)
        for kind, points in ("Start", [start]), *(("Move", [it]) for it in path), ("End", []):
            event = {"type": f"touch{kind}", "touchPoints": [{"x": x, "y": y} for x, y in points]}
            finger.send("Input.dispatchTouchEvent", event)

    def drag(self, move, card=None):
        """Drags for a move such as "3-7", and waits for no answer. `card` is the foot of a run."""
        self._drag(self.root, move, card)

    def _drag(self, root, move, card=None):
        source, target, *count = re.split("[-/]", move)
        card = self.piles()[source][-int(count[0])] if count else card
        start, end = _points(root, (source, card), (target, None))
        self.mouse.move(*start)
        self.mouse.down()
        self.mouse.move(*end, steps=2)
        self.mouse.up()

    def play(self, moves):
        """Plays moves, as text or a list, and waits for Python to confirm each."""
        root = self.root.element_handle()  # found once for all the moves
        for step, move in enumerate(moves.split() if isinstance(moves, str) else moves, self.step):
            if move == "draw":
                self.mouse.click(*_points(root, ("stock", None))[0])
            else:
                self._drag(root, move)
            root.evaluate(REACH_STEP, [step + 1, TIMEOUT])

    def play_by_keys(self, moves):
        """Like `play`, for a board that has the focus."""
        root = self.root.element_handle()
        for step, move in enumerate(moves, self.step):
            keys = "d" if move == "draw" else move.replace("10", "0").replace("-", "")
            self.page.keyboard.type(keys)
            root.evaluate(REACH_STEP, [step + 1, TIMEOUT])

    def hint(self):
        """Presses Hint, waits for its arrows, and gives what the board says."""
        self.root.locator('[data-action="hint"]').click()
        self.root.locator(".ft-arrow").first.wait_for(state="attached")
        return self.root.locator(".ft-message").inner_text()


def _points(root, *places):
    # In one call, since each one costs the browser more than a move does.
    return root.evaluate(POINTS, [(_hook(pile), card) for pile, card in places])


def _hook(pile):
    return {"w": "waste", "f": "f1"}.get(str(pile), str(pile))
