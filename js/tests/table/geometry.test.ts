import { describe, expect, test } from "vitest";
import { PILES } from "../../src/generated/wire.ts";
import { Geometry, overlap } from "../../src/table/geometry.ts";
import { piles } from "../games.ts";

const ids = (first: number, count: number) => Array.from({ length: count }, (_, i) => first + i);
const CROWDED = piles({ 1: ids(0, 16), 5: ids(16, 4), 8: [20], waste: ids(30, 64), f8: [21] });

describe.each([
  [340, 600, false, 10],
  [340, 600, true, 13],
  [900, 420, false, 8],
  [900, 420, false, 13],
  [1800, 900, false, 9],
])("a table %i by %i, its waste open: %s, with %i columns", (width, room, open, columns) => {
  const geometry = new Geometry(width, room, open, columns);
  const spots = geometry.spots(CROWDED);

  test("has room for every card", () => {
    expect(spots.size).toBe(86);
    for (const { x, y } of spots.values()) {
      expect(Math.min(x, y)).toBeGreaterThanOrEqual(0);
      expect(x + geometry.card.width).toBeLessThanOrEqual(width);
      expect(y + geometry.card.height).toBeLessThanOrEqual(geometry.height(CROWDED));
    }
  });

  test("keeps the piles apart", () => {
    const zones = PILES.filter((pile) => !(Number(pile) > columns)).map((pile) =>
      geometry.zone(pile, CROWDED),
    );
    const shared = zones.flatMap((a, i) => zones.slice(0, i).map((b) => overlap(a, b)));
    expect(Math.max(...shared)).toBe(0);
  });

  test("finds each card by its corner, but for those squeezed in a long waste", () => {
    const squeezed = open ? 0 : CROWDED.waste.length - geometry.wasteRow + 3;
    for (const { x, y, pile, index } of spots.values()) {
      if (pile === "waste" && index < squeezed) continue;
      expect(geometry.hit({ x, y }, CROWDED)).toEqual({ pile, index });
    }
  });
});

test("an empty pile and the stock are hit with no card, and the edge hits nothing", () => {
  const geometry = new Geometry(900, 600, false, 10);
  for (const pile of ["2", "stock"] as const) {
    expect(geometry.hit(geometry.zone(pile, CROWDED), CROWDED)).toEqual({ pile, index: -1 });
  }
  expect(geometry.hit({ x: 0, y: 0 }, CROWDED)).toBeNull();
});

test("cards are compact on a phone, and not in a low window", () => {
  expect(new Geometry(390, 800, false, 10).compact).toBe(true);
  expect(new Geometry(1200, 200, false, 10).compact).toBe(false);
});

test("opening a long waste makes the table taller", () => {
  const [closed, open] = [false, true].map((it) => new Geometry(340, 600, it, 10).height(CROWDED));
  expect(open).toBeGreaterThan(closed);
});
