/** What is drawn over the cards. ft_widget/pictures/svg.py gives pictures the same shapes. */

import { h } from "../elements/dom.ts";
import { type Arrow, type Mark, type Piles, UNSEEN } from "../generated/wire.ts";
import { readMove } from "../model/encoding.ts";
import { after } from "../model/history.ts";
import type { Geometry, Point } from "./geometry.ts";

/** A teacher's rings, and the arrows on top of them. */
export function marks(all: Mark[], piles: Piles, geometry: Geometry): Element[] {
  const size = sizeOf(geometry);
  const middle = ([pile, place]: Mark[number]) => {
    const { x, y, width, height } = geometry.showing(pile, place, piles);
    return { x: x + width / 2, y: y + height * (pile === "stock" ? 0.8 : 0.5) };
  };
  const ring = ([pile, place]: Mark[number]) => {
    const { x, y, width, height } = geometry.showing(pile, place, piles);
    const pen = Math.max(2, geometry.card.width * 0.05);
    // Where a strip has room, the ring keeps off the corner that the next card is read by.
    const roomy = (side: number) => !geometry.compact && side > 4.8 * pen && side < 19 * pen;
    const around = (side: number) => side + (roomy(side) ? 0 : pen);
    const box = { x: x - pen / 2, y: y - pen / 2, width: around(width), height: around(height) };
    return h(
      "g.ft-ring",
      {},
      h("rect.ft-arrow-edge", { ...box, rx: 2 * pen, "stroke-width": pen * 1.6 }),
      h("rect.ft-arrow-shaft", { ...box, rx: 2 * pen, "stroke-width": pen }),
    );
  };
  return all
    .toSorted((a, b) => a.length - b.length)
    .map(([tail, head]) => (head ? arrow(middle(tail), middle(head), size) : ring(tail)));
}

/** A stage of a plan as numbered arrows. Each starts where its card will lie by then. */
export function arrows(stage: Arrow[], start: Piles, geometry: Geometry): Element[] {
  const { width, height } = geometry.card;
  const size = sizeOf(geometry);
  const tails: Point[] = [];
  // A column that the plan makes longer would reach under a long message.
  const room = geometry.zone("1", start);
  const inSight = (y: number) => Math.min(y, room.y + room.height - size);
  let piles = start;
  const shafts = stage.map(({ card, moves: codes }) => {
    const draws = card === UNSEEN;
    const moves = codes.map(readMove).map((move) => (draws ? { ...move, card } : move));
    const [move] = moves;
    const from = geometry.spots(piles).get(card) ?? geometry.zone("stock", piles);
    piles = after(piles, moves);
    const to = geometry.spots(piles).get(card) ?? from;
    // A covered card's number goes on the strip of it that shows.
    const covered = move.from !== "stock" && start[move.from].slice(0, -1).includes(card);
    const strip = move.from === "waste" ? { x: 0.11, y: 0.5 } : { x: 0.5, y: 0.11 };
    const share = covered ? strip : { x: 0.5, y: draws ? 0.8 : 0.5 };
    const tail = { x: from.x + share.x * width, y: inSight(from.y + share.y * height) };
    while (tails.some((other) => distance(other, tail) < 1.7 * size)) tail.y += size;
    tails.push(tail);
    return arrow(tail, { x: to.x + width / 2, y: inSight(to.y + height / 2) }, size);
  });
  const isAlone = stage.length === 1 && stage[0].number === 1;
  const numbers = tails.map(({ x, y }, index) =>
    h(
      "g.ft-arrow-number",
      {},
      h("circle", { cx: x, cy: y, r: isAlone ? size / 2 : size }),
      h("text", { x, y, "font-size": size * 1.35 }, isAlone ? "" : String(stage[index].number)),
    ),
  );
  // Reversed, so that the first lies on top.
  return [shafts, numbers].map((layer) => h("g", {}, ...layer.reverse()));
}

function arrow(from: Point, to: Point, size: number): Element {
  // A level arrow sags, to keep clear of the corners that cards are read by.
  const sag = Math.abs(to.y - from.y) < 9 * size ? 0.2 : -0.12;
  const bend = {
    x: (from.x + to.x) / 2 + (to.y - from.y) * 0.1,
    y: (from.y + to.y) / 2 + Math.min(Math.abs(to.x - from.x) * sag, 11 * size),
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
  );
}

function sizeOf({ card }: Geometry): number {
  return Math.max(7, card.width * 0.135);
}

function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}
