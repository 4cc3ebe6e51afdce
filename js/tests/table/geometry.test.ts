import { describe, expect, test } from "vitest";
import { PILES } from "../../src/generated/wire.ts";
import { Geometry, overlap } from "../../src/table/geometry.ts";
import { piles } from "../games.ts";

const ids = (first: number, count: number) => Array.from({ length: count }, (_, i) => first + i);
const CROWDED = piles({ 1: ids(0, 16), 5: ids(16, 4), 8: [20], waste: ids(30, 64), f8: [21] });

const DEALT = piles({ 1: ids(0, 4), 2: ids(4, 8) });

function table(width: number, room: number, cards = CROWDED, free = room): Geometry {
  return new Geometry({ width, room, limit: room, free }, false, 10, cards);
}

describe.each([
  [340, 600, false, 10],
  [340, 600, true, 13],
  [900, 420, false, 8],
  [900, 420, false, 13],
  [1800, 900, false, 9],
  [380, 210, true, 10],
])("a table %i by %i, its waste open: %s, with %i columns", (width, room, open, columns) => {
  const space = { width, room, limit: room - 20, free: room - 20 };
  const geometry = new Geometry(space, open, columns, CROWDED);
  const spots = geometry.spots(CROWDED);

  test("has room for every card", () => {
    expect(spots.size).toBe(86);
    for (const { x, y } of spots.values()) {
      expect(Math.min(x, y)).toBeGreaterThanOrEqual(0);
      expect(x + geometry.card.width).toBeLessThanOrEqual(width);
      expect(y + geometry.card.height).toBeLessThanOrEqual(Math.min(geometry.height, room - 20));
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
  const geometry = table(900, 600);
  for (const pile of ["2", "stock"] as const) {
    expect(geometry.hit(geometry.zone(pile, CROWDED), CROWDED)).toEqual({ pile, index: -1 });
  }
  expect(geometry.hit({ x: 0, y: 0 }, CROWDED)).toBeNull();
});

test("cards are compact on a phone, whichever way it is held", () => {
  expect([table(390, 800), table(844, 300)].map((it) => it.compact)).toEqual([true, true]);
  expect(table(1200, 400).compact).toBe(false);
});

test("a message that takes all the slack leaves the cards their size, and covers none", () => {
  for (const cards of [DEALT, CROWDED]) {
    for (let room = 160; room < 900; room += 7) {
      const quiet = table(700, room, cards);
      const long = table(700, room, cards, room - quiet.slack);
      expect([long.card, long.height]).toEqual([quiet.card, quiet.height]);
      expect(long.used(cards)).toBeLessThanOrEqual(room - quiet.slack);
    }
  }
  expect(table(1200, 500, DEALT).slack).toBeGreaterThan(40);
});

test("cards that shrink for a long column keep their places across the table", () => {
  const [usual, shrunk] = [table(1200, 500, DEALT), table(1200, 500)];
  const middle = (it: Geometry) => it.topRow(0).x + it.card.width / 2;
  expect(shrunk.card.width).toBeLessThan(usual.card.width);
  expect(Math.abs(middle(shrunk) - middle(usual))).toBeLessThanOrEqual(1);
});

test("opening a long waste makes the table taller", () => {
  const open = new Geometry({ width: 340, room: 600, limit: 600, free: 600 }, true, 10, CROWDED);
  expect(open.height).toBeGreaterThan(table(340, 600).height);
});
