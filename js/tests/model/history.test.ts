import { expect, test } from "vitest";
import { CLOSE, OPEN } from "../../src/generated/wire.ts";
import { notation, readMove } from "../../src/model/encoding.ts";
import { actionOf, gesturesOf, History, lineThrough } from "../../src/model/history.ts";
import { code, game, piles, START } from "../games.ts";

// {Start} draw 1-3+1-2 {Good} ( 2-3+w-2 ) w-f
const history = new History(
  game(
    "Start",
    code(0, "stock", "waste"),
    code(8, "1", "3"),
    code(10, "1", "2", true),
    "Good",
    ...[OPEN, code(12, "2", "3"), code(0, "waste", "2", true), CLOSE],
    code(0, "waste", "f1"),
  ),
);
const variation = history.main[1].children[1];

test("the main line goes on past a variation, and comments stay on their moves", () => {
  expect(history.main.slice(1).map(notation)).toEqual(["draw", "1-3", "1-2", "w-f"]);
  expect(history.main.map((node) => node.comment)).toEqual(["Start", "", "", "Good", ""]);
});

test("a variation stands in place of the whole action before it", () => {
  expect(actionOf(history.main[3]).map(notation)).toEqual(["1-3", "1-2"]);
  expect(lineThrough(variation).slice(1).map(notation)).toEqual(["draw", "2-3", "w-2"]);
});

test("a replay moves the cards and counts the stock, and leaves the start alone", () => {
  expect(history.replay(history.main, 4)).toEqual({
    piles: piles({ 2: [12, 10], 3: [8], f1: [0] }),
    stock: 2,
  });
  expect(START).toEqual(piles({ 1: [10, 8], 2: [12] }));
});

test("the route to a node is a step of the main line, and the moves from there", () => {
  expect(history.route(history.main[2])).toEqual({ step: 2, line: "" });
  expect(history.route(variation.children[0])).toEqual({ step: 1, line: " 2-3+w-2" });
});

test("a run that goes through a space is one gesture, and a card that follows is another", () => {
  const codes = [code(8, "1", "3"), code(10, "1", "2"), code(8, "3", "2"), code(0, "1", "f1")];
  const moves = codes.map(readMove);
  expect(gesturesOf(moves)).toMatchObject([{ card: 10, count: 2, from: "1", to: "2" }, moves[3]]);
  expect(gesturesOf(moves.slice(0, 2))).toEqual(moves.slice(0, 2));
});
