/** A plan as numbered arrows. Each starts where its card will lie by then. */

import { h } from "./dom.ts";
import type { Geometry, Point } from "./geometry.ts";
import { after } from "./history.ts";
import { type Piles, readMove } from "./protocol.ts";

const MOST = 6; // the rest appear as these are played

export function arrows(codes: number[], start: Piles, geometry: Geometry): Element[] {
  const { width, height } = geometry.card;
  const size = Math.max(9, width * 0.15);
  const middle = ({ x, y }: Point) => ({ x: x + width / 2, y: y + height * 0.55 });
  const taken: Point[] = [];
  let piles = start;
  const drawn = codes.slice(0, MOST).map((code, index) => {
    const move = readMove(code);
    const stock = geometry.zone("stock", piles);
    const draws = move.from === "stock";
    const from = middle((!draws && geometry.spots(piles).get(move.card)) || stock);
    if (!draws) piles = after(piles, [move]);
    const waste = geometry.zone("waste", piles);
    const to = middle((!draws && geometry.spots(piles).get(move.card)) || waste);
    // A card that moves twice must not have one number hide the other.
    while (taken.some((other) => distance(other, from) < 1.7 * size)) from.y += size;
    taken.push(from);
    return arrow(from, to, size, codes.length > 1 ? String(index + 1) : "");
  });
  return drawn.reverse(); // the first lies on top
}

function arrow(from: Point, to: Point, size: number, number: string): Element {
  const bend = {
    x: (from.x + to.x) / 2 + (to.y - from.y) * 0.1,
    y: (from.y + to.y) / 2 - Math.abs(to.x - from.x) * 0.16,
  };
  const length = distance(bend, to) || 1;
  const [dx, dy] = [(to.x - bend.x) / length, (to.y - bend.y) / length];
  const near = (back: number, aside: number) =>
    `${to.x - size * (back * dx + aside * dy)} ${to.y - size * (back * dy - aside * dx)}`;
  const shaft = `M${from.x} ${from.y}Q${bend.x} ${bend.y} ${near(1.2, 0)}`;
  const head = `M${near(0, 0)}L${near(1.6, 0.85)}L${near(1.6, -0.85)}Z`;
  return h(
    "g.ft-arrow",
    {},
    h("path.ft-arrow-edge", { d: shaft, "stroke-width": size * 0.5 + 3 }),
    h("path.ft-arrow-head", { d: head }),
    h("path.ft-arrow-shaft", { d: shaft, "stroke-width": size * 0.5 }),
    h("circle", { cx: from.x, cy: from.y, r: number ? size : size / 2 }),
    h("text", { x: from.x, y: from.y, "font-size": size * 1.3 }, number),
  );
}

function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}
