import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { marksShown, placeOf } from "../../src/model/marks.ts";
import type { State } from "../../src/model/state.ts";
import { code, connect, game, piles, START } from "../games.ts";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

const MOVED = piles({ 1: [10], 2: [12], 3: [8] });
const THREE_MOVES = game(code(8, "1", "3"), code(10, "1", "2"), code(8, "3", "1"));

function drop(state: State): void {
  state.act(
    { do: "move", cards: [8], source: "1", target: "3" },
    { card: 8, count: 1, from: "1", to: "3", joined: false },
  );
}

test("a move shows at once, and is sent with its number and revision", () => {
  const { state, sent } = connect(game(), { revision: 7 });
  drop(state);
  expect([state.scene.piles, state.settled]).toEqual([MOVED, false]);
  expect(sent).toMatchObject([{ do: "move", page: state.link.page, number: 1, revision: 7 }]);
});

test("a move stays until its own answer, and goes back if that refuses it", () => {
  const { state, answer } = connect(game());
  drop(state);
  answer({ answered: { other: 1 } });
  expect(state.scene.piles).toEqual(MOVED);
  answer({ answered: { [state.link.page]: 1 } });
  expect([state.scene.piles, state.settled]).toEqual([START, true]);
});

test("a frame with more to tell is followed by one poll", () => {
  const { sent, answer } = connect(game());
  answer({ more: true });
  vi.runAllTimers();
  expect(sent).toEqual(["poll"]);
});

test("a kernel that does not answer is first slow, and then silent and asked again", () => {
  const { state, sent, answer } = connect(game());
  state.act({ do: "draw" });
  vi.advanceTimersByTime(1_000);
  expect(state.link.trouble).toBe("waiting");
  vi.advanceTimersByTime(12_000);
  expect(state.link.trouble).toBe("silent");
  expect(sent).toMatchObject([{ number: 1 }, { number: 1 }]);
  answer({ answered: { [state.link.page]: 1 } });
  expect(state.link.trouble).toBeNull();
});

test("a kernel that has gone takes no move", () => {
  const { state, model } = connect(game());
  model.send = () => {
    throw new Error("Cannot send");
  };
  drop(state);
  expect([state.link.trouble, state.scene.piles]).toEqual(["dead", START]);
});

test("a replay needs no kernel, and sends one report until it ends", () => {
  const { state, sent } = connect(THREE_MOVES);
  state.replay.play();
  vi.advanceTimersByTime(300);
  expect([state.step, state.scene.piles]).toEqual([1, MOVED]);
  vi.advanceTimersByTime(1_200);
  expect([state.step, state.replay.mode]).toEqual([3, null]);
  expect(sent).toMatchObject([1, 3].map((step) => ({ do: "watch", step })));
  vi.advanceTimersByTime(20_000);
  expect(state.link.trouble).toBeNull();
});

test("a kernel that answers hears of each step of a replay", () => {
  const { state, sent, answer } = connect(THREE_MOVES);
  const { page } = state.link;
  state.replay.play();
  for (const step of [1, 2, 3]) {
    vi.advanceTimersByTime(550);
    answer({ answered: { [page]: step }, author: page, revision: step, step });
  }
  expect(sent).toMatchObject([1, 2, 3].map((step) => ({ do: "watch", step })));
});

test("a replay stops when code uses the board, even if no card moves", () => {
  const { state, answer } = connect(THREE_MOVES);
  state.replay.play();
  vi.advanceTimersByTime(300);
  answer({ interruptions: 1 });
  expect([state.step, state.replay.mode]).toEqual([0, null]);
});

test("a refusal stays through the answers to later moves, until the player acts", () => {
  const { state, answer } = connect(game());
  const { page } = state.link;
  drop(state);
  state.act({ do: "draw" });
  answer({
    answered: { [page]: 1 },
    refusal: { page, number: 1, text: "No", line: 0, stale: false },
  });
  answer({ answered: { [page]: 2 }, author: page, revision: 1 });
  expect([state.refusal?.card, state.refusal?.pile, state.refusal?.text()]).toEqual([8, "3", "No"]);
  state.act({ do: "undo" });
  answer({ answered: { [page]: 3 } });
  expect(state.refusal).toBeNull();
});

