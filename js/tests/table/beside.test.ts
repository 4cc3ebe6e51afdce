import { expect, test } from "vitest";
import { beside } from "../../src/table/beside.ts";
import { Geometry, overlap } from "../../src/table/geometry.ts";
import { piles } from "../games.ts";

const SIZE = { width: 250, height: 50 };
const PILES = ["stock", "waste", "1", "2", "6", "10", "f1", "f8"] as const;

test.each([274, 900])("on a table %i wide, a remark is in sight and off its cards", (width) => {
  const geometry = new Geometry({ width, room: 500, limit: 500 }, false, 10, piles());
  const cards = PILES.map((pile) => ({ ...geometry.zone(pile, piles()), ...geometry.card }));
  const bounds = { x: 0, y: -40, width, height: geometry.height + 40 };
  for (const card of cards) {
    for (const target of cards) {
      const remark = { ...beside([card, target], cards, SIZE, bounds), ...SIZE };
      expect(overlap(remark, card) + overlap(remark, target)).toBe(0);
      expect(overlap(remark, bounds)).toBe(SIZE.width * SIZE.height);
    }
  }
});
