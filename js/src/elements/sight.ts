/** How much of the board the player can see, in a host that scrolls and clips. */

import type { Box } from "../table/geometry.ts";

const BORDERS = 4; // pixels: the board's own, and those of the box around it

export function isFullScreen(root: Element): boolean {
  return root.matches(":fullscreen");
}

/** The part of the window in which the board can show. */
export function sightOf(root: Element): Box {
  let [top, bottom] = [0, innerHeight];
  for (const outer of isFullScreen(root) ? [] : ancestors(root)) {
    if (getComputedStyle(outer).overflowY === "visible" || outer === document.body) continue;
    const box = outer.getBoundingClientRect();
    // An output's own box clips too, but grows with the board.
    if (outer.scrollHeight <= outer.clientHeight + BORDERS) continue;
    [top, bottom] = [Math.max(top, box.top), Math.min(bottom, box.bottom)];
  }
  return { x: 0, y: top, width: innerWidth, height: bottom - top };
}

/** A host may cap the height of an output, as marimo's editor does. */
export function heightLimit(root: Element): number {
  const limits = ancestors(root).map((outer) => {
    const { maxHeight, paddingTop, paddingBottom } = getComputedStyle(outer);
    const [most, above, below] = [maxHeight, paddingTop, paddingBottom].map(parseFloat);
    return maxHeight.endsWith("px") ? most - above - below - BORDERS : Infinity;
  });
  return Math.min(...limits);
}

function ancestors(element: Element): Element[] {
  const outer = element.parentElement ?? (element.getRootNode() as ShadowRoot).host;
  return outer && outer !== document.documentElement ? [outer, ...ancestors(outer)] : [];
}
