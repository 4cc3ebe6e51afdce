import { expect, test } from "vitest";
import { cardOf, notation, readMove } from "../../src/model/encoding.ts";

test("twins are the same card", () => {
  expect([0, 1, 2, 70, 103].map(cardOf)).toEqual(["AC", "AC", "2C", "TH", "KD"]);
});

// tests/board/test_encoding.py has the same codes.
test.each([
  [79330, "draw", "QH", false],
  [91174, "5-2", "5D", false],
  [88967, "3-2", "4D", true],
  [4430, "5-8", "3C", false],
  [2498, "9-8", "2C", false],
  [78890, "w-1", "QH", false],
  [262958, "13-12/3", "8S", false],
])("the code %i is %s", (code, text, card, joined) => {
  const move = readMove(code);
  expect([notation(move), cardOf(move.card), move.joined]).toEqual([text, card, joined]);
});