test("another page's refusal is not shown", () => {
  const { state, answer } = connect(game());
  drop(state);
  answer({ refusal: { page: "other", number: 1, text: "No", line: 0, stale: false } });
  expect(state.refusal).toBeNull();
});

test("the clock is the page's within a game, and Python's in a new one", () => {
  const { state, answer } = connect(game(), { seconds: 5 });
  state.seconds += 2;
  answer({});
  expect(state.seconds).toBe(7);
  answer({ game: 1, seconds: 1 });
  expect(state.seconds).toBe(1);
});

test("a change from elsewhere stops a replay", () => {
  const { state, answer } = connect(THREE_MOVES);
  state.replay.play();
  answer({ revision: 1, step: 1, piles: MOVED });
  vi.advanceTimersByTime(5_000);
  expect([state.step, state.replay.mode]).toEqual([1, null]);
});

test("moves that arrive together are shown one at a time", () => {
  const { state, answer } = connect(THREE_MOVES);
  answer({ revision: 1, step: 2, piles: piles({ 2: [12, 10], 3: [8] }) });
  expect(state.scene.via).toEqual([MOVED]);
});

test.each([
  [1, 7_550],
  [8, 4_735],
])("at speed %i a replay rests on a comment for long enough to read it", (speed, rest) => {
  const { state, model } = connect(game(code(8, "1", "3"), "x".repeat(100), code(10, "1", "2")));
  model.set("speed", speed);
  state.replay.play();
  vi.advanceTimersToNextTimer();
  vi.advanceTimersByTime(rest - 1);
  expect(state.step).toBe(1);
  vi.advanceTimersByTime(2);
  expect(state.step).toBe(2);
});

test("a mark shows at once, on its own position alone, and goes if it is refused", () => {
  const { state, answer } = connect(game([[["2", 0]]], code(8, "1", "3")));
  state.act({ do: "mark", ...placeOf(state), mark: [["1", 1]] });
  state.act({ do: "mark", ...placeOf(state), mark: [["2", 0]] });
  expect([marksShown(state), state.settled]).toEqual([[[["1", 1]]], true]);
  answer({ step: 1 });
  expect(marksShown(state)).toEqual([]);
  answer({ step: 0, answered: { [state.link.page]: 2 } });
  expect(marksShown(state)).toEqual([[["2", 0]]]);
});

function key(state: State, name: string, log: string[] = []): void {
  const run = () => {
    log.push(`${name} at ${state.frame.revision}`);
    state.act({ do: "draw" });
  };
  state.inputs.add({ name, needs: "frame", run });
}

test("each input runs on the frame that answers the one before", () => {
  const { state, answer } = connect(game());
  const [{ page }, log] = [state.link, [] as string[]];
  for (const name of "ABC") key(state, name, log);
  expect(log).toEqual(["A at 0"]);
  answer({});
  for (const at of [1, 2]) answer({ answered: { [page]: at }, author: page, revision: at });
  expect(log).toEqual(["A at 0", "B at 1", "C at 2"]);
});

test("a button that waits is sent with the revision on which it was pressed", () => {
  const { state, sent, answer } = connect(game());
  const { page } = state.link;
  for (const name of "AB") key(state, name);
  state.act({ do: "follow", line: "1-3" });
  answer({ answered: { [page]: 1 }, author: page, revision: 1 });
  expect(sent).toMatchObject([{ revision: 0 }, { revision: 1 }, { do: "follow", revision: 0 }]);
});

test("steps along the timeline wait for a move, but not for each other", () => {
  const { state, answer } = connect(THREE_MOVES);
  const { page } = state.link;
  state.replay.stepBy(1);
  state.replay.stepBy(1);
  expect(state.step).toBe(2);
  state.act({ do: "undo" });
  state.replay.stepBy(-1);
  answer({ answered: { [page]: 3 }, author: page, revision: 3, step: 1 });
  expect([state.step, state.inputs.waiting]).toEqual([0, []]);
});

test("an input that needs a hint waits for it, and Stop does not", () => {
  const { state, sent, answer } = connect(game(), { thinking: "Thinking" });
  const run = vi.fn();
  state.inputs.add({ name: "P", needs: "hint", run });
  state.act({ do: "stop" });
  expect([sent.length, run.mock.calls.length]).toEqual([1, 0]);
  answer({ answered: { [state.link.page]: 1 }, thinking: "" });
  expect(run).toHaveBeenCalledOnce();
});
