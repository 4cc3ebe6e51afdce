import { expect, test } from "vitest";
import { beside } from "../../src/table/beside.ts";
import { overlap } from "../../src/table/geometry.ts";

const SIZE = { width: 250, height: 50 };
const COLUMNS = [200, 340, 150, 150, 150, 150, 150, 150, 380, 200].map((height, index) => ({
  x: 90 * index,
  y: 0,
  width: 80,
  height,
}));

test("a remark is in sight and off every column", () => {
  const bounds = { x: 0, y: 0, width: 900, height: 400 };
  for (const column of COLUMNS) {
    const remark = { x: NaN, y: NaN, ...beside(column, COLUMNS, SIZE, bounds), ...SIZE };
    expect(COLUMNS.filter((each) => overlap(remark, each))).toEqual([]);
    expect(overlap(remark, bounds)).toBe(SIZE.width * SIZE.height);
  }
});

test.each([
  { y: 0, height: 200 },
  { y: 390, height: 40 },
])("it has no place where too little free felt is in sight: %o", (sight) => {
  expect(beside(COLUMNS[0], COLUMNS, SIZE, { x: 0, width: 900, ...sight })).toBeUndefined();
});
