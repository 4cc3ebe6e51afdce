import { expect, test } from "vitest";
import { cardOf, notation, readMove } from "../../src/model/encoding.ts";

test("twins are the same card", () => {
  expect([0, 1, 2, 70, 103].map(cardOf)).toEqual(["AC", "AC", "2C", "TH", "KD"]);
});

// tests/widget/wire/test_encoding.py has the same codes, from the same moves of deal 27.
test.each([
  [59980, "draw", "QH", false],
  [68962, "5-2", "5D", false],
  [67283, "3-2", "4D", true],
  [3374, "5-8", "3C", false],
  [1934, "9-8", "2C", false],
  [59600, "w-1", "QH", false],
])("the code %i is %s", (code, text, card, joined) => {
  const move = readMove(code);
  expect([notation(move), cardOf(move.card), move.joined]).toEqual([text, card, joined]);
});
