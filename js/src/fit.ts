/** Sizes the table so that the whole board fits the window, and brings a new board into sight. */

import { heightLimit, isFullScreen, sightOf } from "./elements/sight.ts";
import type { View } from "./elements/view.ts";
import { overlap } from "./table/geometry.ts";
import type { Table } from "./table/table.ts";

/** Pixels of the window that a notebook keeps for its own menus, or a page for its title. */
const HOST = { notebook: 136, page: 64 };
/** The height of a panel that lies under the table. */
const PANEL = { least: 160, most: 420 };
const GLIMPSE = 80; // pixels; a board that shows less is not what the player is looking at

export function fitToWindow(view: View, table: Table): () => void {
  const { root, parent, state } = view;
  const part = (name: string) => root.querySelector(`.ft-${name}`) as HTMLElement;
  const [felt, panel] = [part("felt"), part("panel")];
  let place = 0;
  let revealed = !state.live;

  function resize(): void {
    if (!felt.clientWidth) return;
    const rows = ["toolbar", "lesson", "timeline"].map((name) => part(name).offsetHeight);
    const bar = parseFloat(getComputedStyle(part("bar")).minHeight);
    const room = rows.reduce((left, row) => left - row, height() - bar - 2);
    const stacked = panel.offsetWidth === felt.offsetWidth;
    table.resize(felt.clientWidth, room - (stacked ? PANEL.least : 0));
    const spare = room - table.geometry.height(state.scene.piles);
    root.style.setProperty("--panel", `${Math.max(PANEL.least, Math.min(spare, PANEL.most))}px`);
    // The notebook keeps the board's place while the board has the screen.
    if (!isFullScreen(root)) place = root.offsetHeight;
    parent.style.minHeight = isFullScreen(root) ? `${place}px` : "";
    if (!revealed) requestAnimationFrame(() => reveal(root));
    revealed = true;
  }

  function height(): number {
    if (isFullScreen(root)) return innerHeight;
    const limit = heightLimit(root);
    if (top !== self && limit <= innerHeight) return limit;
    // A frame that grows with its content, as in Colab, says nothing of the window.
    const window = top === self ? innerHeight : screen.availHeight - 150;
    return Math.min(window - (state.live ? HOST.notebook : HOST.page), limit);
  }

  // A frame later, since changing a size inside the observer's call is reported as an error.
  const observer = new ResizeObserver(() => requestAnimationFrame(resize));
  for (const each of [root, felt]) observer.observe(each);
  addEventListener("resize", resize);
  root.addEventListener("fullscreenchange", () => {
    resize();
    view.draw();
  });
  view.fit = resize;
  resize();
  return () => {
    observer.disconnect();
    removeEventListener("resize", resize);
  };
}

/** Scrolls to a board that the window cuts off, unless that would take another out of sight. */
function reveal(root: HTMLElement): void {
  const [box, sight] = [root.getBoundingClientRect(), sightOf(root)];
  const edge = sight.y + sight.height;
  const boards = [...document.querySelectorAll(".ft-board")].filter((board) => board !== root);
  if (boards.some((board) => overlap(board.getBoundingClientRect(), sight))) return;
  if (box.top > sight.y && box.top < edge - GLIMPSE && box.bottom > edge) {
    root.scrollIntoView({ block: "nearest", behavior: "instant" });
  }
}
