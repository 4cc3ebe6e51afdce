/** How much room the host gives the board, and how much of the board the player can see. */

import type { Box } from "../table/geometry.ts";

/** Pixels to leave free in a pane that scrolls, and in a window for the page's title. */
const MARGIN = { pane: 15, window: 64 };
/** Pixels of the screen that a browser and a notebook keep for their menus. */
const MENUS = 286;
const ROUNDING = 4; // pixels by which a box may overflow, and yet hold all that is in it
const TALL = 20_000; // pixels, as `[data-probe]` has them in layout.css

export function isFullScreen(root: Element): boolean {
  return root.matches(":fullscreen");
}

/** The part of the window in which the board can show. */
export function sightOf(root: Element): Box {
  let [top, bottom] = [0, innerHeight];
  for (const outer of isFullScreen(root) ? [] : boxesAround(root).filter(overflows)) {
    const box = outer.getBoundingClientRect();
    [top, bottom] = [Math.max(top, box.top), Math.min(bottom, box.bottom)];
  }
  return { x: 0, y: top, width: innerWidth, height: bottom - top };
}

/**
 * The height at which all of the board can be seen at once.
 *
 * No style says whether a box will grow with what is in it, so this tries. For a moment, between
 * two frames, the board's place is made very tall. The boxes that then overflow set the limit.
 */
export function heightFor(root: Element): number {
  if (isFullScreen(root)) return innerHeight;
  const boxes = boxesAround(root);
  const [host] = boxes;
  // Boards in one box of widgets share its height, so they are tried together.
  const fellows = boxes.findLast(isWidget)?.querySelectorAll(".ft-host") ?? [];
  const hosts = [host, ...fellows].filter((each) => each.clientWidth);
  for (const each of hosts) each.toggleAttribute("data-probe", true);
  const limits = boxes
    .filter(overflows)
    .map((box) => (box === host || isWidget(box) ? shareOf(box) : box.clientHeight - MARGIN.pane));
  for (const each of hosts) each.toggleAttribute("data-probe", false);
  // A frame that grows with its content, as in Colab, says nothing of the window.
  const window = top === self ? innerHeight - MARGIN.window : screen.availHeight - MENUS;
  const isPane = top !== self && Math.min(...limits) <= innerHeight;
  return Math.min(...limits, isPane ? Infinity : window);
}

/** The boxes that could limit the board, from the inside out. */
export function boxesAround(root: Element): Element[] {
  const clips = (box: Element) => getComputedStyle(box).overflowY !== "visible";
  return ancestors(root).filter((box) => box.matches(".ft-host") || isWidget(box) || clips(box));
}

/** What a box has left for each of its boards, after its padding and its other widgets. */
function shareOf({ clientHeight, scrollHeight }: Element): number {
  const boards = Math.round(scrollHeight / TALL);
  const left = clientHeight - (scrollHeight - boards * TALL);
  // A box that is full without its boards is meant to scroll.
  return boards && left > clientHeight / 3 ? Math.floor(left / boards) : clientHeight;
}

function overflows(box: Element): boolean {
  return box.scrollHeight > box.clientHeight + ROUNDING;
}

function isWidget(box: Element): boolean {
  return Boolean(box.closest(".jupyter-widgets"));
}

export function ancestors(element: Element): Element[] {
  const outer = element.parentElement ?? (element.getRootNode() as ShadowRoot).host;
  return outer && outer !== document.body ? [outer, ...ancestors(outer)] : [];
}
